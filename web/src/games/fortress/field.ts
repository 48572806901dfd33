import { turn } from "../../maths";
import type { Moment } from "../../play/timeline";
import type { Blast, Body, Frame, Scene, Vec, View } from "../../wire.gen";
import { Easel } from "../easel";
import { say } from "./words";

interface Outline {
  colour: string;
  /** SVG path data, with x forward and y sideways. */
  path: Path2D;
}

const outline = (colour: string, path: string): Outline => ({ colour, path: new Path2D(path) });

// The shapes and colours of the DOS game. No object is told from another by colour alone.
const yellow = "#ffff55";
const cyan = "#55ffff";
const ship = outline(yellow, "M-9 0H9M-9 -9L0 0L-9 9");
const flame = outline("#ff9d3c", "M-11 -2.5L-17 0L-11 2.5");
const fortress = outline(cyan, "M0 0H22M0 -9H11V9H0");
const shell = outline("#ff5555", "M0 0L4.5 -2.6L13 0L4.5 2.6Z");
const missile = outline("#d2842e", "M0 0H13M10.7 -2.3L13 0L10.7 2.3");
const mine = outline(cyan, "M-10 0L0 -12L10 0L0 12Z");
const green = "#20b84a";
const white = "#ffffff";
const arrow = outline(white, "M5 -7L12 0L5 7M11 -7L18 0L11 7");
const ringColours: Record<string, string | undefined> = { ship: yellow, stop: green };

/** The bonus slot, from the centre of the field. */
const symbolOffset = { x: -45, y: 44 };
/** How long an explosion lasts where the game does not freeze for it, in ms. */
const unfrozenBlast = 800;
/** Nothing moves this far in a tick, except by wrapping or starting again. */
const jump = 60;

interface Explosion extends Blast {
  began: number;
  lasts: number;
}

/** Draws the field on a canvas. */
export class Field {
  private readonly easel: Easel;
  private readonly g: CanvasRenderingContext2D;
  private explosions: Explosion[] = [];
  private latest?: View;
  /** The scene as it was just before it was reset, which stays while the wreck explodes. */
  private wreck?: View;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly scene: Scene,
  ) {
    this.easel = new Easel(canvas, scene);
    this.g = this.easel.pen;
  }

  /** Notes that a frame has come on screen. */
  enter(frame: Frame, now: number): void {
    const view = frame.view as View;
    this.wreck = undefined;
    for (const blast of view.blasts ?? []) {
      this.explosions.push({ ...blast, began: now, lasts: frame.hold || unfrozenBlast });
      if (frame.hold && this.latest && (blast.kind === "ship" || blast.kind === "fortress")) {
        this.wreck = { ...this.latest, [blast.kind]: undefined, missiles: [], thrusting: false, symbol: view.symbol };
      }
      if (frame.hold && this.latest && blast.kind === "stop") this.wreck = { ...this.latest, thrusting: false };
    }
    this.latest = view;
  }

  draw({ from, to, alpha }: Moment, now: number): void {
    this.explosions = this.explosions.filter((e) => now < e.began + e.lasts);
    const frozen = this.explosions.length > 0 ? this.wreck : undefined;
    const view = frozen ?? (from.view as View);
    const next = frozen ?? (to.view as View);
    if (!this.easel.isDue(view, next, alpha, this.explosions.length > 0 && now)) return;
    this.clear();

    const { g, scene } = this;
    g.strokeStyle = green;
    for (const corners of scene.hexagons ?? []) {
      g.stroke(new Path2D(`M${corners.map(({ x, y }) => `${x} ${y}`).join("L")}Z`));
    }
    if (view.gate) this.gate(view.gate);
    if (view.symbol) {
      g.fillStyle = yellow;
      g.font = "bold 18px ui-monospace, Menlo, Consolas, monospace";
      g.textBaseline = "top";
      const symbol = view.symbol === "Bonus" ? say("fortress.bonus") : view.symbol;
      g.fillText(symbol, scene.width / 2 + symbolOffset.x, scene.height / 2 + symbolOffset.y);
    }
    if (view.fortress) this.body(fortress, view.fortress);
    if (view.mine) this.body(mine, between(view.mine, next.mine, alpha));
    for (const shot of view.shells ?? []) this.body(shell, coast(shot, alpha));
    for (const shot of view.missiles ?? []) this.body(missile, coast(shot, alpha));
    if (view.ship) this.ship(between(view.ship, next.ship, alpha), view.thrusting ?? false, now);
    for (const e of this.explosions) if (e.kind !== "damage") this.rings(e, (now - e.began) / e.lasts);
  }

  private clear(): void {
    const { g, scene } = this;
    g.fillStyle = "#000";
    g.fillRect(0, 0, scene.width, scene.height);
    g.lineWidth = 1.3 * scene.scale;
    g.lineCap = g.lineJoin = "round";
  }

  private body({ colour, path }: Outline, { pos, angle }: Body): void {
    const { g, scene } = this;
    g.save();
    g.translate(pos.x, pos.y);
    g.rotate((angle * Math.PI) / 180);
    g.scale(scene.scale, scene.scale);
    g.lineWidth = 1.5;
    g.strokeStyle = colour;
    g.stroke(path);
    g.restore();
  }

  /** A line across the track, with an arrow for the way through it, which is clockwise. */
  private gate([inner, outer]: Vec[]): void {
    if (!inner || !outer) return;
    const { g } = this;
    const across = along(outer, inner, -1);
    g.save();
    g.strokeStyle = white;
    g.setLineDash([4, 5]);
    g.stroke(new Path2D(`M${inner.x} ${inner.y}L${outer.x} ${outer.y}`));
    g.restore();
    const angle = (Math.atan2(across.y, across.x) * 180) / Math.PI + 90;
    this.body(arrow, { pos: along(inner, across, 0.5), vel: { x: 0, y: 0 }, angle });
  }

  private ship(body: Body, thrusting: boolean, now: number): void {
    const hit = this.explosions.find((e) => e.kind === "damage");
    const shake = hit ? 25 * Math.sin((now - hit.began) / 18) * (1 - (now - hit.began) / hit.lasts) : 0;
    const shaken = { ...body, angle: body.angle + shake };
    this.body(ship, shaken);
    if (thrusting) this.body(flame, shaken);
  }

  private rings({ kind, pos }: Explosion, progress: number): void {
    const { g } = this;
    const size = (kind === "mine" || kind === "stop" ? 26 : 70) * this.scene.scale;
    g.strokeStyle = ringColours[kind] ?? cyan;
    g.globalAlpha = 1 - progress ** 2;
    for (const share of [1, 0.7, 0.4]) {
      g.beginPath();
      g.arc(pos.x, pos.y, share * size * Math.sqrt(progress), 0, 2 * Math.PI);
      g.stroke();
    }
    g.globalAlpha = 1;
  }
}

const along = (p: Vec, d: Vec, k: number): Vec => ({ x: p.x + k * d.x, y: p.y + k * d.y });

/** Moves a body on at its own velocity, which for a shot is exact. */
function coast(body: Body, alpha: number): Body {
  return { ...body, pos: along(body.pos, body.vel, alpha) };
}

function between(from: Body, to: Body | undefined, alpha: number): Body {
  const step = to && along(to.pos, from.pos, -1);
  if (!to || !step || Math.hypot(step.x, step.y) > jump) return coast(from, alpha);
  return { ...from, pos: along(from.pos, step, alpha), angle: from.angle + alpha * turn(from.angle, to.angle) };
}
