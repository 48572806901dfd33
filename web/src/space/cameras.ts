import { MathUtils, type PerspectiveCamera } from "three";
import { follow, overhead, terrain, trackball } from "./orbits";
import { CameraPath } from "./path";
import type { MakeRig, Rig, Site, Stick } from "./rig";
import { drive, flight, ufo } from "./vehicles";
import type { Viewport } from "./viewport";

interface Kind {
  name: string;
  make: MakeRig;
  /** How to work it with the mouse, and with the keys. */
  mouse: string;
  keys: string;
}

const circles = "i m zoom · j k circle · ↑ ↓ tilt";
const slides = "i m zoom · j k ↑ ↓ slide";
const throttle = "The left button speeds up, the right slows down and the middle stops.";

export const kinds: [Kind, ...Kind[]] = [
  {
    name: "Trackball",
    make: trackball,
    mouse: "Drag to turn the field, with the middle button to slide it, and with the right to zoom.",
    keys: circles,
  },
  {
    name: "Flight",
    make: flight,
    mouse: `${throttle} The pointer banks and climbs.`,
    keys: "i m speed · j k bank · ↑ ↓ climb and dive · q a turn when banked, or not",
  },
  {
    name: "Drive",
    make: drive,
    mouse: `${throttle} The pointer steers.`,
    keys: "i m speed · j k steer · ↑ ↓ look up and down · q a speed by the pointer's height, or by buttons",
  },
  { name: "Terrain", make: terrain, mouse: "Drag the ground, or with the right button circle it.", keys: slides },
  {
    name: "UFO",
    make: ufo,
    mouse: "Drag to look round, or with the right button to slide. The wheel moves it on.",
    keys: "i m ahead and back · j k turn · ↑ ↓ rise and sink",
  },
  { name: "Follow", make: follow, mouse: "Pick whom to follow, and drag to circle them.", keys: circles },
  { name: "Top-down", make: overhead, mouse: "Drag the ground. The wheel zooms.", keys: slides },
];

const glideTime = 700; // ms

/** Moves a viewport's camera: by the chosen rig, or along a path. */
export class Cameras {
  kind = kinds[0];
  rig: Rig;
  readonly stick: Stick = { ahead: 0, right: 0, up: 0 };
  /** The distance at which stereo fuses, as a multiple of the rig's range. */
  fusion = 1;
  path?: CameraPath;
  /** What is being done with the path. */
  reel?: { is: "recording" | "playing"; since: number };

  private glide?: { from: PerspectiveCamera; since: number };
  private updated = performance.now();

  constructor(
    private readonly viewport: Viewport,
    private readonly site: Site,
  ) {
    this.rig = this.kind.make(site, viewport.canvas);
    this.rig.home();
  }

  choose(kind: Kind): void {
    this.rig.close();
    [this.kind, this.rig] = [kind, kind.make(this.site, this.viewport.canvas)];
    this.home();
  }

  home(): void {
    if (this.reel?.is === "playing") this.reel = undefined;
    const abrupt = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.glide = abrupt ? undefined : { from: this.viewport.camera.clone(), since: performance.now() };
    this.rig.home();
  }

  record(): void {
    [this.path, this.reel] = [new CameraPath(), { is: "recording", since: performance.now() }];
  }

  /** Plays the path over and over, until a camera is chosen or sent home. */
  play(): void {
    this.reel = { is: "playing", since: performance.now() };
  }

  update(): void {
    const { camera } = this.viewport;
    const { rig, glide, reel, path } = this;
    const now = performance.now();
    rig.update(Math.min(now - this.updated, 250) / 1000, this.stick);
    this.updated = now;

    const from = glide?.from ?? rig.camera;
    const share = glide ? MathUtils.smootherstep(now - glide.since, 0, glideTime) : 1;
    camera.position.lerpVectors(from.position, rig.camera.position, share);
    camera.quaternion.slerpQuaternions(from.quaternion, rig.camera.quaternion, share);
    camera.fov = MathUtils.lerp(from.fov, rig.camera.fov, share);
    camera.focus = rig.range * this.fusion;

    if (reel?.is === "recording") path?.add((now - reel.since) / 1000, camera);
    if (reel?.is === "playing") path?.place((now - reel.since) / 1000, camera);
  }

  close(): void {
    this.rig.close();
  }
}
