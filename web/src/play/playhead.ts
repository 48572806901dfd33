import { clamp } from "../maths";
import type { Frame } from "../wire.gen";
import type { Moment } from "./timeline";

/** The most that one picture moves it on, so that it waits while its page is hidden. */
const longestStep = 250;

/** Where a recorded game has got to. It begins at rest. */
export class Playhead {
  playing = false;
  speed = 1;
  /** On the trial's clock. */
  time = 0;
  private drawn = 0;

  constructor(readonly length: number) {}

  toggle(): void {
    if (this.time >= this.length) this.seek(0);
    this.playing = !this.playing;
  }

  seek(time: number): void {
    this.time = clamp(time, 0, this.length);
  }

  /** Advances to a reading of `performance.now()`, unless it must wait. */
  advance(now: number, waiting = false): void {
    if (this.playing && !waiting) {
      this.time = Math.min(this.time + Math.min(now - this.drawn, longestStep) * this.speed, this.length);
    }
    this.playing &&= this.time < this.length;
    this.drawn = now;
  }
}

/** Movement takes the last tick before a frame, so a hold stands still. */
export function between(from: Frame, to: Frame, time: number, tick: number, entered: Frame[]): Moment {
  return { from, to, alpha: to === from ? 0 : clamp(1 - (to.time - time) / tick, 0, 1), entered };
}
