// A fine day, and countryside to stand a site in.

import {
  BackSide,
  Color,
  ConeGeometry,
  CylinderGeometry,
  DirectionalLight,
  Float32BufferAttribute,
  Fog,
  Group,
  HemisphereLight,
  IcosahedronGeometry,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Object3D,
  PlaneGeometry,
  SphereGeometry,
  Vector3,
} from "three";
import { SimplexNoise } from "three/addons/math/SimplexNoise.js";
import { Crowd, model, part, scatter } from "./shapes";
import type { Viewport } from "./viewport";

const haze = new Color("#d5e3ec");

const simplex = (() => {
  let draws = 0;
  return new SimplexNoise({ random: () => scatter(draws++, 1) });
})();

/** Rolls smoothly from about -1 to 1, with features about one across, and the same at every visit. */
export const rolling = (x: number, z: number) =>
  0.65 * simplex.noise(x, z) + 0.25 * simplex.noise(2.3 * x, 2.3 * z) + 0.1 * simplex.noise(5.9 * x, 5.9 * z);

export class Outdoors {
  /** The hills and trees, which the caller adds to its model. */
  readonly country = Object.assign(new Group(), { name: "country" });
  private readonly sky = makeSky();
  private readonly sun = new DirectionalLight("#fff2dc");
  private readonly ambient = new HemisphereLight("#e4eeff", "#c2bb9f");
  private readonly fog = new Fog(haze);
  private readonly middle: Vector3;
  private readonly size: number;

  constructor(
    private readonly viewport: Viewport,
    private readonly width: number,
    private readonly depth: number,
  ) {
    this.middle = new Vector3(width / 2, 0, depth / 2);
    this.size = Math.max(width, depth, 200);
    const { sun } = this;
    sun.position.set(-0.55, 0.85, 0.4).multiplyScalar(this.size).add(this.middle);
    sun.target.position.copy(this.middle);
    const reach = 0.9 * this.size;
    Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, far: 2.5 * this.size });
    Object.assign(sun.shadow, { normalBias: this.size / 700, bias: -0.0003, radius: 1.5 }).mapSize.set(2048, 2048);
    viewport.scene.add(sun, sun.target, this.ambient, this.sky);
    viewport.scene.fog = this.fog;
    this.country.add(this.makeHills(), ...this.makeWoods());
  }

  /** Keeps the sky round the camera, and the haze beyond the site. Without a sky, lines and dots show better. */
  update(withSky = true, brightness = 1): void {
    [this.sun.intensity, this.ambient.intensity] = [2.2 * brightness, 2 * brightness];
    const { position } = this.viewport.camera;
    this.sky.position.copy(position);
    this.sky.visible = withSky;
    this.sun.castShadow = this.viewport.shadows;
    this.fog.color.set(withSky ? haze : "black");
    this.fog.near = position.distanceTo(this.middle) + 0.5 * this.size;
    this.fog.far = this.fog.near + 2.2 * this.size;
  }

  /** It is just below zero within the site, and rises away from it. */
  heightAt(x: number, z: number): number {
    const rise = MathUtils.smoothstep(this.beyond(x, z), 0.15 * this.size, 1.3 * this.size);
    return rise * this.size * 0.13 * (1 + rolling(x / this.size, z / this.size)) - 0.3;
  }

  private beyond(x: number, z: number): number {
    return Math.hypot(Math.max(-x, x - this.width, 0), Math.max(-z, z - this.depth, 0));
  }

  private makeHills(): Mesh {
    const land = new PlaneGeometry(2, 2, 56, 56).rotateX(-Math.PI / 2);
    const [points, colours] = [land.getAttribute("position"), [] as number[]];
    const [dark, light] = [new Color("#4f7147"), new Color("#7a9659")];
    const spread = (n: number) => this.size * (1.5 * n + 3.5 * n ** 3); // finer near the site
    for (let i = 0; i < points.count; i++) {
      const [x, z] = [this.middle.x + spread(points.getX(i)), this.middle.z + spread(points.getZ(i))];
      points.setXYZ(i, x, this.heightAt(x, z), z);
      colours.push(...dark.clone().lerp(light, 0.5 + 0.6 * rolling(x / 90, z / 90)));
    }
    land.setAttribute("color", new Float32BufferAttribute(colours, 3)).computeVertexNormals();
    const hills = new Mesh(land, new MeshLambertMaterial({ vertexColors: true }));
    return Object.assign(hills, { name: "hills", receiveShadow: true });
  }

  private makeWoods(): Crowd[] {
    const tries = 1500;
    const trunk = () => part(new CylinderGeometry(0.6, 0.8, 6, 4, 1, true), "#6b5039", [0, 1, 0]);
    const tier = (radius: number, y: number) => part(new ConeGeometry(radius, 8, 6, 1, true), "#3f7050", [0, y, 0]);
    const firs = new Crowd("firs", model(trunk(), tier(4.6, 7), tier(3.3, 11)), tries);
    const oaks = new Crowd("oaks", model(trunk(), part(new IcosahedronGeometry(4.8), "#6d9447", [0, 7.5, 0])), tries);
    const tree = new Object3D();
    for (let i = 0; i < tries; i++) {
      const x = this.middle.x + (scatter(i, 2) - 0.5) * (this.width + 1.7 * this.size);
      const z = this.middle.z + (scatter(i, 3) - 0.5) * (this.depth + 1.5 * this.size);
      if (this.beyond(x, z) < 16 || rolling(x / 110 + 9, z / 110) < 0.5 * scatter(i, 4) - 0.2) continue;
      tree.position.set(x, this.heightAt(x, z), z);
      tree.rotation.y = i;
      tree.scale.setScalar(0.75 + 0.6 * scatter(i, 5));
      tree.updateMatrix();
      (scatter(i, 6) < 0.65 ? firs : oaks).put(tree.matrix, new Color().setScalar(0.75 + 0.4 * scatter(i, 7)));
    }
    return [firs, oaks];
  }
}

function makeSky(): Mesh {
  const radius = 15_000;
  const dome = new SphereGeometry(radius, 16, 24);
  const [points, colours] = [dome.getAttribute("position"), [] as number[]];
  for (let i = 0; i < points.count; i++) {
    colours.push(...haze.clone().lerp(new Color("#5d9be0"), MathUtils.smoothstep(points.getY(i) / radius, 0, 0.5)));
  }
  dome.setAttribute("color", new Float32BufferAttribute(colours, 3));
  const sky = new Mesh(dome, new MeshBasicMaterial({ vertexColors: true, side: BackSide, fog: false }));
  sky.renderOrder = 1; // after the other solids, which hide most of it
  return sky;
}
