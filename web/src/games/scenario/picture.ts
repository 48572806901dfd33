// What the plan and the world are both told, and how the world is looked at.

import { clamp } from "../../maths";
import { ahead, radians } from "./geometry";
import type { Point, Thing, Zone } from "./types";

/** Where the world is seen from. */
export interface Eye extends Point {
  y: number;
  heading: number;
  pitch: number;
  /** The figure whose eyes they are, which is not drawn. */
  of?: string;
}

export interface Marks {
  chosen?: Thing;
  /** Where the guide sends a trainee, and where they are walking to. */
  guide?: Point;
  goal?: Point;
  tapes?: Array<[Point, Point]>;
  zones?: Zone[];
}

/** An eye that circles a place on the ground. */
export class Orbit {
  heading = -105;
  pitch = -33;

  constructor(
    public at: Point,
    public range: number,
  ) {}

  /** In degrees. */
  swing(right: number, up: number): void {
    [this.heading, this.pitch] = [this.heading + right, clamp(this.pitch + up, -89, -2)];
  }

  zoom(by: number): void {
    this.range = clamp(this.range * by, 2, 250);
  }

  /** By shares of its range, so that it covers more ground from higher up. */
  fly(forwards: number, right: number): void {
    const pace = Math.max(this.range, 8);
    const { x, z } = ahead(ahead(this.at, this.heading, forwards * pace), this.heading + 90, right * pace);
    this.at = { x: clamp(x, -100, 300), z: clamp(z, -100, 300) };
  }

  get eye(): Eye {
    const { at, heading, pitch, range } = this;
    return {
      ...ahead(at, heading, -range * Math.cos(radians(pitch))),
      y: 1 - range * Math.sin(radians(pitch)),
      heading,
      pitch,
    };
  }
}

/** An orbit that takes in the middle half of some things, or else the middle of the layout. */
export function overlooking(things: Thing[], [wide, deep]: [number, number]): Orbit {
  const span = (axis: "x" | "z", usual: number) => {
    const places = things.map((thing) => thing[axis]).sort((a, b) => a - b);
    const [low = usual, high = usual] = [0.25, 0.75].map((share) => places[Math.floor(share * places.length)]);
    return { middle: (low + high) / 2, length: high - low };
  };
  const [x, z] = [span("x", wide / 2), span("z", deep / 2)];
  return new Orbit({ x: x.middle, z: z.middle }, clamp(Math.hypot(x.length, z.length), 18, 60));
}
