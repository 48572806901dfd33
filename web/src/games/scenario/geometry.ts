// Places on the ground, as games/scenario reckons them: in metres, and in degrees from +x towards +z.

import { clamp } from "../../maths";
import type { Point, Thing } from "./types";

export const radians = (degrees: number) => (degrees * Math.PI) / 180;

export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.z - b.z);

export const bearing = (from: Point, to: Point) => (Math.atan2(to.z - from.z, to.x - from.x) * 180) / Math.PI;

export const ahead = ({ x, z }: Point, heading: number, metres: number): Point => ({
  x: x + metres * Math.cos(radians(heading)),
  z: z + metres * Math.sin(radians(heading)),
});

type Footprint = Point & { heading: number; size: [number, number, ...number[]] };

/** How far a point is along a footprint's heading, and to its right. */
function within(of: Footprint, point: Point): [number, number] {
  const [far, angle] = [distance(of, point), radians(bearing(of, point) - of.heading)];
  return [far * Math.cos(angle), far * Math.sin(angle)];
}

/** The point of a footprint that is nearest to another. */
export function nearest(of: Footprint, to: Point): Point {
  const [[along, right], [length, width]] = [within(of, to), of.size];
  const level = ahead(of, of.heading, clamp(along, -length / 2, length / 2));
  return ahead(level, of.heading + 90, clamp(right, -width / 2, width / 2));
}

function cuts(of: Footprint, from: Point, to: Point): boolean {
  const [start, end] = [within(of, from), within(of, to)];
  let [enter, leave] = [0, 1];
  for (const axis of [0, 1] as const) {
    const edges = [-1, 1].map((side) => ((side * of.size[axis]) / 2 - start[axis]) / (end[axis] - start[axis]));
    [enter, leave] = [Math.max(enter, Math.min(...edges)), Math.min(leave, Math.max(...edges))];
  }
  return enter < leave;
}

/** Whether no wall, or anything else that is broad and taller than a person, stands in the way. */
export function inSight(from: Point, thing: Thing, scenery: Thing[]): boolean {
  const edge = nearest(thing, from);
  const to = ahead(edge, bearing(edge, from), 0.3); // since it may be set into a wall
  const screens = ({ solid, model, y = 0, size: [l, w, h] }: Thing) =>
    solid && model !== "fence" && y < eyeHeight && y + h > 2 && Math.max(l, w) > 1.5;
  return !scenery.some((other) => screens(other) && cuts(other, from, to));
}

export const gap = (of: Footprint, to: Point) => distance(nearest(of, to), to);

/** Scenery as high as a roof is left out when it is seen from above. */
export const isOverhead = (thing: Thing) => (thing.y ?? 0) >= 3;

export const isLying = ({ animation }: Pick<Thing, "animation">) => animation === "lie" || animation === "writhe";

/** How high its top is. */
export const topOf = (thing: Pick<Thing, "y" | "size" | "animation">) =>
  (thing.y ?? 0) + thing.size[2] * (isLying(thing) ? 0.25 : /^(sit|kneel)$/.test(thing.animation ?? "") ? 0.7 : 1);

export const eyeHeight = 1.62;
