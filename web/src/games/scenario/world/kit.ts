// A model is put together from coloured solids. Those with the same finish become one piece.

import {
  AdditiveBlending,
  BoxGeometry,
  type BufferGeometry,
  Color,
  type ColorRepresentation,
  CylinderGeometry,
  type Material,
  MeshBasicMaterial,
  MeshLambertMaterial,
  MeshPhongMaterial,
  MixOperation,
  type Object3D,
  PlaneGeometry,
  Quaternion,
  SphereGeometry,
  Vector3,
} from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { model, part, type Triple } from "../../../space/shapes";
import { bricks, foliage, halo, lettering, once, plaster, smudge, surroundings, tread } from "./textures";

export type Colour = ColorRepresentation;

const vertexColors = true;
const onGround = { vertexColors, transparent: true, depthWrite: false };

const shiny = (reflectivity: number, shininess: number) =>
  new MeshPhongMaterial({
    ...{ vertexColors, reflectivity, shininess, specular: "#555", combine: MixOperation, userData: { reflectivity } },
    envMap: surroundings(),
  });

export const finishes = once(() => ({
  matt: new MeshLambertMaterial({ vertexColors }),
  brick: new MeshLambertMaterial({ vertexColors, map: bricks() }),
  plaster: new MeshLambertMaterial({ vertexColors, map: plaster() }),
  gloss: shiny(0.04, 70),
  glass: shiny(0.11, 120),
  /** Glass by day, and lit from behind after dark. */
  lit: shiny(0.11, 120),
  bright: new MeshBasicMaterial({ vertexColors }),
  leaves: new MeshLambertMaterial({ vertexColors, map: foliage(), alphaTest: 0.4 }),
  /** The dark just under a thing, which stays when shadows are given up. */
  shade: new MeshBasicMaterial({ ...onGround, map: smudge(), opacity: 0.5 }),
  rubber: new MeshLambertMaterial({ ...onGround, map: tread() }),
  /** A lamp's light on the ground. */
  pool: new MeshBasicMaterial({ ...onGround, map: halo(), blending: AdditiveBlending, fog: false }),
}));

type Finish = keyof ReturnType<typeof finishes>;

/** What a thing is doing. `seconds` is on the exercise's clock, `step` is since the last picture, and `pace` is in m/s. */
export interface Doing {
  animation?: string;
  seconds: number;
  step: number;
  pace: number;
  gaze: number;
}

/** The part of one thing that moves. */
export interface Mover {
  object: Object3D;
  /** Says whether it now looks different. */
  update(doing: Doing): boolean;
  /** The light that it throws after dark. */
  light?: { colour: Color; power: number; height: number };
  dispose?(): void;
}

export interface Model {
  pieces: Map<Material, BufferGeometry>;
  move?(): Mover;
}

export const tone = (colour: Colour, by: number) => new Color(colour).multiplyScalar(by);

export const lightness = (colour: Colour) => {
  const { r, g, b } = new Color(colour);
  return 0.21 * r + 0.72 * g + 0.07 * b;
};

/** Black or white, whichever can be read on a colour. */
export const inkOn = (colour: Colour) => (lightness(colour) > 0.35 ? "#15181d" : "#fafafa");

const letterings = new Map<string, Material>();

export class Kit {
  readonly parts = new Map<Material, BufferGeometry[]>();
  move?: Model["move"];

  /** Adds a solid that has its colours. */
  keep(solid: BufferGeometry, finish: Finish | Material = "matt"): BufferGeometry {
    const material = typeof finish === "string" ? finishes()[finish] : finish;
    if (!this.parts.get(material)?.push(solid)) this.parts.set(material, [solid]);
    return solid;
  }

  add(solid: BufferGeometry, colour: Colour, at?: Triple, finish?: Finish | Material): BufferGeometry {
    const made = this.keep(part(solid, colour, at), finish);
    if (finish === "brick" || finish === "plaster") mapByMetres(made);
    return made;
  }

