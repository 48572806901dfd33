import { turn } from "../../maths";
import type { Moment } from "../../play/timeline";
import type { Frame, DrivingScene as Scene, Vec, DrivingView as View } from "../../wire.gen";
import { Easel } from "../easel";

export const colours = {
  ground: "#10161f",
  grid: "#19222f",
  obstacle: "#45546e",
  obstacleEdge: "#8fa1c2",
  mobile: "#7a5a9e",
  mobileEdge: "#d4b8fb",
  car: "#ffc857",
  goal: "#7ee2a8",
  danger: "#ff7a68",
  text: "#e7ebf3",
};

/** The path's colour for each decision, when the measures are drawn. */
export const decisionColours: Record<string, string> = { F: colours.car, L: "#55b7f2", R: "#ed87c0" };

type Step = Pick<View, "pos" | "decision" | "rational">;

/** How many ticks of its path follow the car in play. */
const tail = 45;

const mix = (a: number, b: number, share: number) => a + (b - a) * share;

/** Draws the field on a canvas, in the game's own pixels. */
export class Field {
  private readonly easel: Easel;
  private readonly pen: CanvasRenderingContext2D;
  /** Each tick that has been at hand. */
  private readonly path = new Map<number, Step>();

  constructor(
    canvas: HTMLCanvasElement,
    private readonly scene: Scene,
  ) {
    this.easel = new Easel(canvas, scene);
    this.pen = this.easel.pen;
  }

  draw({ from, to, alpha, entered, earlier }: Moment, measures: boolean): void {
    const [a, b] = [from.view as View, to.view as View];
    for (const frame of [...entered, from]) this.note(frame);
    // After a leap in a replay, the path has a gap until the ticks between have been fetched.
    for (let tick = from.tick; tick >= Math.max(measures ? 0 : from.tick - tail, 0); tick--)
      if (!this.path.has(tick)) this.note(earlier?.(tick));
    if (!this.easel.isDue(a, b, alpha, measures, this.path.size)) return;

    const car = { x: mix(a.pos.x, b.pos.x, alpha), y: mix(a.pos.y, b.pos.y, alpha) };
    const boxes = a.obstacles.map(([x, y, width, height, vx], i) => {
      const [nextX = x, nextY = y] = b.obstacles[i] ?? [];
      return { x: mix(x, nextX, alpha), y: mix(y, nextY, alpha), width, height, moves: vx !== undefined };
    });

    this.ground();
    if (measures) this.decisions(from.tick);
    else this.trail(from.tick, car);
    const group = measures ? (a.measures.group ?? []) : [];
    for (const [i, box] of boxes.entries()) this.obstacle(box, a.hit === i + 1 || group[0] === i + 1);
    this.goal();
    if (measures) this.annotate(car, boxes, group, a.measures.danger >= this.scene.threshold);
    this.car(car, a.heading + turn(a.heading, b.heading) * alpha, a.ending === "collided");
  }

  /** The decision vector up to a tick, with … for ticks that it has not had. */
  vector(tick: number): string {
    let marks = "";
    for (let at = 1; at <= tick; at++) {
      const mark = this.path.get(at)?.decision ?? "…";
      if (!marks.endsWith(mark)) marks += mark;
    }
    return marks;
  }

  private note(frame?: Frame): void {
    if (!frame) return;
    const { pos, decision, rational } = frame.view as View;
    this.path.set(frame.tick, { pos, decision, rational });
  }

  private ground(): void {
    const { pen, scene } = this;
    pen.fillStyle = colours.ground;
    pen.fillRect(0, 0, scene.width, scene.height);
    pen.fillStyle = colours.grid;
    for (let x = 50; x < scene.width; x += 50) pen.fillRect(x - 0.5, 0, 1, scene.height);
    for (let y = 50; y < scene.height; y += 50) pen.fillRect(0, y - 0.5, scene.width, 1);
    this.circle(scene.start, scene.car_radius + 4);
    this.stroke(colours.obstacle, 1);
  }

