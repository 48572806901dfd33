// Models are made of a few coloured solids, and drawn many at a time.

import {
  BoxGeometry,
  type BufferGeometry,
  CanvasTexture,
  Color,
  type ColorRepresentation,
  DynamicDrawUsage,
  Float32BufferAttribute,
  InstancedMesh,
  type Material,
  type Matrix4,
  MeshLambertMaterial,
  SRGBColorSpace,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

export type Triple = [x: number, y: number, z: number];

/** Gives a solid one colour, and moves it. */
export function part(solid: BufferGeometry, colour: ColorRepresentation, at: Triple = [0, 0, 0]): BufferGeometry {
  const made = solid.index ? solid.toNonIndexed() : solid;
  const { r, g, b } = new Color(colour);
  const colours = new Float32BufferAttribute(3 * made.getAttribute("position").count, 3);
  for (let i = 0; i < colours.count; i++) colours.setXYZ(i, r, g, b);
  return made.setAttribute("color", colours).translate(...at);
}

export const box = (size: Triple, colour: ColorRepresentation, at?: Triple) =>
  part(new BoxGeometry(...size), colour, at);

export const model = (...parts: BufferGeometry[]) => mergeGeometries(parts);

const white = new Color("white");

/** Copies of one model, drawn in one call. For each picture, `empty` it and `put` each copy. */
export class Crowd extends InstancedMesh {
  constructor(name: string, geometry: BufferGeometry, most: number, material?: Material) {
    super(geometry, material ?? new MeshLambertMaterial({ vertexColors: true }), Math.max(most, 1));
    this.instanceMatrix.setUsage(DynamicDrawUsage);
    this.setColorAt(0, white);
    this.name = name;
    this.castShadow = this.receiveShadow = this.material instanceof MeshLambertMaterial;
    this.frustumCulled = false;
    this.empty();
  }

  empty(): void {
    [this.count, this.visible] = [0, false];
  }

  /** Adds a copy, whose colours are multiplied by a tint, if there is room. */
  put(place: Matrix4, tint = white): void {
    if (this.count === this.instanceMatrix.count) return;
    this.setMatrixAt(this.count, place);
    this.setColorAt(this.count++, tint);
    this.visible = this.instanceMatrix.needsUpdate = true;
    if (this.instanceColor) this.instanceColor.needsUpdate = true;
  }
}

/** Makes a texture by drawing it. It has no anisotropy, over which Mesa's software renderer takes minutes for one picture. */
export function painting(width: number, height: number, paint: (pen: CanvasRenderingContext2D) => void): CanvasTexture {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d", { willReadFrequently: true }); // which keeps many small strokes off the GPU
  if (pen) paint(pen);
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace });
}

/** A number from 0 to 1 that looks random, and is the same for the same two. */
export function scatter(a: number, b: number): number {
  let n = Math.imul(a, 374761393) + Math.imul(b, 668265263);
  n = Math.imul(n ^ (n >>> 13), 1274126177);
  return ((n ^ (n >>> 16)) >>> 0) / 2 ** 32;
}