  /** Like the posts below, it stands on `at`. */
  box(size: Triple, colour: Colour, [x, y, z]: Triple = [0, 0, 0], finish?: Finish): BufferGeometry {
    return this.add(new BoxGeometry(...size), colour, [x, y + size[1] / 2, z], finish);
  }

  rounded(size: Triple, radius: number, colour: Colour, [x, y, z]: Triple, finish?: Finish): BufferGeometry {
    return this.add(new RoundedBoxGeometry(...size, 1, radius), colour, [x, y + size[1] / 2, z], finish);
  }

  post(foot: number, top: number, height: number, colour: Colour, [x, y, z]: Triple = [0, 0, 0], finish?: Finish) {
    return this.add(
      new CylinderGeometry(top, foot, height, foot > 0.1 ? 14 : 8),
      colour,
      [x, y + height / 2, z],
      finish,
    );
  }

  ball(radii: Triple, colour: Colour, at: Triple, finish?: Finish): BufferGeometry {
    return this.add(new SphereGeometry(1, 12, 8).scale(...radii), colour, at, finish);
  }

  rod(from: Triple, to: Triple, radius: number, colour: Colour, far = radius): BufferGeometry {
    const way = new Vector3(...to).sub(new Vector3(...from));
    const solid = new CylinderGeometry(far, radius, way.length(), 8).translate(0, way.length() / 2, 0);
    solid.applyQuaternion(new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), way.normalize()));
    return this.add(solid, colour, from);
  }

  /** An upright sheet, centred on `at`. It faces +x, turned by so many quarters towards +z. */
  sheet(w: number, h: number, colour: Colour, at: Triple, quarters: number, finish?: Finish | Material) {
    return this.add(new PlaneGeometry(w, h).rotateY(((1 - quarters) * Math.PI) / 2), colour, at, finish);
  }

  write(text: string | undefined, w: number, h: number, colour: Colour, at: Triple, quarters: number): void {
    if (!text) return;
    const key = `${(w / h).toFixed(1)} ${text}`;
    const material =
      letterings.get(key) ??
      new MeshLambertMaterial({ vertexColors, map: lettering(text, w / h), transparent: true, depthWrite: false });
    letterings.set(key, material);
    this.sheet(w, h, colour, at, quarters, material);
  }

  flat(l: number, w: number, colour: Colour, finish: Finish, [x, z] = [0, 0]): BufferGeometry {
    return this.add(new PlaneGeometry(l, w).rotateX(-Math.PI / 2), colour, [x, 0.008, z], finish);
  }

  shade(l: number, w: number): void {
    this.flat(l, w, "black", "shade");
  }

  get solids(): BufferGeometry[] {
    return [...this.parts.values()].flat();
  }

  /** Stretches all that is there so far, and what moves, from the size at which it was made. */
  stretch([l, w, h]: Triple, [madeL, madeW, madeH]: Triple): void {
    const by: Triple = [l / madeL, h / madeH, w / madeW];
    for (const solid of this.solids) solid.scale(...by);
    const { move } = this;
    if (!move) return;
    this.move = () => {
      const mover = move();
      mover.object.scale.set(...by);
      return mover;
    };
  }

  done(): Model {
    return { pieces: new Map([...this.parts].map(([material, all]) => [material, model(...all)])), move: this.move };
  }
}

function mapByMetres(solid: BufferGeometry): void {
  const [points, normals, uv] = [
    solid.getAttribute("position"),
    solid.getAttribute("normal"),
    solid.getAttribute("uv"),
  ];
  for (let i = 0; i < points.count; i++) {
    const [x, y, z] = [points.getX(i), points.getY(i), points.getZ(i)];
    if (Math.abs(normals.getY(i)) > 0.95) uv.setXY(i, x, z);
    else uv.setXY(i, Math.abs(normals.getX(i)) > Math.abs(normals.getZ(i)) ? z : x, y);
  }
}