  private trail(tick: number, car: Vec): void {
    const { pen } = this;
    pen.beginPath();
    pen.moveTo(car.x, car.y);
    for (let at = tick; at >= tick - tail; at--) {
      const p = this.path.get(at)?.pos;
      if (p) pen.lineTo(p.x, p.y);
    }
    this.stroke(`${colours.car}55`, 2.5);
  }

  /** The whole path, coloured by decision, and thick where that was rational. */
  private decisions(tick: number): void {
    const strokes = new Map<string, { line: Path2D; step: Step }>();
    for (let at = 1; at <= tick; at++) {
      const [before, step] = [this.path.get(at - 1), this.path.get(at)];
      if (!before || !step) continue;
      const key = `${step.decision} ${step.rational}`;
      const { line } = strokes.get(key) ?? { line: new Path2D() };
      strokes.set(key, { line, step });
      line.moveTo(before.pos.x, before.pos.y);
      line.lineTo(step.pos.x, step.pos.y);
    }
    for (const { line, step } of strokes.values()) {
      const style = { strokeStyle: decisionColours[step.decision ?? "F"], lineWidth: step.rational ? 5 : 1.5 };
      Object.assign(this.pen, style).stroke(line);
    }
  }

  private obstacle({ x, y, width, height, moves }: Box, marked: boolean): void {
    const { pen } = this;
    pen.beginPath();
    pen.rect(x - width / 2 + 0.5, y - height / 2 + 0.5, width - 1, height - 1);
    this.fill(moves ? colours.mobile : colours.obstacle);
    // Nothing moves during the countdown, so the dashes say what will.
    pen.setLineDash(moves ? [6, 5] : []);
    const edge = moves ? colours.mobileEdge : colours.obstacleEdge;
    this.stroke(marked ? colours.danger : edge, marked ? 3 : 1.5);
    pen.setLineDash([]);
  }

  private goal(): void {
    const { goal, goal_radius: radius } = this.scene;
    this.circle(goal, radius);
    this.fill(colours.goal);
    this.circle(goal, radius * 0.55);
    this.stroke(colours.ground, radius / 6);
  }

  private car(at: Vec, heading: number, crashed: boolean): void {
    const { pen } = this;
    const radius = this.scene.car_radius;
    const colour = crashed ? colours.danger : colours.car;
    this.circle(at, radius);
    this.fill(colour);
    // The car is small and round, so a chevron ahead of it shows where it points.
    pen.save();
    pen.translate(at.x, at.y);
    pen.rotate((heading * Math.PI) / 180);
    pen.beginPath();
    pen.moveTo(radius + 3, -5);
    pen.lineTo(radius + 9, 0);
    pen.lineTo(radius + 3, 5);
    this.stroke(colour, 2);
    this.circle({ x: radius * 0.4, y: 0 }, radius * 0.3);
    this.fill(colours.ground);
    pen.restore();
  }

  /** Numbers the obstacles, and joins the car to the current group. */
  private annotate(car: Vec, boxes: Box[], group: number[], pressing: boolean): void {
    const { pen } = this;
    for (const [rank, number] of group.entries()) {
      const box = boxes[number - 1];
      if (!box) continue;
      pen.beginPath();
      pen.moveTo(car.x, car.y);
      pen.lineTo(box.x, box.y);
      pen.setLineDash(rank === 0 && pressing ? [] : [4, 4]);
      this.stroke(rank === 0 ? colours.danger : `${colours.text}66`, rank === 0 ? 2 : 1);
    }
    pen.setLineDash([]);
    Object.assign(pen, { font: "600 14px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
    for (const [i, box] of boxes.entries()) {
      this.circle(box, 11);
      this.fill(colours.ground);
      pen.fillStyle = colours.text;
      pen.fillText(String(i + 1), box.x, box.y + 1);
    }
  }

  private circle({ x, y }: Vec, radius: number): void {
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
  }

  private fill(colour: string): void {
    this.pen.fillStyle = colour;
    this.pen.fill();
  }

  private stroke(strokeStyle: string, lineWidth: number): void {
    Object.assign(this.pen, { strokeStyle, lineWidth, lineCap: "round", lineJoin: "round" }).stroke();
  }
}

interface Box extends Vec {
  width: number;
  height: number;
  moves: boolean;
}
