// Every texture is drawn here, the first time that it is wanted.

import { type CanvasTexture, CubeTexture, RepeatWrapping, SRGBColorSpace } from "three";
import { painting, scatter } from "../../../space/shapes";

type Pen = CanvasRenderingContext2D;

export function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

const side = 256;

/** It repeats every so many metres. */
function tile(metres: number, paint: (pen: Pen) => void): () => CanvasTexture {
  return once(() => {
    const texture = Object.assign(painting(side, side, paint), { wrapS: RepeatWrapping, wrapT: RepeatWrapping });
    texture.repeat.setScalar(1 / metres);
    return texture;
  });
}

const grey = (share: number, alpha = 1) => `rgb(${255 * share} ${255 * share} ${255 * share} / ${alpha})`;

/** Noise from 0 to 1 with so many lumps across a tile, whose edges meet. */
function lumps(x: number, y: number, across: number): number {
  const [u, v] = [(x * across) / side, (y * across) / side];
  const [i, j] = [Math.floor(u), Math.floor(v)];
  const at = (di: number, dj: number) => scatter(((i + di) % across) + across, (j + dj) % across);
  const blend = (a: number, b: number, t: number) => a + (b - a) * t * t * (3 - 2 * t);
  return blend(blend(at(0, 0), at(1, 0), u - i), blend(at(0, 1), at(1, 1), u - i), v - j);
}

function shaded(pen: Pen, level: (x: number, y: number) => number): void {
  const image = pen.createImageData(side, side);
  for (let i = 0; i < side * side; i++) {
    const { data } = image;
    data[4 * i] = data[4 * i + 1] = data[4 * i + 2] = 255 * level(i % side, Math.floor(i / side));
    data[4 * i + 3] = 255;
  }
  pen.putImageData(image, 0, 0);
}

/** Near white, so that a material's own colour shows. */
const grain = (pen: Pen, fine: number, coarse: number, across = 16) =>
  shaded(pen, (x, y) => 1 - fine * scatter(x, y) - coarse * lumps(x, y, across));

/** Courses of blocks, every other one set half a block along. */
function bond(pen: Pen, across: number, courses: number, joint: number, uneven: number): void {
  grain(pen, 0.08, 0.03);
  const [w, h] = [side / across, side / courses];
  pen.strokeStyle = grey(joint, 0.6);
  for (let row = 0; row < courses; row++) {
    for (let i = -1; i < across; i++) {
      const block = [(i + (row % 2) / 2) * w + 0.5, row * h + 0.5, w, h] as const;
      pen.fillStyle = grey(0, uneven * scatter((i + across) % across, row));
      pen.fillRect(...block);
      pen.strokeRect(...block);
    }
  }
}

export const grains: Record<string, (() => CanvasTexture) | undefined> = {
  grass: tile(3, (pen) => {
    grain(pen, 0.2, 0.1, 32);
    for (let i = 0; i < 3500; i++) {
      pen.fillStyle = i % 2 ? "#fffbc860" : "#1c3a1440";
      pen.fillRect(side * scatter(i, 1), side * scatter(i, 2), 1, 2 + 3 * scatter(i, 3));
    }
  }),
  sand: tile(4, (pen) => grain(pen, 0.14, 0.08, 32)),
  gravel: tile(2, (pen) => grain(pen, 0.15, 0.35, 128)),
  asphalt: tile(2.5, (pen) => grain(pen, 0.24, 0.05)),
  concrete: tile(5, (pen) => {
    grain(pen, 0.07, 0.05, 8);
    pen.strokeStyle = grey(0.45, 0.5);
    pen.strokeRect(0.5, 0.5, side, side);
  }),
  paving: tile(2.4, (pen) => bond(pen, 4, 6, 0.45, 0.1)),
  water: tile(6, (pen) => grain(pen, 0, 0.14, 32)),
  paint: tile(1.5, (pen) => grain(pen, 0.14, 0.06)),
};

export const bricks = tile(1.9, (pen) => bond(pen, 8, 24, 1, 0.2));
export const plaster = tile(3, (pen) => grain(pen, 0.05, 0.04, 8));

