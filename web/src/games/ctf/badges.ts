// Flat signs for troops, which stay sharp and legible at any distance.

import type { Figure } from "./knowledge";
import { colourOf, colours } from "./types";

export type Pen = CanvasRenderingContext2D;

/** Each fits a square from -10 to 10. The help shows them too. */
export const outlines: Record<string, string> = {
  allied: "M0-10a10 10 0 0 0 0 20a10 10 0 0 0 0-20z",
  axis: "M-9-9h18v18h-18z",
};
export const emblems: Record<string, string> = {
  soldier: "M0-6l6 6v5l-6-6-6 6v-5z",
  medic: "M-2-6h4v4h4v4h-4v4h-4v-4h-4v-4h4z",
  fieldop: "M-5 6v-8l2-4 2 4v8zM1 6v-8l2-4 2 4v8z",
};

const paths = new Map(Object.entries({ ...outlines, ...emblems }).map(([name, path]) => [name, new Path2D(path)]));

export function drawBadge(pen: Pen, { team, like }: Figure, x: number, y: number, radius: number): void {
  const [outline, emblem] = [paths.get(team), paths.get(like)];
  if (!outline || !emblem) return;
  pen.save();
  pen.translate(x, y);
  pen.scale(radius / 10, radius / 10);
  [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [colourOf(team), "white", 3];
  pen.stroke(outline);
  pen.fill(outline);
  pen.fillStyle = "white";
  pen.fill(emblem);
  pen.restore();
}

export function drawFlag(pen: Pen, x: number, y: number, radius: number): void {
  const flag = new Path2D("M-2 8v-22h16l-4 6 4 6h-13v10z");
  pen.save();
  pen.translate(x, y);
  pen.scale(radius / 10, radius / 10);
  [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [colours.flag, colours.ink, 3];
  pen.stroke(flag);
  pen.fill(flag);
  pen.restore();
}

/** Clears a canvas, and gives it a pixel for each of the display's. The pen then counts in the page's. */
export function freshPen(canvas: HTMLCanvasElement): Pen {
  const ratio = Math.min(devicePixelRatio, 2);
  const [width, height] = [Math.round(canvas.clientWidth * ratio), Math.round(canvas.clientHeight * ratio)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d") as Pen;
  pen.reset();
  pen.scale(ratio, ratio);
  pen.lineJoin = "round";
  return pen;
}
