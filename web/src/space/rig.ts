import type { PerspectiveCamera, Vector3 } from "three";

/** What cameras need to know of a place, which runs from the origin to its width in x and its depth in z. */
export interface Site {
  width: number;
  depth: number;
  /** How high a person's eyes are. */
  eye: number;
  heightAt(x: number, z: number): number;
  /** Whether someone on foot could be there. */
  isOpen(x: number, z: number): boolean;
  /** Where someone on foot starts, and the place that matters most. */
  entrance: Vector3;
  landmark: Vector3;
  /** Whom to follow now. The heading is in radians from +x towards +z. */
  subject(): { position: Vector3; heading: number };
}

/** The keys that are held, each from -1 to 1. */
export interface Stick {
  ahead: number;
  right: number;
  up: number;
}

/** A way to move a camera of its own. It listens to the pointer until it is closed. */
export interface Rig {
  readonly camera: PerspectiveCamera;
  /** How far off the thing being looked at is. */
  readonly range: number;
  home(): void;
  update(seconds: number, stick: Stick): void;
  /** Takes the key a or q, and says what has changed. */
  option?(key: "a" | "q"): string;
  close(): void;
}

export type MakeRig = (site: Site, canvas: HTMLCanvasElement) => Rig;

/** The share of a gap to close in some seconds, so that it shrinks at the same pace at any frame rate. */
export const ease = (seconds: number, perSecond: number) => 1 - Math.exp(-seconds * perSecond);

/** The shorter way from one angle to another, in radians. */
export const turnTo = (from: number, to: number) => Math.atan2(Math.sin(to - from), Math.cos(to - from));