/** For clouds, and to keep wide ground from showing its repeats. */
export const mottle = tile(1, (pen) =>
  shaded(pen, (x, y) => [4, 8, 16, 32, 64].reduce((sum, n) => sum + (2.06 / n) * lumps(x, y, n), 0)),
);

function blot(pen: Pen, x: number, y: number, radius: number, stops: string[]): void {
  const fade = pen.createRadialGradient(x, y, 0, x, y, radius);
  for (const [i, colour] of stops.entries()) fade.addColorStop(i / (stops.length - 1), colour);
  pen.fillStyle = fade;
  pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
}

export const halo = once(() => painting(64, 64, (pen) => blot(pen, 32, 32, 32, ["#fff", "#fff8", "#fff2", "#fff0"])));

export const smudge = once(() => painting(64, 64, (pen) => blot(pen, 32, 32, 32, ["#fff", "#fff", "#fffb", "#fff0"])));

export const puff = once(() =>
  painting(128, 128, (pen) => {
    for (let i = 0; i < 30; i++) {
      const light = 0.7 + 0.3 * scatter(i, 3);
      blot(pen, 30 + 68 * scatter(i, 1), 30 + 68 * scatter(i, 2), 28, [grey(light, 0.4), grey(light, 0)]);
    }
  }),
);

export const flame = once(() =>
  painting(64, 128, (pen) => {
    for (let i = 0; i < 16; i++) {
      blot(pen, 32 + 0.7 * i * Math.sin(i / 2.5), 98 - 6 * i, 30 - 1.6 * i, ["#ff7a14c0", "#f8500a70", "#e8300000"]);
    }
    for (let i = 0; i < 9; i++) blot(pen, 32 + Math.sin(i), 100 - 6 * i, 18 - 1.5 * i, ["#ffe98ad0", "#ffb02000"]);
  }),
);

export const foliage = once(() =>
  painting(128, 128, (pen) => {
    for (let i = 0; i < 190; i++) {
      const [angle, far] = [7 * scatter(i, 1), 57 * scatter(i, 2) ** 0.6];
      pen.fillStyle = grey(0.68 + 0.32 * scatter(i, 3));
      pen.beginPath();
      pen.ellipse(64 + far * Math.cos(angle), 64 + far * Math.sin(angle), 6, 3.2, i, 0, 7);
      pen.fill();
    }
  }),
);

/** One tyre's mark, with its tread along u. */
export const tread = once(() =>
  painting(256, 32, (pen) => {
    for (let y = 1; y < 31; y++) {
      for (let x = 0; x < 256; x += 2) {
        const ends = Math.min(1, x / 14, (256 - x) / 5, y / 3, (31 - y) / 3);
        pen.fillStyle = grey(1, ends * (y % 7 ? 0.7 + 0.3 * lumps(x, 8 * y, 16) : 0.4));
        pen.fillRect(x, y, 2, 1);
      }
    }
  }),
);

/** White letters, as large as fit a panel of that shape. */
export function lettering(text: string, aspect: number): CanvasTexture {
  const [w, h] = [Math.round(Math.min(96 * aspect, 1024)) || 1, 96];
  return painting(w, h, (pen) => {
    const font = (size: number) => `800 ${size}px system-ui, sans-serif`;
    pen.font = font(h);
    Object.assign(pen, { font: font(Math.min(h, (1.15 * w * h) / pen.measureText(text).width)), fillStyle: "white" });
    Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
    pen.fillText(text, w / 2, 0.54 * h, w);
  });
}

/** What shiny things reflect: sky above, and ground below. */
export const surroundings = once(() => {
  const face = (stops: Record<number, string>) =>
    painting(32, 32, (pen) => {
      const fade = pen.createLinearGradient(0, 0, 0, 32);
      for (const [at, colour] of Object.entries(stops)) fade.addColorStop(Number(at), colour);
      pen.fillStyle = fade;
      pen.fillRect(0, 0, 32, 32);
    }).image;
  const [above, below] = ["#8fb4e0", "#26282c"];
  const level = face({ 0: above, 0.38: "#f0f5fa", 0.46: "#77838a", 0.6: "#3c4046", 1: below });
  const faces = [level, level, face({ 0: above }), face({ 0: below }), level, level];
  return Object.assign(new CubeTexture(faces), { colorSpace: SRGBColorSpace, needsUpdate: true });
});
