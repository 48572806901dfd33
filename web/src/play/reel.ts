import type { Demonstration, Frame } from "../wire.gen";
import type { Moment } from "./timeline";

/** The most that one picture moves the reel on, so that it waits while its page is hidden. */
const longestStep = 250;

/** Decides what the screen shows of a recorded game. It begins at rest. */
export class Reel {
  playing = false;
  /** On the trial's clock. */
  time = 0;
  readonly length: number;
  private index = 0;
  private drawn = 0;

  constructor(private readonly recording: Pick<Demonstration, "frames" | "tick_ms">) {
    this.length = recording.frames.at(-1)?.time ?? 0;
  }

  toggle(): void {
    if (this.time >= this.length) this.seek(0);
    this.playing = !this.playing;
  }

  /** Jumps, without the sounds and explosions of the frames between. */
  seek(time: number): void {
    this.time = time;
    this.index = this.due();
  }

  /** Advances to a reading of `performance.now()`. */
  at(now: number): Moment {
    if (this.playing) this.time = Math.min(this.time + Math.min(now - this.drawn, longestStep), this.length);
    this.playing &&= this.time < this.length;
    this.drawn = now;

    const { frames, tick_ms: tick } = this.recording;
    const before = this.index;
    this.index = this.due();
    const from = frames[this.index] as Frame;
    const to = frames[this.index + 1] ?? from;
    const alpha = to === from ? 0 : Math.max(0, 1 - (to.time - this.time) / tick);
    return { from, to, alpha, entered: frames.slice(before + 1, this.index + 1) };
  }

  private due(): number {
    return Math.max(
      this.recording.frames.findLastIndex((frame) => frame.time <= this.time),
      0,
    );
  }
}
