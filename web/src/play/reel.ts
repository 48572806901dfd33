import type { Demonstration, Frame } from "../wire.gen";
import { between, Playhead } from "./playhead";
import type { Moment } from "./timeline";

/** Decides what the screen shows of a demonstration, whose frames are all at hand. */
export class Reel extends Playhead {
  private index = 0;

  constructor(private readonly recording: Pick<Demonstration, "frames" | "tick_ms">) {
    super(recording.frames.at(-1)?.time ?? 0);
  }

  /** Jumps, without the sounds and explosions of the frames between. */
  override seek(time: number): void {
    super.seek(time);
    this.index = this.due();
  }

  /** Advances to a reading of `performance.now()`. */
  at(now: number): Moment {
    this.advance(now);
    const { frames, tick_ms: tick } = this.recording;
    const before = this.index;
    this.index = this.due();
    const from = frames[this.index] as Frame;
    return between(from, frames[this.index + 1] ?? from, this.time, tick, frames.slice(before + 1, this.index + 1));
  }

  private due(): number {
    return Math.max(
      this.recording.frames.findLastIndex((frame) => frame.time <= this.time),
      0,
    );
  }
}
