// What is laid on the ground to explain a troop: its sight and its route.

import {
  BufferAttribute,
  BufferGeometry,
  CircleGeometry,
  Color,
  Group,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  Vector3,
} from "three";
import { Crowd } from "../../space/shapes";
import { type Figure, sightOf } from "./knowledge";
import type { Land } from "./land";
import { colourOf, colours, type Point, type Scene } from "./types";

const bands = 4; // across which a cone follows the ground
const mostRays = 8192;
const lift = 0.3;

export class Marks extends Group {
  private readonly points = new BufferAttribute(new Float32Array(mostRays * bands * 6 * 3), 3);
  private readonly tints = new BufferAttribute(new Float32Array(mostRays * bands * 6 * 4), 4);
  private readonly cones = new BufferGeometry().setAttribute("position", this.points).setAttribute("color", this.tints);
  private readonly dots = new Crowd(
    "route",
    new CircleGeometry(1, 12).rotateX(-Math.PI / 2),
    600,
    new MeshBasicMaterial(),
  );

  constructor(
    private readonly land: Land,
    private readonly scene: Scene,
  ) {
    super();
    const gauze = new MeshBasicMaterial({ vertexColors: true, transparent: true, depthWrite: false });
    this.add(Object.assign(new Mesh(this.cones, gauze), { frustumCulled: false }), this.dots);
  }

  /** A troop's own cone is lit, and a spectator's takes the colour of the side. */
  showSight(figures: Figure[], lit: boolean): void {
    const rays = Math.min(Math.floor(mostRays / figures.length), 128);
    const opacity = lit ? 0.5 : figures.length > 1 ? 0.22 : 0.55;
    let count = 0;
    for (const figure of figures) {
      const { r, g, b } = new Color(colourOf(figure.team)).lerp(new Color("#fffbe6"), lit ? 1 : 0.12);
      const edge = sightOf(this.scene, figure, rays);
      const corner = (ray: number, band: number) => {
        const { x: farX, z: farZ } = edge[ray] as Point;
        const [x, z] = [figure.x + ((farX - figure.x) * band) / bands, figure.z + ((farZ - figure.z) * band) / bands];
        this.points.setXYZ(count, x, this.land.heightAt(x, z) + lift, z);
        this.tints.setXYZW(
          count++,
          r,
          g,
          b,
          opacity * (1 - (0.45 * Math.hypot(x - figure.x, z - figure.z)) / figure.sight),
        );
      };
      for (let ray = 0; ray < rays; ray++) {
        for (let band = 0; band < bands; band++) {
          for (const [across, out] of quad) corner(ray + across, band + out);
        }
      }
    }
    this.cones.setDrawRange(0, count);
    for (const changed of count ? [this.points, this.tints] : []) {
      changed.addUpdateRange(0, count * changed.itemSize);
      changed.needsUpdate = true;
    }
  }

  /** The dots are counted from the goal, so that they stand still as the troop walks. */
  showRoute(figure: Figure | undefined, boost: number): void {
    this.dots.empty();
    const corners = figure?.troop?.route.length ? [figure, ...figure.troop.route].reverse() : [];
    const dot = (at: Point, size: number, above = lift + 0.1) =>
      new Matrix4().scale(new Vector3().setScalar(size * boost)).setPosition(this.land.at(at, above));
    const [gap, ink] = [3, new Color(colours.ink)];
    let gone = 0;
    for (const [i, from] of corners.entries()) {
      const to = corners[i + 1] ?? from;
      const length = Math.hypot(to.x - from.x, to.z - from.z);
      if (i === 0) this.dots.put(dot(from, 1.3, lift + 0.05));
      for (; gone < length; gone += gap) {
        const share = gone / length;
        this.dots.put(dot({ x: from.x + share * (to.x - from.x), z: from.z + share * (to.z - from.z) }, 0.42), ink);
      }
      gone -= length;
    }
  }
}

/** Two triangles that face up. */
const quad = [
  [0, 0],
  [1, 1],
  [0, 1],
  [0, 0],
  [1, 0],
  [1, 1],
] as const;
