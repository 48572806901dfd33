// The world in three dimensions. This is the entry of the one chunk of the game that needs three.js.

import { Box3, Euler, type Group, Matrix4, Mesh, type PerspectiveCamera, Ray, Vector2, Vector3 } from "three";
import { Viewport } from "../../../space/viewport";
import { isLying, isOverhead, radians, topOf } from "../geometry";
import type { Eye, Marks } from "../picture";
import type { Ground, Point, Thing, Things } from "../types";
import { fetchFile } from "./imported";
import { land } from "./land";
import { Marking } from "./marks";
import { Props } from "./props";
import { Sky } from "./sky";

const leastTarget = 0.45; // metres across, so that a small thing can be hit

export class World {
  private readonly viewport: Viewport;
  private readonly sky: Sky;
  private readonly scenery: Props;
  private readonly props: Props;
  private readonly marking = new Marking();
  private land?: Group;
  private ground?: Ground;
  private fixed: Things = {};
  private things: Things = {};
  private eye?: Eye;
  private seconds = 0;

  /** Throws if the browser has no WebGL. `onProblem` is told why a model of the user's cannot be drawn. */
  constructor(canvas: HTMLCanvasElement, onProblem: (problem: string) => void) {
    this.viewport = new Viewport(canvas);
    this.sky = new Sky(this.viewport);
    [this.scenery, this.props] = [new Props(onProblem), new Props(onProblem)];
    this.viewport.scene.add(this.scenery.group, this.props.group, this.marking.group);
  }

  /** Fetches models that may be wanted later. */
  expect(addresses: string[]): void {
    for (const address of addresses) fetchFile(address);
  }

  /** Call it for each frame of the display. It draws only if something has changed. */
  show(ground: Ground, things: Things, marks: Marks, eye: Eye, seconds: number): void {
    const { viewport, scenery, props } = this;
    if (ground !== this.ground) this.lay(ground);
    aim(viewport.camera, eye);
    const step = Math.abs(seconds - this.seconds);
    const changes = [
      scenery.show(this.fixed),
      props.show(things),
      this.marking.show(marks),
      scenery.animate(seconds, step, viewport.camera),
      props.animate(seconds, step, viewport.camera, eye.of),
    ];
    [this.things, this.eye, this.seconds] = [things, eye, seconds];
    if (changes.includes(true)) viewport.invalidate();
    if (viewport.isDue(performance.now())) this.draw();
  }

  private lay(ground: Ground): void {
    this.land?.removeFromParent().traverse((mesh) => mesh instanceof Mesh && mesh.geometry.dispose());
    if (ground.layout !== this.ground?.layout) for (const props of [this.scenery, this.props]) props.clear();
    [this.ground, this.land, this.fixed] = [ground, land(ground), Object.fromEntries(ground.scenery.entries())];
    this.viewport.scene.add(this.land);
    this.sky.set(ground.light);
    this.viewport.invalidate();
  }

  private draw(): void {
    const { viewport, sky } = this;
    sky.update();
    this.scenery.prepare(viewport.camera, []);
    this.props.prepare(viewport.camera, sky.lamps);
    viewport.draw();
  }

  /** Draws the world as it is now from another eye, without marks, to fill a canvas. `angle` is from side to side. */
  photograph(eye: Eye, angle: number, film: HTMLCanvasElement): void {
    const { camera, canvas } = this.viewport;
    if (!this.eye) return;
    const wide = Math.min(canvas.width, (canvas.height * film.width) / film.height);
    const tall = (wide * film.height) / film.width;
    aim(camera, eye, (360 / Math.PI) * Math.atan((Math.tan(radians(angle / 2)) * canvas.height) / wide));
    this.props.animate(this.seconds, 0, camera, eye.of);
    this.marking.group.visible = false;
    this.draw();
    film
      .getContext("2d")
      ?.drawImage(
        canvas,
        (canvas.width - wide) / 2,
        (canvas.height - tall) / 2,
        wide,
        tall,
        0,
        0,
        film.width,
        film.height,
      );
    this.marking.group.visible = true;
    aim(camera, this.eye);
    this.props.animate(this.seconds, 0, camera, this.eye.of);
    this.draw();
  }

  /** Finds a point on the canvas, unless it is behind the eye. */
  project({ x, z }: Point, height: number): { x: number; y: number } | undefined {
    return this.viewport.project(new Vector3(x, height, z));
  }

  /** Finds the labelled thing and the place on the ground that are at a point on the canvas. */
  pick(x: number, y: number): { id?: string; at?: Point } {
    const { camera, size } = this.viewport;
    const way = new Vector3((2 * x) / size.x - 1, 1 - (2 * y) / size.y, 0).unproject(camera).sub(camera.position);
    const ray = new Ray(camera.position, way.normalize());
    const floor = this.viewport.unproject(new Vector2(x, y), 0);
    let [id, least] = [
      undefined as string | undefined,
      (floor?.distanceTo(ray.origin) ?? Number.POSITIVE_INFINITY) + 0.5,
    ];
    let at = floor;
    const meet = (thing: Thing, name?: string) => {
      const far = reach(ray, thing, name ? leastTarget : 0) + (thing.hidden ? 1000 : 0);
      if (far < least || (thing.hidden && !id && far < Number.POSITIVE_INFINITY)) {
        [id, least, at] = [name, far, thing.hidden ? at : ray.at(far, new Vector3())];
      }
    };
    for (const thing of this.ground?.scenery ?? []) if (thing.solid && !isOverhead(thing)) meet(thing);
    for (const [name, thing] of Object.entries(this.things))
      if (thing.label && name !== this.eye?.of) meet(thing, name);
    return { id, at: at && { x: at.x, z: at.z } };
  }

  close(): void {
    this.viewport.close();
  }
}

function aim(camera: PerspectiveCamera, { x, y, z, heading, pitch }: Eye, fov = 55): void {
  camera.position.set(x, y, z);
  camera.quaternion.setFromEuler(new Euler(radians(pitch), -radians(heading + 90), 0, "YXZ"));
  Object.assign(camera, { fov, near: Math.max(0.15, y / 25), far: 2000 }).updateProjectionMatrix();
  camera.updateMatrixWorld();
}

/** How far along a ray a thing's bounds are. */
function reach(ray: Ray, thing: Thing, least: number): number {
  const [l, w] = [Math.max(thing.size[isLying(thing) ? 2 : 0], least) / 2, Math.max(thing.size[1], least) / 2];
  const bounds = new Box3(new Vector3(-l, thing.y ?? 0, -w), new Vector3(l, topOf(thing) + least / 4, w));
  const local = ray
    .clone()
    .applyMatrix4(new Matrix4().makeRotationY(-radians(thing.heading)).setPosition(thing.x, 0, thing.z).invert());
  return local.intersectBox(bounds, new Vector3())?.distanceTo(local.origin) ?? Number.POSITIVE_INFINITY;
}
