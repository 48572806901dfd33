import { clamp } from "../maths";
import { completeView } from "../net/change";
import { between } from "../play/playhead";
import { completeReports } from "../play/reports";
import type { Moment } from "../play/timeline";
import { pageTicks, type Replay, type Still } from "../wire.gen";
import { routeOf, type Shelf } from "./shelf";

const pagesKept = 160; // half an hour of Space Fortress
const atOnce = 2; // requests, so that a drag along the timeline builds no queue
const longestAdvance = 32; // ticks; anything more is a jump
const retryAfter = 2000;

/** Returns the last tick that has fallen due by some time. */
export function tickAt({ times }: Replay, time: number): number {
  let [low, high] = [0, times.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((times[middle] ?? 0) <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

export const timeOf = ({ times }: Replay, tick: number) => times[clamp(tick, 0, times.length - 1)] ?? 0;

export const lastTick = ({ times }: Replay) => times.length - 1;

/** One recording from one viewpoint. It fetches frames a page at a time, a little ahead of need. */
export class Tape {
  /** The frame on the screen, which stays while another is on its way. */
  shown?: Still;
  problem?: string;
  private drawn = -1;
  private readonly pages = new Map<number, Still[]>();
  private readonly asked = new Set<number>();

  constructor(
    private readonly shelf: Shelf,
    readonly replay: Replay,
    readonly view: string,
  ) {}

  /** Moves to a time, and says whether its frame is here. */
  show(time: number): boolean {
    const tick = tickAt(this.replay, time);
    const page = Math.floor(tick / pageTicks);
    for (const near of this.pages.has(page) ? [page + 1, page - 1] : [page]) this.fetch(near);
    this.shown = this.still(tick) ?? this.shown;
    return this.isAt(time);
  }

  /** Whether what is shown is the frame of a time. */
  isAt(time: number): boolean {
    return this.shown?.tick === tickAt(this.replay, time);
  }

  /** What to draw. Call it only once something is shown. */
  moment(time: number): Moment {
    const from = this.shown as Still;
    const advance = from.tick - this.drawn;
    const count = advance >= 0 && advance <= longestAdvance ? advance : 1;
    const entered = Array.from({ length: count }, (_, i) => this.still(from.tick - count + 1 + i) ?? []).flat();
    this.drawn = from.tick;
    const moment = between(from, this.still(from.tick + 1) ?? from, time, this.replay.tick_ms, entered);
    const earlier = (tick: number) => {
      this.fetch(Math.floor(tick / pageTicks)); // for a later moment, if it is not here yet
      return this.still(tick);
    };
    return { ...moment, earlier };
  }

  still(tick: number): Still | undefined {
    return this.pages.get(Math.floor(tick / pageTicks))?.[tick % pageTicks];
  }

  private async fetch(page: number): Promise<void> {
    const exists = page >= 0 && page * pageTicks <= lastTick(this.replay);
    if (!exists || this.pages.has(page) || this.asked.has(page) || this.asked.size >= atOnce) return;
    this.asked.add(page);
    try {
      const view = this.view === "table" ? "table" : `view=${this.view}`;
      const stills = await this.shelf.ask<Still[]>(`${routeOf(this.replay.id)}/frames?page=${page}&${view}`);
      for (const [i, still] of stills.entries()) {
        completeView(still, stills[i - 1]);
        completeReports(still, stills[i - 1]);
      }
      this.pages.set(page, stills);
      this.problem = undefined;
      if (this.pages.size > pagesKept) this.pages.delete(this.pages.keys().next().value as number);
    } catch (error) {
      this.problem = (error as Error).message;
      await new Promise((resolve) => setTimeout(resolve, retryAfter));
    }
    this.asked.delete(page);
  }
}
