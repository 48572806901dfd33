// One page's place in an exercise: what it knows, which part it has in hand, and what that part has picked out.

import { turn } from "../../maths";
import type { Moment } from "../../play/timeline";
import type { Hands, Verdicts } from "../view";
import { distance } from "./geometry";
import { type Entry, type Figure, type Part, type Scene, type Self, type Things, type View, viewOf } from "./types";
import { say, sayAny, written } from "./words";

export const trainer = "trainer";

const newsFor = 7000; // ms
const longestStride = 3; // metres in a tick, beyond which something has jumped

export class Sitting {
  view: View;
  /** As they are on the screen, between two ticks. */
  things: Things = {};
  time = 0;
  /** The ID of the part in hand, or `trainer`, which a spectator has too. */
  hat: string;
  chosen?: string;
  hovered?: string;
  tab?: string;
  verdicts?: Verdicts;
  news?: { text: string; bad: boolean; until: number };
  /** Each picture that has been drawn, by `photoKey`. */
  readonly photographs = new Map<string, HTMLCanvasElement>();
  private merged?: View;

  constructor(
    readonly scene: Scene,
    first: Moment,
    /** Without them, everything can be read and nothing done. */
    public hands: Hands | undefined,
    readonly changed: () => void,
  ) {
    this.view = viewOf(first.from);
    this.hat = this.hats[0] ?? trainer;
    this.advance(first);
  }

  get hats(): string[] {
    const { hands, view } = this;
    const own = view.mine.filter(({ id }) => (hands ? hands.holds(`${id}.say`) : !view.desk));
    return [...(view.desk ? [trainer] : []), ...own.map(({ id }) => id)];
  }

  get part(): Part | undefined {
    return this.scene.cast.find(({ id }) => id === this.hat);
  }

  get self(): Self | undefined {
    return this.view.mine.find(({ id }) => id === this.hat);
  }

  get figure(): Figure | undefined {
    return this.part && this.things[this.hat];
  }

  get able(): boolean {
    return this.hands?.holds(`${this.hat}.say`) ?? false;
  }

  /** Whether the clock is stopped for a player, who can then give only asides. */
  get stopped(): boolean {
    return this.hands?.live === false;
  }

  labelOf(id: string): string {
    return id === trainer ? say("scenario.trainer") : (this.scene.cast.find((part) => part.id === id)?.label ?? id);
  }

  set(change: Partial<Pick<Sitting, "hat" | "chosen" | "hovered" | "tab" | "news">>): void {
    Object.assign(this, change);
    this.changed();
  }

  tell(text: string, bad = false): void {
    this.news = { text, bad, until: performance.now() + newsFor + 30 * text.length };
    this.changed();
  }

  /** Gives a command of the part in hand, or says why it cannot. */
  give(operation: string, args: object = {}): boolean {
    const given = this.hands?.give(`${this.hat}.${operation}`, args) ?? false;
    if (!given && this.able) this.tell(say("scenario.not_playing"), true);
    return given;
  }

  advance({ from, to, alpha, entered }: Moment): void {
    const [before, now, next] = [this.view, viewOf(from), viewOf(to)];
    // A replay's pages each bring their own copy of the ground, which need not be built again.
    if (now.ground.layout === before.ground.layout) now.ground = before.ground;
    const known = this.self?.entries?.at(-1)?.time ?? -1;
    [this.view, this.time] = [now, from.time + alpha * (to.time - from.time)];

    const moving = alpha > 0 && (now.objects !== next.objects || now.people !== next.people);
    if (moving || now.objects !== this.merged?.objects || now.people !== this.merged.people) {
      this.things = { ...now.objects, ...now.people };
      for (const id in moving ? this.things : {}) {
        this.things[id] = between(this.things[id] as Figure, next.people[id] ?? next.objects[id], alpha);
      }
      this.merged = moving ? undefined : now;
    }
    if (this.chosen && !this.things[this.chosen]) this.chosen = undefined;

    const latest = this.self?.entries?.at(-1);
    if (latest && latest.time > known) this.tell(written(latest).filter(Boolean).join(": "));
    for (const { name, value } of this.part ? entered.flatMap(({ events }) => events ?? []) : []) {
      if (name === "refused") this.tell(sayAny(String(value)), true);
    }
  }
}

export const photoKey = ({ time, ends, heading }: Entry) => JSON.stringify([time, ends, heading]);

function between(from: Figure, to: Figure | undefined, share: number): Figure {
  if (!to || to === from || distance(from, to) > longestStride) return from;
  const mix = (a = 0, b = 0) => a + share * (b - a);
  const heading = from.heading + share * turn(from.heading, to.heading);
  return {
    ...from,
    x: mix(from.x, to.x),
    y: mix(from.y, to.y),
    z: mix(from.z, to.z),
    heading,
    gaze: mix(from.gaze, to.gaze),
  };
}
