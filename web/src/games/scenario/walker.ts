// Turns what a person with a figure means to do into commands.

import { clamp, turn } from "../../maths";
import { ahead, bearing, distance, eyeHeight, gap, inSight, nearest, topOf } from "./geometry";
import type { Eye } from "./picture";
import type { Sitting } from "./sitting";
import type { Figure, Point } from "./types";
import { say } from "./words";

const tick = 50; // ms
const turnRate = 120; // degrees a second, as the game has it
const echoWithin = 700; // ms, by when the game will have taken up a look
const mostNearby = 14;

type Target = Pick<Figure, "x" | "y" | "z" | "heading" | "size" | "model" | "animation">;

const spot = (at: Point): Target => ({ ...at, heading: 0, size: [0, 0, 0], model: "" });

export class Walker {
  /** What a click on the ground does, if not walk there: use the tape, or place an item. */
  tool?: "tape" | { item: string };
  /** The way that they are looking. It runs ahead of the game's from when it is `unsent` until the game agrees. */
  private sight?: { heading: number; pitch: number };
  private unsent = false;
  private sent = Number.NEGATIVE_INFINITY;
  /** How much longer to wait for the game to take up a look. It runs slowly in a slow picture, as the view does. */
  private patience = 0;
  private errand?: { target: Target; work(): void; patience: number; begun?: boolean };
  /** Where the last step on the plan led, which the view may not show yet. */
  private stepped?: { to: Point; at: number };

  private readonly pushed: Record<string, number> = {};

  constructor(
    private readonly sitting: Sitting,
    private readonly id: string,
  ) {}

  get eye(): Eye | undefined {
    const { figure, hat } = this.sitting;
    return figure && { ...eyeOf(figure, hat), ...this.sight };
  }

  /** `turning` is how the turn control is held. */
  update(now: number, seconds: number, turning: number): void {
    const { figure, hands, hat } = this.sitting;
    if (!figure) return;
    const theirs = { heading: figure.heading, pitch: figure.gaze ?? 0 };
    this.sight ??= theirs;
    const { sight } = this;
    const [right, up] = [turn(sight.heading, theirs.heading), theirs.pitch - sight.pitch];
    this.patience -= 1000 * seconds;
    if (!this.unsent && this.patience <= 0) {
      const share = 1 - Math.exp(-22 * seconds);
      this.sight = { heading: sight.heading + share * right, pitch: sight.pitch + share * up };
    } else if (turning) {
      this.swing(turning * turnRate * seconds, 0);
    }
    if (this.unsent && now - this.sent >= tick && hands?.give(`${hat}.look`, { ...this.sight })) {
      [this.unsent, this.sent, this.patience] = [false, now, echoWithin];
    }
    this.runErrand(figure, seconds);
  }

  /** Works axes by a gamepad, where the page allows one. */
  push(axes: Record<string, number>): void {
    for (const [axis, value] of Object.entries(axes)) {
      const same = value === (this.pushed[axis] ?? 0);
      if (!same && this.sitting.hands?.push?.(`${this.id}.${axis}`, value)) this.pushed[axis] = value;
    }
  }

  /** In degrees. */
  swing(right: number, up: number): void {
    if (!this.sight || !this.sitting.able) return;
    this.sight = { heading: (this.sight.heading + right) % 360, pitch: clamp(this.sight.pitch + up, -80, 80) };
    this.unsent = true;
  }

  /** Lets the game say which way they look. */
  private yield(): void {
    [this.unsent, this.patience] = [false, 0];
  }

  private face(target: Target): void {
    const { figure, hands, hat } = this.sitting;
    if (!figure) return;
    const to = distance(figure, target) > 6 && gap(target, figure) < 3 ? nearest(target, figure) : target;
    const height = (target.y ?? 0) + (topOf(target) - (target.y ?? 0)) * (target.model === "person" ? 0.75 : 0.5);
    const pitch = (Math.atan2(Math.min(height, 2.2) - eyeHeight, distance(figure, to)) * 180) / Math.PI;
    hands?.give(`${hat}.look`, { heading: bearing(figure, to), pitch: clamp(pitch, -35, 30) });
    this.yield();
  }

  goTo({ x, z }: Point): boolean {
    this.errand = undefined;
    this.yield();
    return this.sitting.give("go_to", { x, z });
  }

  /** Moves a token on the plan, and turns it that way. */
  step(right: number, down: number): void {
    const { figure } = this.sitting;
    const now = performance.now();
    if (!figure || now - (this.stepped?.at ?? 0) < tick) return;
    const ours = this.stepped && now - this.stepped.at < echoWithin && distance(this.stepped.to, figure) < 4;
    const from = (ours && this.stepped?.to) || figure;
    this.stepped = { to: { x: from.x + right, z: from.z + down }, at: now };
    this.goTo(this.stepped.to);
    this.sitting.give("look", { heading: bearing(from, this.stepped.to), pitch: 0 });
  }

