// This folder is what any game in three dimensions needs, and knows no game. Up is +y.

import { Matrix4, PerspectiveCamera, Scene, Vector2, Vector3, WebGLRenderer } from "three";
import { AnaglyphEffect } from "three/addons/effects/AnaglyphEffect.js";
import { StereoEffect } from "three/addons/effects/StereoEffect.js";

export const stereoModes = ["off", "red and cyan", "side by side"] as const;

const slowFrame = 45; // ms
const stillAfter = 400; // ms
const judgeAfter = 1000; // ms of moving at one grade

/** What is given up in turn to keep a moving picture smooth. `pixels` is the most for each of the page's. */
const grades = [
  { pixels: 2, shadows: true },
  { pixels: 1, shadows: true },
  { pixels: 1, shadows: false },
  { pixels: 0.7, shadows: false },
  { pixels: 0.5, shadows: false },
] as const;

/** A scene on a canvas. It draws only when something has changed, and more coarsely if it cannot keep up. */
export class Viewport {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(40, 1, 1, 20_000);
  readonly renderer: WebGLRenderer;
  /** In the page's pixels. */
  readonly size = new Vector2(1, 1);
  stereo: (typeof stereoModes)[number] = "off";
  /** The usual time between pictures while things move, in milliseconds. */
  interval = 1000 / 60;

  private stale = true;
  /** The grade that it is drawn at, and the best that it can keep up. At rest it has the finest. */
  private grade = 0;
  private affordable = 0;
  private gaps: number[] = [];
  private readonly drawn = { at: 0, moving: false, from: new Matrix4(), fov: 0 };
  private anaglyph?: AnaglyphEffect;
  private pair?: StereoEffect;

  /** Throws if the browser has no WebGL. */
  constructor(readonly canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true, powerPreference: "high-performance" });
    this.renderer.shadowMap.enabled = true;
    this.renderer.info.autoReset = false;
    canvas.addEventListener("webglcontextrestored", () => this.invalidate());
    this.resize();
  }

  invalidate(): void {
    this.stale = true;
  }

  /** Says whether the picture is out of date. Call it once for each frame of the display, after moving the camera. */
  isDue(now: number): boolean {
    const { camera, canvas, size, drawn } = this;
    // Resizing blanks the canvas, so it waits until something is about to be drawn.
    if (Math.max(canvas.clientWidth, 1) !== size.x || Math.max(canvas.clientHeight, 1) !== size.y) this.resize();
    camera.updateMatrixWorld();
    const moved = camera.matrixWorld.elements.some((n, i) => Math.abs(n - (drawn.from.elements[i] ?? 0)) > 1e-3);
    if (this.stale || moved || camera.fov !== drawn.fov) {
      this.keepUp(now);
      return true;
    }
    [drawn.moving, this.gaps] = [false, []];
    if (this.grade === 0 || now - drawn.at < stillAfter) return false;
    this.regrade(0);
    return true;
  }

  /** It goes by the median, which a hidden tab or the compiling of shaders does not move. */
  private keepUp(now: number): void {
    const { drawn } = this;
    if (drawn.moving) this.gaps.push(now - drawn.at);
    if (this.gaps.length >= 3 && this.gaps.reduce((a, b) => a + b) > judgeAfter) {
      this.interval = this.gaps.sort((a, b) => a - b)[this.gaps.length >> 1] ?? 0;
      const steps = this.interval > 4 * slowFrame ? grades.length : Number(this.interval > slowFrame);
      [this.affordable, this.gaps] = [Math.min(this.affordable + steps, grades.length - 1), []];
    }
    if (drawn.moving && this.grade !== this.affordable) this.regrade(this.affordable);
    [drawn.at, drawn.moving] = [now, true];
  }

  private regrade(grade: number): void {
    [this.grade, this.gaps] = [grade, []];
    this.resize();
  }

  /** Whether lights should cast them. */
  get shadows(): boolean {
    return grades[this.grade]?.shadows ?? false;
  }

  /** In stereo, things at the camera's `focus` lie in the plane of the screen. */
  draw(): void {
    const { renderer, scene, camera, size, drawn } = this;
    const eyes = camera.focus / 30; // the stereographer's rule of thumb
    camera.updateProjectionMatrix();
    renderer.info.reset();
    renderer.setViewport(0, 0, size.x, size.y);
    if (this.stereo === "red and cyan") {
      this.anaglyph ??= new AnaglyphEffect(renderer, renderer.domElement.width, renderer.domElement.height);
      Object.assign(this.anaglyph, { eyeSep: eyes, planeDistance: camera.focus }).render(scene, camera);
    } else if (this.stereo === "side by side") {
      this.pair ??= new StereoEffect(renderer);
      this.pair.setEyeSeparation(eyes);
      this.pair.render(scene, camera);
    } else {
      renderer.render(scene, camera);
    }
    drawn.from.copy(camera.matrixWorld);
    [drawn.fov, this.stale] = [camera.fov, false];
  }

  /** Finds a point on the canvas, unless it is behind the camera. */
  project(point: Vector3): Vector2 | undefined {
    const { x, y, z } = scratch.copy(point).project(this.camera);
    return Math.abs(z) < 1 ? new Vector2((1 + x) / 2, (1 - y) / 2).multiply(this.size) : undefined;
  }

  /** Finds where the line of sight through a point on the canvas comes down to a height, if it does. */
  unproject({ x, y }: Vector2, height: number): Vector3 | undefined {
    const { camera, size } = this;
    const along = new Vector3((2 * x) / size.x - 1, 1 - (2 * y) / size.y, 0).unproject(camera).sub(camera.position);
    const reach = (height - camera.position.y) / along.y;
    return reach > 0 ? along.multiplyScalar(reach).add(camera.position) : undefined;
  }

  private resize(): void {
    const { canvas, camera, size } = this;
    size.set(Math.max(canvas.clientWidth, 1), Math.max(canvas.clientHeight, 1));
    this.renderer.setDrawingBufferSize(size.x, size.y, Math.min(devicePixelRatio, grades[this.grade]?.pixels ?? 1));
    camera.aspect = size.x / size.y;
    camera.updateProjectionMatrix();
    this.anaglyph?.dispose();
    [this.anaglyph, this.stale] = [undefined, true];
  }

  /** A browser allows a page only a few contexts, so this gives its own up at once. */
  close(): void {
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }
}

const scratch = new Vector3();
