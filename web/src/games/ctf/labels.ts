// What floats over each troop's head: its badge, its health, its name and anything that it calls out.

import { Box2, Vector2 } from "three";
import { clamp } from "../../maths";
import type { Viewport } from "../../space/viewport";
import { drawBadge, drawFlag, freshPen, type Pen } from "./badges";
import { type Figure, flagOf, type Knowledge, recent } from "./knowledge";
import type { Land } from "./land";
import { flagHeight } from "./things";
import { stature } from "./troops";
import { colours, type Scene, viewOf } from "./types";
import { cry } from "./words";

const cryLasts = 1500; // ms
const crowd = 40; // troops, beyond which labels shrink

interface Spot {
  figure: Figure;
  foot: Vector2;
  head: Vector2;
}

export interface Labelling {
  chosen?: string;
  pointed?: string;
  names: boolean;
  /** What the chosen troop is called, if not by its name. */
  alias?: string;
}

export class Labels {
  private spots: Spot[] = [];
  /** The size of their letters. */
  private em = 12;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly viewport: Viewport,
    private readonly land: Land,
    private readonly scene: Scene,
  ) {}

  /** Finds the troop at a point on the canvas, by its body or its badge. The living come first. */
  pick(point: Vector2): Figure | undefined {
    const gap = ({ figure, foot, head }: Spot) => {
      const top = figure.health > 0 ? new Vector2(head.x, head.y - 2 * this.em) : foot;
      const miss = new Box2().setFromPoints([foot, top]).distanceToPoint(point);
      const near = miss < Math.max(this.em, foot.distanceTo(head) / 3);
      const middle = foot.clone().lerp(top, 0.5);
      return near ? middle.distanceTo(point) + (figure.health > 0 ? 0 : 1000) : Number.POSITIVE_INFINITY;
    };
    return this.spots.filter((spot) => Number.isFinite(gap(spot))).sort((a, b) => gap(a) - gap(b))[0]?.figure;
  }

  show(known: Knowledge, boost: number, { chosen, pointed, names, alias }: Labelling): void {
    const { viewport, land } = this;
    const pen = freshPen(this.canvas);
    this.spots = [];
    if (viewport.stereo !== "off") return; // flat labels would spoil the depth
    for (const figure of known.figures) {
      const foot = viewport.project(land.at(figure));
      const head = viewport.project(land.at(figure, stature * boost * (1 - 0.7 * figure.fallen)));
      if (foot && head) this.spots.push({ figure, foot, head: head.setY(Math.min(head.y, foot.y - 7)) });
    }
    const crowded = known.figures.length > crowd;
    const em = clamp(viewport.size.x / 105, 10.5, 30);
    this.em = em;
    pen.font = `600 ${em}px ${getComputedStyle(this.canvas).fontFamily}`;
    [pen.textAlign, pen.textBaseline] = ["center", "middle"];

    const stands = ({ figure: { id } }: Spot) => (id === chosen ? 2 : Number(id === pointed));
    const order = this.spots.toSorted((a, b) => stands(a) - stands(b) || a.foot.y - b.foot.y);
    const taken: Box2[] = [];
    for (const spot of order) {
      const radius = em * (stands(spot) ? 0.8 : crowded ? 0.42 : 0.6);
      if (spot.figure.health > 0) taken.push(this.drawVitals(pen, spot, radius, !crowded || stands(spot) > 0));
    }

    // From afar the flag itself is lost among the badges.
    const flag = flagOf(known);
    const [foot, top] = flag ? [0, flagHeight * boost].map((above) => viewport.project(land.at(flag, above))) : [];
    if (foot && top && foot.y - top.y < 5 * em) {
      drawFlag(pen, top.x, top.y - 1.2 * em, 1.1 * em);
      taken.push(new Box2(new Vector2(top.x - em, top.y - 2.8 * em), new Vector2(top.x + 1.6 * em, top.y)));
    }

    // Words give way to badges and to each other, except for those of a troop that is singled out.
    const cries = this.criesOf(known);
    for (const spot of order.toReversed()) {
      const { figure, head } = spot;
      const called = cries.get(figure.id);
      const text =
        called ??
        (figure.id === chosen && alias ? alias : figure.name + (figure.health > 0 ? this.heapedOn(spot) : ""));
      if (!stands(spot) && !(figure.health > 0 && (called || (names && !crowded)))) continue;
      const middle = new Vector2(head.x, head.y - em * (stands(spot) ? 3.4 : 2.8));
      const area = new Box2().setFromCenterAndSize(
        middle,
        new Vector2(pen.measureText(text).width + 0.7 * em, 1.35 * em),
      );
      if (!stands(spot) && taken.some((other) => other.intersectsBox(area))) continue;
      taken.push(area);
      pen.fillStyle = called ? "white" : figure.id === chosen ? colours.flag : `${colours.ink}b8`;
      pen.beginPath();
      pen.roundRect(area.min.x, area.min.y, area.max.x - area.min.x, area.max.y - area.min.y, 0.35 * em);
      pen.fill();
      pen.fillStyle = called || figure.id === chosen ? colours.ink : "white";
      pen.fillText(text, middle.x, middle.y + 0.05 * em);
    }
  }

  /** Troops do not block each other, so several often stand in one place. */
  private heapedOn({ figure: { x, z, team, id } }: Spot): string {
    const beside = (other: Figure) =>
      other.team === team && other.health > 0 && Math.hypot(other.x - x, other.z - z) < 2.5;
    const others = this.spots.filter(({ figure }) => figure.id !== id && beside(figure)).length;
    return others > 0 ? ` +${others}` : "";
  }

  /** Returns the room that the badge takes. */
  private drawVitals(pen: Pen, { figure, head }: Spot, radius: number, evenIfWell: boolean): Box2 {
    const [long, high] = [3.4 * radius, 0.5 * radius];
    const top = head.y - high - 2;
    if (evenIfWell || figure.health < 1) {
      pen.fillStyle = colours.ink;
      pen.fillRect(head.x - long / 2 - 1, top - 1, long + 2, high + 2);
      pen.fillStyle = figure.health > 0.5 ? "#b6ffd2" : figure.health > 0.25 ? colours.flag : "#ff6b5e";
      pen.fillRect(head.x - long / 2, top, long * figure.health, high);
    }
    const middle = new Vector2(head.x, top - 1.4 * radius);
    drawBadge(pen, figure, middle.x, middle.y, radius);
    return new Box2().setFromCenterAndSize(middle, new Vector2(2 * radius, 1.6 * radius));
  }

  private criesOf({ moment }: Knowledge): Map<string, string> {
    const messages = [...recent(moment, cryLasts, this.scene)].flatMap((frame) => viewOf(frame).messages);
    return new Map(messages.reverse().flatMap(({ from, call }) => (call ? [[from, cry(call)]] : [])));
  }
}