  /** Does something that needs to be within reach, after walking over if it is not. */
  private beside(target: Target, work: () => void): void {
    const { figure, scene } = this.sitting;
    if (!figure) return;
    if (gap(target, figure) < scene.reach - 0.1) {
      work();
      return;
    }
    const edge = nearest(target, figure);
    const stand = ahead(edge, bearing(edge, figure), 0.7 * Math.min(scene.reach, 2.5));
    if (this.goTo(stand)) this.errand = { target, work, patience: 3 * echoWithin };
  }

  private runErrand(figure: Figure, seconds: number): void {
    const { errand, sitting } = this;
    if (!errand) return;
    const there = gap(errand.target, figure) <= sitting.scene.reach;
    errand.begun ||= sitting.self?.goal !== undefined;
    errand.patience -= 1000 * seconds;
    if (sitting.self?.goal || !(there || errand.begun || errand.patience <= 0)) return;
    this.errand = undefined;
    if (!there) {
      sitting.tell(say("scenario.refused.far"), true);
      return;
    }
    this.face(errand.target);
    errand.work();
  }

  /** Goes up to a thing, and gives any command about it. */
  handle(id: string | undefined, operation?: string, args: object = {}): void {
    const thing = this.sitting.things[id ?? ""];
    if (!thing) this.sitting.tell(say("scenario.do.none"), true);
    else
      this.beside(thing, () => (operation ? this.sitting.give(operation, { ...args, object: id }) : this.face(thing)));
  }

  /** With no place, it is at their feet. */
  measure(at: Point | undefined = this.sitting.figure): void {
    if (at) this.beside(spot(at), () => this.sitting.give("measure", { x: at.x, z: at.z }));
  }

  /** With no place, it is just ahead. */
  place(item: string, where?: Point): void {
    const { eye } = this;
    const at = where ?? (eye && ahead(eye, eye.heading, 0.45 * Math.min(this.sitting.scene.reach, 2.5)));
    if (at) this.beside(spot(at), () => this.sitting.give("place", { item, x: at.x, z: at.z }));
  }

  photograph(object = ""): void {
    if (this.unsent) this.sitting.give("look", { ...this.sight });
    this.yield();
    this.sitting.give("photograph", { object });
  }

  click(id: string | undefined, at?: Point): void {
    const { tool, sitting } = this;
    if (tool && at) {
      if (tool === "tape") this.measure(at);
      else this.place(tool.item, at);
      if (tool !== "tape" || sitting.figure?.tape) this.take(undefined);
    } else if (id && id !== sitting.hat) {
      sitting.set({ chosen: id, tab: sitting.part?.trainee ? "do" : sitting.tab });
    } else if (at && !id) {
      this.goTo(at);
    }
  }

  take(tool: Walker["tool"]): void {
    this.tool = tool;
    this.sitting.changed();
  }

  /** The IDs of what is near enough to be made out, nearest first. A small thing must be nearer. */
  get nearby(): string[] {
    const { things, figure, hat, view } = this.sitting;
    if (!figure) return [];
    return Object.entries(things)
      .filter(([id, thing]) => id !== hat && thing.label && !thing.hidden)
      .map(([id, thing]) => ({ id, thing, far: gap(thing, figure) }))
      .filter(({ thing, far }) => far < clamp(14 * Math.max(...thing.size), topOf(thing) > 0.5 ? 10 : 4, 60))
      .sort((a, b) => a.far - b.far)
      .slice(0, 3 * mostNearby)
      .filter(({ thing }) => inSight(figure, thing, view.ground.scenery))
      .slice(0, mostNearby)
      .map(({ id }) => id);
  }

  /** Picks out a thing, and turns to it. */
  choose(id: string | undefined): void {
    const thing = this.sitting.things[id ?? ""];
    this.sitting.set({ chosen: id });
    if (thing) this.face(thing);
  }

  chooseNext(way: 1 | -1): void {
    const { nearby, sitting } = this;
    const id = nearby.at((Math.max(nearby.indexOf(sitting.chosen ?? ""), way > 0 ? -1 : 0) + way) % nearby.length);
    this.choose(id);
    sitting.tell(sitting.things[id ?? ""]?.label ?? say("scenario.do.nothing_near"));
  }
}

export const eyeOf = ({ x, y = 0, z, heading, gaze = 0 }: Figure, of: string): Eye => ({
  x,
  y: y + eyeHeight,
  z,
  heading,
  pitch: gaze,
  of,
});
