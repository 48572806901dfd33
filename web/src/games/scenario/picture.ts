// What the plan and the world are both told, and how the world is looked at.

import { ahead, clamp, radians } from "./geometry";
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

/** The middle of where things are, or else of the layout. */
export function heart(things: Thing[], [wide, deep]: [number, number]): Point {
  const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1];
  return { x: median(things.map(({ x }) => x)) ?? wide / 2, z: median(things.map(({ z }) => z)) ?? deep / 2 };
}
