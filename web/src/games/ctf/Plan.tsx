import { useLayoutEffect, useRef } from "preact/hooks";
import { drawBadge, drawFlag, freshPen, type Pen } from "./badges";
import { flagOf, type Knowledge, sightOf } from "./knowledge";
import { colourOf, colours, type Point, type Scene } from "./types";
import { say } from "./words";

interface Props {
  scene: Scene;
  known: Knowledge;
  /** Places that teammates have called attention to. */
  calls?: Point[];
  chosen?: string;
  onPoint?(place: Point): void;
}

/** The field from above, which needs no WebGL. */
export function Plan({ scene, known, calls = [], chosen, onPoint }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [width, depth] = [scene.map.width * scene.cell, scene.map.height * scene.cell];
  useLayoutEffect(() => {
    if (!canvas.current) return;
    const [pen, scale] = [freshPen(canvas.current), canvas.current.clientWidth / width];
    pen.scale(scale, scale);
    drawField(pen, scene);
    drawPlay(pen, scene, known, Math.max(3, 5 / scale), chosen);
    [pen.strokeStyle, pen.lineWidth] = [colours.ink, 2 / scale];
    for (const { x, z } of calls) pen.stroke(disc(x, z, (5 + 4 * ((known.time / 700) % 1)) / scale));
  });
  const point = ({ offsetX, offsetY, currentTarget }: MouseEvent) => {
    const scale = (currentTarget as HTMLElement).clientWidth / width;
    onPoint?.({ x: offsetX / scale, z: offsetY / scale });
  };
  const style = { "--shape": width / depth };
  return (
    <canvas ref={canvas} class="plan" style={style} role="img" aria-label={say("ctf.plan")} onPointerDown={point} />
  );
}

function disc(x: number, z: number, radius: number): Path2D {
  const path = new Path2D();
  path.arc(x, z, radius, 0, 2 * Math.PI);
  return path;
}

function drawField(pen: Pen, { map, cell }: Scene): void {
  pen.fillStyle = "#b3bd92";
  pen.fillRect(0, 0, map.width * cell, map.height * cell);
  for (const side of ["allied", "axis"] as const) {
    const { min, max, hidden } = map[side];
    pen.fillStyle = `${colourOf(side)}80`;
    if (!hidden) pen.fillRect(min.x, min.z, max.x - min.x, max.z - min.z);
  }
  pen.fillStyle = "#3b4352";
  pen.beginPath();
  for (const [z, row] of map.rows.entries()) {
    for (const { index, 0: run } of row.matchAll(/[^ ]+/g)) pen.rect(index * cell, z * cell, run.length * cell, cell);
  }
  pen.fill();
}

function drawPlay(pen: Pen, scene: Scene, known: Knowledge, radius: number, chosen?: string): void {
  const living = known.figures.filter((figure) => figure.health > 0);
  pen.fillStyle = "#fffbe6a0";
  for (const figure of living.filter(({ id, troop }) => id === chosen || (troop && !known.whole))) {
    pen.beginPath();
    for (const { x, z } of [figure, ...sightOf(scene, figure, 48)]) pen.lineTo(x, z);
    pen.fill();
  }
  for (const { kind, pos } of known.packs.filter((pack) => pack.kind !== "flag")) {
    pen.fillStyle = kind === "medic" ? "white" : colours.ammo;
    pen.fill(disc(pos.x, pos.z, radius / 2));
  }
  [pen.strokeStyle, pen.lineWidth] = ["white", radius / 6];
  for (const { from, to } of known.view.shots) pen.stroke(new Path2D(`M${from.x} ${from.z}L${to.x} ${to.z}`));
  // Where the flag is not in sight, its post is marked faintly.
  const flag = flagOf(known);
  const { x, z } = flag ?? scene.map.flag;
  pen.globalAlpha = flag ? 1 : 0.65;
  drawFlag(pen, x, z - radius, 1.2 * radius);
  pen.globalAlpha = 1;
  for (const figure of living) drawBadge(pen, figure, figure.x, figure.z, radius);
}
