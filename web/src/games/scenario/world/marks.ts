// What the stage adds to the world, for one person's eyes.

import { ConeGeometry, Group, Mesh, MeshBasicMaterial, PlaneGeometry, RingGeometry } from "three";
import { model, part } from "../../../space/shapes";
import { inks } from "../colours";
import { bearing, distance, radians } from "../geometry";
import type { Marks } from "../picture";
import type { Point } from "../types";

const ink = new MeshBasicMaterial({
  vertexColors: true,
  transparent: true,
  opacity: 0.9,
  depthWrite: false,
  fog: false,
});

const strip = (l: number, w: number) => new PlaneGeometry(l, w).rotateX(-Math.PI / 2);

function frame({ x, z }: Point, l: number, w: number, heading: number, line: number, colour: string) {
  const edges = [1, -1].flatMap((side) => [
    part(strip(l + line, line), colour, [0, 0, (side * w) / 2]),
    part(strip(line, w), colour, [(side * l) / 2, 0, 0]),
  ]);
  return model(...edges)
    .rotateY(-radians(heading))
    .translate(x, 0, z);
}

const ring = ({ x, z }: Point, radius: number, line: number, colour: string) =>
  part(new RingGeometry(radius - line, radius, 32).rotateX(-Math.PI / 2), colour, [x, 0, z]);

export class Marking {
  readonly group = new Group().translateY(0.025);
  private shown = "";

  /** Says whether they have changed. */
  show(marks: Marks): boolean {
    const key = JSON.stringify(marks);
    if (key === this.shown) return false;
    const { chosen, guide, goal, tapes = [], zones = [] } = marks;
    const parts = [
      ...zones.map(({ at: [x, z], size, heading = 0 }) => frame({ x, z }, ...size, heading, 0.08, inks.zone)),
      ...tapes.flatMap(([from, to]) => [
        ...[from, to].map((end) => ring(end, 0.09, 0.09, inks.tape)),
        part(strip(distance(from, to), 0.045).rotateY(-radians(bearing(from, to))), inks.tape, [
          (from.x + to.x) / 2,
          0,
          (from.z + to.z) / 2,
        ]),
      ]),
    ];
    if (chosen)
      parts.push(frame(chosen, chosen.size[0] + 0.4, chosen.size[1] + 0.4, chosen.heading, 0.06, inks.chosen));
    if (goal) parts.push(ring(goal, 0.3, 0.06, "white"));
    if (guide)
      parts.push(
        ring(guide, 0.9, 0.1, inks.guide),
        part(new ConeGeometry(0.22, 0.5, 4).rotateX(Math.PI), inks.guide, [guide.x, 2.6, guide.z]),
      );
    for (const mesh of this.group.children) (mesh as Mesh).geometry.dispose();
    this.group.clear();
    if (parts.length > 0) this.group.add(new Mesh(model(...parts), ink));
    this.shown = key;
    return true;
  }
}
