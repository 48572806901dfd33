import type { Frame, Welcome } from "../wire.gen";

/** What to draw: `from`, moved the fraction `alpha` of the way to `to`. */
export interface Moment {
  from: Frame;
  to: Frame;
  alpha: number;
  /** The frames that have come on screen since the last moment, oldest first, ending with `from`. */
  entered: Frame[];
  /** Gives the frame of an earlier tick, if that is still at hand. The last ten seconds or so usually are. */
  earlier?(tick: number): Frame | undefined;
}

const lagsKept = 40;
const framesKept = 200; // a hidden tab draws nothing, so frames would pile up
const pastKept = 600;
const margin = 2; // ms, for the jitter that the samples have not shown yet

/**
 * Decides what the screen shows when. Without interpolation it is the latest frame. With it, the
 * screen runs on the trial's clock, a tick plus the usual lag behind, so that there is nearly always
 * a next frame to move toward, however unevenly the frames arrive. Either way, an equalising delay
 * makes a quick connection wait.
 */
export class Timeline {
  private current: Frame;
  private ahead: Frame[] = [];
  private readonly past = new Map<number, Frame>();
  private lags: number[] = [];
  private lag = 0;

  constructor(private readonly trial: Pick<Welcome, "frame" | "tick_ms" | "interpolate" | "lag_ms">) {
    this.current = trial.frame;
  }

  /** The tick on the screen. */
  get shown(): number {
    return this.current.tick;
  }

  /** Adds a frame that arrived `lag` ms after it fell due, if that is known. */
  add(frame: Frame, lag?: number): void {
    this.ahead = [...this.ahead, frame].slice(-framesKept);
    if (lag === undefined) return;
    this.lags = [...this.lags, lag].slice(-lagsKept);
    const usual = this.lags.toSorted((a, b) => a - b)[Math.floor(0.9 * (this.lags.length - 1))] ?? lag;
    // Easing keeps a change of lag from showing as a jump.
    this.lag += (usual - this.lag) / Math.min(this.lags.length, 8);
  }

  /** Advances to a time on the trial's clock. */
  at(now: number): Moment {
    const { tick_ms: tick, interpolate, lag_ms: equalised = 0 } = this.trial;
    const time = now - Math.max(this.lag + margin, equalised / 2) - tick;
    const until = interpolate ? time : equalised ? now - equalised / 2 : Number.POSITIVE_INFINITY;
    const due = this.ahead.filter((frame) => frame.time <= until).length;
    const entered = this.ahead.splice(0, due);
    this.current = entered.at(-1) ?? this.current;
    for (const frame of entered) this.past.set(frame.tick, frame);
    for (const old of this.past.keys()) {
      if (this.past.size <= pastKept) break;
      this.past.delete(old);
    }
    const to = this.ahead[0] ?? this.current;
    // Movement takes the last tick before a frame, so a hold stands still.
    const alpha = to === this.current ? 0 : Math.max(0, 1 - (to.time - time) / tick);
    return { from: this.current, to, alpha, entered, earlier: (tick) => this.past.get(tick) };
  }
}
