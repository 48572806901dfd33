// What there is to show at a moment. It depends on nothing that was shown before, so that a replay can leap.

import { turn } from "../../maths";
import type { Moment } from "../../play/timeline";
import type { Frame } from "../../wire.gen";
import { type Field, type Point, type Scene, type Troop, type View, viewOf } from "./types";

/** A troop as it is drawn, part of the way between two ticks. */
export interface Figure extends Point {
  id: string;
  name: string;
  team: string;
  /** The stock rank that it looks like. */
  like: string;
  /** In radians from +x towards +z. */
  heading: number;
  /** As a share of the most. */
  health: number;
  sight: number;
  flag: boolean;
  walking: boolean;
  /** From 0, upright, to 1. */
  fallen: number;
  /** All about it, if it is held and not only seen. */
  troop?: Troop;
}

export interface Knowledge {
  moment: Moment;
  /** On the trial's clock. */
  time: number;
  view: View;
  /** Every troop is held, as it is for a spectator. */
  whole: boolean;
  figures: Figure[];
  packs: View["packs"];
}

const fallTime = 350; // ms

/** Yields the frames that are at hand, from the present one back over some milliseconds. */
export function* recent({ from, earlier }: Moment, span: number, scene: Scene): Generator<Frame> {
  yield from;
  for (let tick = from.tick - 1; tick >= Math.max(from.tick - span / scene.tick, 0); tick--) {
    const frame = earlier?.(tick);
    if (frame) yield frame;
  }
}

/** Between looks, the last one stands. */
function lastLook(moment: Moment, scene: Scene): View {
  for (const frame of recent(moment, scene.look_every * scene.tick, scene)) {
    if (viewOf(frame).looked) return viewOf(frame);
  }
  return viewOf(moment.from);
}

export function know(scene: Scene, moment: Moment): Knowledge {
  const { from, to, alpha } = moment;
  const [view, next, look] = [viewOf(from), viewOf(to), lastLook(moment, scene)];
  const time = from.time + alpha * (to.time - from.time);
  const later = new Map([...next.troops, ...next.seen].map((troop) => [troop.id, troop]));
  const names = new Map(scene.troops.map(({ id, name }) => [id, name]));
  const lately = [...recent(moment, fallTime, scene)];

  const figures = [...view.troops, ...look.seen].map((now, i): Figure => {
    const { id, team, pos, flag } = now;
    const velocity = view.troops[i]?.velocity;
    const then = later.get(id) ?? now;
    const rank = scene.ranks.find(({ name }) => name === now.rank);
    const stood = now.health > 0 ? undefined : lately.find((frame) => viewOf(frame).troops[i]?.health);
    return {
      ...{ id, team, flag, name: names.get(id) ?? id, like: rank?.like ?? now.rank, troop: view.troops[i] },
      x: pos.x + alpha * (then.pos.x - pos.x),
      z: pos.z + alpha * (then.pos.z - pos.z),
      heading: ((now.heading + alpha * turn(now.heading, then.heading)) * Math.PI) / 180,
      health: now.health / (rank?.health ?? 100),
      sight: rank?.sight ?? scene.sight,
      walking: velocity ? Boolean(velocity.x || velocity.z) : then.pos.x !== pos.x || then.pos.z !== pos.z,
      fallen: now.health > 0 ? 0 : stood ? Math.min((time - stood.time) / fallTime, 1) : 1,
    };
  });
  return { moment, time, view, whole: view.troops.length === scene.troops.length, figures, packs: look.packs };
}

/** Says where the flag is, if that is known, and who has it. */
export function flagOf({ figures, packs }: Knowledge): (Point & { carrier?: Figure }) | undefined {
  const carrier = figures.find((figure) => figure.flag);
  return carrier ? { x: carrier.x, z: carrier.z, carrier } : packs.find((pack) => pack.kind === "flag")?.pos;
}

export const isWall = (field: Field, column: number, row: number) => field.rows[row]?.[column] !== " ";

/** The far edge of what a troop sees, from its left to its right. */
export function sightOf(scene: Scene, { x, z, heading, sight }: Figure, rays: number): Point[] {
  const half = (scene.cone * Math.PI) / 180;
  return Array.from({ length: rays + 1 }, (_, i) => {
    const angle = heading + half * ((2 * i) / rays - 1);
    const along = { x: Math.cos(angle), z: Math.sin(angle) };
    const length = reach(scene, { x, z }, along, sight);
    return { x: x + along.x * length, z: z + along.z * length };
  });
}

/** Follows a ray from cell to cell, as far as a wall or a limit. */
function reach({ map, cell }: Scene, from: Point, along: Point, limit: number): number {
  const axis = (at: number, pace: number) => {
    const index = Math.floor(at / cell);
    const next = pace ? ((index + Number(pace > 0)) * cell - at) / pace : Number.POSITIVE_INFINITY;
    return { index, next, step: Math.sign(pace), across: cell / Math.abs(pace) };
  };
  const [x, z] = [axis(from.x, along.x), axis(from.z, along.z)];
  let gone = 0;
  while (gone < limit && !isWall(map, x.index, z.index)) {
    const first = x.next < z.next ? x : z;
    gone = first.next;
    first.index += first.step;
    first.next += first.across;
  }
  return Math.min(gone, limit);
}
