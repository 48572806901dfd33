// The cameras that circle a point.

import { MathUtils, MOUSE, PerspectiveCamera, TOUCH, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { ease, type MakeRig, type Rig, type Site, type Stick, turnTo } from "./rig";

const up = new Vector3(0, 1, 0);

/** The height of a scoreboard and of the labels on the far edge, as a share of the width, with which both grow. */
const headroom = 0.09;

abstract class Orbit implements Rig {
  readonly camera: PerspectiveCamera;
  protected readonly controls: OrbitControls;
  /** Until it is moved, it goes home again whenever the canvas changes shape. */
  private moved = false;

  constructor(
    protected readonly site: Site,
    private readonly canvas: HTMLCanvasElement,
    fov: number,
    settings: Partial<OrbitControls>,
  ) {
    this.camera = new PerspectiveCamera(fov, 0);
    this.controls = Object.assign(new OrbitControls(this.camera, canvas), {
      minDistance: 2 * site.eye,
      maxDistance: (120 / fov) * Math.max(site.width, site.depth),
      maxPolarAngle: 1.5,
      screenSpacePanning: false,
      ...settings,
    });
    this.controls.addEventListener("start", () => {
      this.moved = true;
    });
  }

  get range(): number {
    return this.controls.getDistance();
  }

  home(): void {
    this.camera.aspect = this.aspect;
    this.camera.updateProjectionMatrix();
    this.start();
    this.moved = false;
  }

  update(seconds: number, stick: Stick): void {
    const { controls, camera, site } = this;
    if (!this.moved && camera.aspect !== this.aspect) this.home();
    if (stick.ahead || stick.right || stick.up) {
      this.moved = true;
      controls.dollyIn(Math.exp(-seconds * stick.ahead));
      this.steer(seconds, stick);
    }
    const x = MathUtils.clamp(controls.target.x, 0, site.width);
    const z = MathUtils.clamp(controls.target.z, 0, site.depth);
    this.shift(new Vector3(x, this.targetHeight(x, z), z));
    controls.update();
    camera.position.y = Math.max(camera.position.y, site.heightAt(camera.position.x, camera.position.z) + 2);
  }

  close(): void {
    this.controls.dispose();
  }

  protected abstract start(): void;

  protected steer(seconds: number, stick: Stick): void {
    this.controls.rotateLeft(-1.2 * seconds * stick.right);
    this.controls.rotateUp(0.8 * seconds * stick.up);
  }

  protected targetHeight(_x: number, _z: number): number {
    return this.controls.target.y;
  }

  /** Moves the target, and the camera with it. */
  protected shift(to: Vector3): void {
    this.camera.position.add(to).sub(this.controls.target);
    this.controls.target.copy(to);
  }

  /** Looks at a point from a distance, tilted from the vertical and turned from +z. */
  protected place(target: Vector3, distance: number, tilt: number, turn = 0): void {
    this.controls.target.copy(target);
    this.camera.position.setFromSphericalCoords(distance, tilt, turn).add(target);
    this.camera.lookAt(target);
    this.camera.updateMatrixWorld();
  }

  /** Comes as near as shows the whole site, with room above and below for what the page lays over it. */
  protected fit(tilt: number): void {
    const { width, depth } = this.site;
    const corners = [0, width].flatMap((x) => [0, depth].map((z) => new Vector3(x, 0, z)));
    const top = MathUtils.clamp(1 - 2 * headroom * this.aspect, 0.35, 0.82);
    const inView = ({ x, y, z }: Vector3) => Math.abs(x) < 0.97 && y > -0.88 && y < top && Math.abs(z) < 1;
    for (let distance = depth / 2; distance < this.controls.maxDistance; distance *= 1.01) {
      for (let along = 0.49 + 0.08 * Math.sin(tilt); along > 0.3; along -= 0.02) {
        this.place(new Vector3(width / 2, 0, depth * along), distance, tilt);
        if (corners.every((corner) => inView(corner.clone().project(this.camera)))) return;
      }
    }
  }

  private get aspect(): number {
    return Math.max(this.canvas.clientWidth, 1) / Math.max(this.canvas.clientHeight, 1);
  }
}

const dragsGround = {
  mouseButtons: { LEFT: MOUSE.PAN, MIDDLE: MOUSE.DOLLY, RIGHT: MOUSE.ROTATE },
  touches: { ONE: TOUCH.PAN, TWO: TOUCH.DOLLY_ROTATE },
  zoomToCursor: true,
};

class Trackball extends Orbit {
  protected start(): void {
    this.fit(0.9);
  }
}

/** Slides over the ground, at whatever height that is. */
class Terrain extends Orbit {
  protected start(): void {
    this.place(this.site.landmark, 22 * this.site.eye, 1.05, 0.5);
  }

  protected override steer(seconds: number, { right, up }: Stick): void {
    this.controls.pan(-500 * seconds * right, 500 * seconds * up);
  }

  protected override targetHeight(x: number, z: number): number {
    return this.site.heightAt(x, z);
  }
}

class Overhead extends Terrain {
  protected override start(): void {
    this.fit(1e-4);
  }
}

/** Swings round behind its subject, keeping any angle that it is dragged to. */
class Follow extends Orbit {
  private heading = 0;

  protected start(): void {
    const { position, heading } = this.site.subject();
    this.heading = heading;
    this.place(this.eyesOf(position), 11 * this.site.eye, 1.08, -heading - Math.PI / 2 + 0.3);
  }

  override update(seconds: number, stick: Stick): void {
    const { position, heading } = this.site.subject();
    const { target } = this.controls;
    const turn = turnTo(this.heading, heading) * ease(seconds, 1.2);
    this.heading += turn;
    this.camera.position.sub(target).applyAxisAngle(up, -turn).add(target);
    this.shift(target.clone().lerp(this.eyesOf(position), ease(seconds, 6)));
    super.update(seconds, stick);
  }

  private eyesOf(position: Vector3): Vector3 {
    return position.clone().addScaledVector(up, this.site.eye);
  }
}

export const trackball: MakeRig = (site, canvas) =>
  new Trackball(site, canvas, 35, { mouseButtons: { LEFT: MOUSE.ROTATE, MIDDLE: MOUSE.PAN, RIGHT: MOUSE.DOLLY } });
export const terrain: MakeRig = (site, canvas) => new Terrain(site, canvas, 40, dragsGround);
export const overhead: MakeRig = (site, canvas) =>
  new Overhead(site, canvas, 14, { ...dragsGround, enableRotate: false });
export const follow: MakeRig = (site, canvas) => new Follow(site, canvas, 45, { enablePan: false });
