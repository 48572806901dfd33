// Places on the ground, as games/scenario reckons them: in metres, and in degrees from +x towards +z.

import type { Point, Thing } from "./types";

export const radians = (degrees: number) => (degrees * Math.PI) / 180;

export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.z - b.z);

export const bearing = (from: Point, to: Point) => (Math.atan2(to.z - from.z, to.x - from.x) * 180) / Math.PI;

/** The shorter way from one heading to another. */
export const turn = (from: number, to: number) => ((((to - from) % 360) + 540) % 360) - 180;

export const ahead = ({ x, z }: Point, heading: number, metres: number): Point => ({
  x: x + metres * Math.cos(radians(heading)),
  z: z + metres * Math.sin(radians(heading)),
});

export const clamp = (n: number, least: number, most: number) => Math.min(Math.max(n, least), most);

type Footprint = Point & { heading: number; size: [number, number, ...number[]] };

/** The point of a footprint that is nearest to another. */
export function nearest(of: Footprint, to: Point): Point {
  const [far, angle] = [distance(of, to), radians(bearing(of, to) - of.heading)];
  const [length, width] = of.size;
  const along = ahead(of, of.heading, clamp(far * Math.cos(angle), -length / 2, length / 2));
  return ahead(along, of.heading + 90, clamp(far * Math.sin(angle), -width / 2, width / 2));
}

export const gap = (of: Footprint, to: Point) => distance(nearest(of, to), to);

/** Scenery as high as a roof is left out when it is seen from above. */
export const isOverhead = (thing: Thing) => (thing.y ?? 0) >= 3;

export const isLying = ({ animation }: Pick<Thing, "animation">) => animation === "lie" || animation === "writhe";

/** How high its top is. */
export const topOf = (thing: Pick<Thing, "y" | "size" | "animation">) =>
  (thing.y ?? 0) + thing.size[2] * (isLying(thing) ? 0.25 : /^(sit|kneel)$/.test(thing.animation ?? "") ? 0.7 : 1);

export const eyeHeight = 1.62;
