// The troops. Each model faces +x, with its feet at the origin.

import {
  type BufferGeometry,
  Color,
  CylinderGeometry,
  Group,
  Matrix4,
  MeshBasicMaterial,
  Object3D,
  RingGeometry,
  SphereGeometry,
} from "three";
import { box, Crowd, model, part } from "../../space/shapes";
import type { Figure, Knowledge } from "./knowledge";
import type { Land } from "./land";
import { colourOf, colours } from "./types";

export const stature = 6;
export const chest = 3.4;
const hip = 2.2;

const [skin, steel, leather] = ["#d9a77c", "#262a31", "#4a3a28"];

/** What takes the side's colour. */
const uniform = () => [
  box([1.25, 2.1, 2], "white", [0, 3.2, 0]),
  box([0.7, 1.2, 0.6], "#d8d8d8", [0.05, 3.6, 1.25]),
  box([0.7, 1.2, 0.6], "#d8d8d8", [0.05, 3.6, -1.25]),
  box([1.3, 0.55, 0.55], "#d8d8d8").rotateY(0.45).translate(0.55, 3.15, 1),
  box([2, 0.55, 0.55], "#d8d8d8").rotateY(-0.6).translate(0.9, 3.2, -0.65),
];

const person = (gun: number) => [
  part(new SphereGeometry(0.78, 8, 6), skin, [0.05, 4.9, 0]),
  box([0.3, 0.26, 1.1], steel, [0.66, 4.98, 0]),
  box([1.35, 0.35, 2.1], leather, [0, 2.3, 0]),
  box([gun, 0.45, 0.32], steel, [0.6 + gun / 2, 3.5, 0.3]),
  box([1, 0.2, 0.2], steel, [1.1 + gun, 3.58, 0.3]),
];

const helmet = (colour: string) => [
  part(new SphereGeometry(0.98, 10, 4, 0, 2 * Math.PI, 0, Math.PI / 2), colour, [0, 5.12, 0]),
  part(new CylinderGeometry(1.1, 1.1, 0.12, 10), colour, [0.05, 5.12, 0]),
];

/** For each stock rank: what takes the side's colour, and what has its own. */
const kits: Record<string, () => [BufferGeometry[], BufferGeometry[]]> = {
  soldier: () => [helmet("#cfcfcf"), [...person(2.8), box([0.35, 0.9, 0.28], steel, [1.7, 2.95, 0.3])]],
  medic: () => [
    [],
    [
      ...person(1.2),
      ...helmet("white"),
      box([1.4, 0.14, 0.42], colours.medic, [0, 6.02, 0]),
      box([0.42, 0.14, 1.4], colours.medic, [0, 6.02, 0]),
      box([1, 1.8, 1.8], "white", [-1.1, 3.4, 0]),
      box([0.1, 1.3, 0.42], colours.medic, [-1.62, 3.4, 0]),
      box([0.1, 0.42, 1.3], colours.medic, [-1.62, 3.4, 0]),
    ],
  ],
  fieldop: () => [
    [
      part(new CylinderGeometry(0.85, 0.8, 0.6, 10), "#cfcfcf", [0, 5.5, 0]),
      box([0.9, 0.12, 1.2], "#aaa", [0.95, 5.28, 0]),
    ],
    [
      ...person(1.8),
      box([1.3, 2.3, 2], colours.ammo, [-1.25, 3.5, 0]),
      box([1.36, 0.5, 2.06], colours.flag, [-1.25, 3.9, 0]),
      box([0.12, 3.2, 0.12], steel, [-1.4, 6.2, -0.7]),
    ],
  ],
};

const grey = new Color("#c4c4c4");
const white = new Color("white");

/** However many there are, they take eight calls to draw. */
export class Troops extends Group {
  private readonly ranks = new Map<string, { uniforms: Crowd; gear: Crowd }>();
  private readonly legs: Crowd;
  private readonly rings: Crowd;

  constructor(
    private readonly land: Land,
    most: number,
  ) {
    super();
    this.name = "troops";
    for (const [rank, make] of Object.entries(kits)) {
      const [tinted, plain] = make();
      const uniforms = new Crowd(`${rank} uniforms`, model(...uniform(), ...tinted), most);
      const gear = new Crowd(`${rank} gear`, model(...plain), most);
      this.ranks.set(rank, { uniforms, gear });
      this.add(uniforms, gear);
    }
    const leg = model(
      box([0.8, 1.7, 0.8], "#8c8c8c", [0, -0.85, 0]),
      box([1.15, 0.55, 0.85], "#222", [0.15, -1.92, 0]),
    );
    this.legs = new Crowd("legs", leg, 2 * most);
    const ring = new RingGeometry(1.55, 2, 20).rotateX(-Math.PI / 2).translate(0, 0.2, 0); // as wide as a shot finds it
    this.rings = new Crowd("rings", ring, most, new MeshBasicMaterial());
    this.add(this.legs, this.rings);
  }

  /** From afar they are drawn larger than life, by `boost`. */
  show({ figures, view, time }: Knowledge, boost: number): void {
    for (const crowd of this.children) (crowd as Crowd).empty();
    const struck = new Set(view.shots.map((shot) => shot.hit));
    for (const [i, figure] of figures.entries()) {
      const stride = figure.walking ? Math.sin(time / 130 + i) : 0;
      const body = this.pose(figure, stride, boost);
      const tint = new Color(colourOf(figure.team));
      if (figure.health > 0) this.rings.put(new Matrix4().setPosition(this.land.at(figure)), tint);
      tint.lerp(grey, 0.55 * figure.fallen).lerp(white, struck.has(figure.id) ? 0.15 : 0);
      const rank = this.ranks.get(figure.like);
      rank?.uniforms.put(body, tint);
      rank?.gear.put(body, white);
      for (const side of [-1, 1]) {
        const swing = new Matrix4().makeRotationZ(0.55 * side * stride).setPosition(0, hip, 0.5 * side);
        this.legs.put(swing.premultiply(body), tint);
      }
    }
  }

  private pose(figure: Figure, stride: number, boost: number): Matrix4 {
    const fall = figure.fallen ** 2;
    scratch.position.copy(this.land.at(figure, boost * (0.4 * fall + 0.15 * Math.abs(stride))));
    scratch.rotation.set((fall * Math.PI) / 2, -figure.heading, 0, "YXZ");
    scratch.scale.set(1, 1, 1 - 0.65 * fall).multiplyScalar(boost * (1 - 0.25 * fall));
    scratch.translateY(-2.5 * fall * boost).updateMatrix();
    return scratch.matrix;
  }
}

const scratch = new Object3D();
