// A vehicle's shell is one skin over sections, so that it can be crushed.

import { BufferGeometry, Color, CylinderGeometry, Float32BufferAttribute, MathUtils, Triangle, Vector3 } from "three";
import { scatter, type Triple } from "../../../space/shapes";
import { accentOf, colourOf } from "../colours";
import type { Look } from "../types";
import { type Lamp, lamps } from "./effects";
import { type Colour, inkOn, type Kit, lightness, tone } from "./kit";

type Span = [from: number, to: number];

interface Shell {
  /** The outline from the side, back to front. */
  top: Array<[x: number, y: number]>;
  half: number;
  sill: number;
  /** The heights of the band that an accent paints, of the bottom of the windows, and of their top. */
  stripe: Span;
  belt: number;
  eaves: number;
  /** How much narrower the roof is. */
  lean: number;
  windows: Span[];
  screens: Span[];
  seams: number[];
  axles: number[];
  wheel: number;
}

const [trim, glazing, steel] = ["#1b1d21", "#18222b", "#b9bec4"];
const sides = [1, -1];

function skin(kit: Kit, shell: Shell, colour: Colour, accent?: Colour): void {
  const { top, half, sill, stripe, belt, eaves, lean, windows, screens, axles, wheel } = shell;
  const [back = 0, front = 0] = [top[0]?.[0], top.at(-1)?.[0]];
  const [roof, arch] = [Math.max(...top.map(([, y]) => y)), wheel + 0.07];
  const seams = shell.seams.map((x): Span => [x, x + 0.015]);
  const stations = [
    ...top.map(([x]) => x),
    ...[...windows, ...screens, ...seams].flat(),
    ...axles.flatMap((x) => [-1.02, -0.98, -0.8, -0.45, 0, 0.45, 0.8, 0.98, 1.02].map((share) => x + share * arch)),
    ...Array.from({ length: 15 }, (_, i) => back + ((front - back) * i) / 15),
  ];
  const xs = [...new Set(stations)].filter((x) => x >= back && x <= front).sort((a, b) => a - b);

  const section = (x: number): Triple[] => {
    const next = Math.max(
      top.findIndex(([at]) => at >= x),
      1,
    );
    const [[x0, y0], [x1, y1]] = [top[next - 1] as Span, top[next] as Span];
    const y = MathUtils.mapLinear(x, x0, x1, y0, y1);
    const over = axles.map((axle) => (Math.abs(x - axle) < arch ? wheel + Math.sqrt(arch ** 2 - (x - axle) ** 2) : 0));
    const low = Math.max(sill, ...over);
    const w = half * (1 - 0.13 * Math.max(1 - Math.min(x - back, front - x) / 0.4, 0) ** 2);
    const waist = Math.min(belt, y - 0.04);
    const level = (height: number) => MathUtils.clamp(height, low + 0.002, waist - 0.03);
    const tapered = (height: number) => w * (0.95 - (lean * Math.max(height - belt, 0)) / (roof - belt));
    const [lintel, edge] = [MathUtils.clamp(y - 0.075, waist + 0.002, eaves), y - 0.03];
    const right: Span[] = [
      [0.96 * w, low],
      [0.99 * w, level(sill + 0.1)],
      [w, level(stripe[0])],
      [w, level(stripe[1])],
      [0.95 * w, waist],
      [tapered(lintel) - 0.004, lintel],
      [tapered(edge) - 0.02, edge],
      [tapered(y) - 0.1, y],
      [0.4 * w, y + 0.02],
    ];
    return [...right, ...right.map(([z, h]): Span => [-z, h]).reverse()].map(([z, h]) => [x, h, z]);
  };
  const rings = xs.map(section);
  const round = rings[0]?.length ?? 0;
  const whole = new BufferGeometry().setAttribute("position", new Float32BufferAttribute(rings.flat(2), 3));
  const quad = (i: number, j: number) => [0, round, round + 1, 0, round + 1, 1].map((n) => i * round + j + n);
  const bands = Array.from({ length: round - 1 }, (_, j) => j);
  whole.setAttribute("uv", new Float32BufferAttribute(new Float32Array(2 * rings.length * round), 2));
  whole.setIndex(xs.slice(1).flatMap((_, i) => bands.flatMap((j) => quad(i, j)))).computeVertexNormals();

  const faces = new Map<Colour, number[]>();
  const seamColour = tone(colour, 0.25);
  for (const [i, x] of xs.slice(0, -1).entries()) {
    const within = (spans: Span[]) => spans.some(([from, to]) => x >= from && x < to);
    for (const j of bands) {
      const band = Math.min(j, round - 2 - j);
      let paint = band === 0 ? trim : band < 4 && within(seams) ? seamColour : band === 2 ? (accent ?? colour) : colour;
      if ((band === 4 && within(windows)) || (band > 6 && within(screens))) paint = glazing;
      if (!faces.get(paint)?.push(...quad(i, j))) faces.set(paint, quad(i, j));
    }
  }
  for (const [paint, index] of faces) {
    kit.add(whole.setIndex(index).toNonIndexed(), paint, undefined, paint === glazing ? "glass" : "gloss");
  }
  for (const ring of [rings[0] ?? [], rings.at(-1)?.toReversed() ?? []]) {
    const fan = ring.slice(2).flatMap((point, i) => [ring[0], ring[i + 1], point].flat()) as number[];
    const end = new BufferGeometry().setAttribute("position", new Float32BufferAttribute(fan, 3));
    end
      .setAttribute("uv", new Float32BufferAttribute(new Float32Array((2 * fan.length) / 3), 2))
      .computeVertexNormals();
    kit.add(end, colour, undefined, "gloss");
  }
  kit.box([front - back - 0.3, 2 * wheel + 0.08 - sill, 1.1 * half], "#0c0d0f", [(front + back) / 2, sill - 0.02, 0]);
  wheels(kit, axles, half - 0.02, wheel);
}

function wheels(kit: Kit, axles: number[], half: number, r: number): void {
  const disc = (radius: number, thick: number, n = 16) =>
    new CylinderGeometry(radius, radius, thick, n).rotateX(Math.PI / 2);
  for (const x of axles) {
    for (const side of sides) {
      const z = side * (half - 0.36 * r);
      kit.add(disc(r, 0.72 * r), "#17181a", [x, r, z]);
      kit.add(disc(0.66 * r, 0.74 * r), steel, [x, r, z], "gloss");
      for (let i = 0; i < 5; i++) {
        const angle = 0.4 * Math.PI * i;
        kit.add(disc(0.16 * r, 0.76 * r, 3), trim, [x + 0.42 * r * Math.cos(angle), r + 0.42 * r * Math.sin(angle), z]);
      }
    }
  }
}

/** Lamps, grille, bumpers and number plates. */
function fittings(kit: Kit, end: number, half: number, bumper: number, lamp: number): void {
  for (const way of sides) {
    kit.rounded([0.2, 0.2, 1.82 * half], 0.06, trim, [way * (end - 0.06), bumper, 0]);
    kit.box([0.02, 0.11, 0.5], way > 0 ? "#f2f2ee" : "#f0cb3a", [way * (end + 0.04), bumper + 0.06, 0]);
  }
  kit.box([0.06, 0.15, 0.85 * half], trim, [end - 0.02, lamp - 0.03, 0]);
  kit.box([0.07, 0.02, 0.85 * half], steel, [end - 0.02, lamp + 0.04, 0], "gloss");
  for (const side of sides) {
    kit.rounded([0.22, 0.13, 0.4 * half], 0.04, "#eef4f8", [end - 0.09, lamp, side * 0.69 * half], "glass");
    kit.rounded([0.2, 0.14, 0.4 * half], 0.04, "#b3130e", [0.08 - end, lamp + 0.12, side * 0.69 * half], "gloss");
  }
}

const mirrors = (kit: Kit, [x, y, z]: Triple, tall: number, colour: Colour) => {
  for (const side of sides) kit.rounded([0.09, tall, 0.19], 0.035, colour, [x, y, side * z], "gloss");
};

/** One with an accent has a bar of lamps on its roof, which are amber if it is yellow and otherwise blue. */
function warningLamps(kit: Kit, look: Look, [x, y]: Span, [end, height, half]: Triple): void {
  const list: Lamp[] = [];
  const { h, s } = new Color(colourOf(look)).getHSL({ h: 0, s: 0, l: 0 });
  const colour = s > 0.5 && h > 0.04 && h < 0.2 ? "#ffa514" : "#2a6bff";
  if (accentOf(look)) kit.box([0.24, 0.07, 1.15], trim, [x, y, 0]);
  for (const [i, side] of accentOf(look) ? sides.entries() : []) {
    kit.rounded([0.24, 0.1, 0.48], 0.04, colour, [x, y + 0.06, side * 0.32], "gloss");
    list.push({ at: [x, y + 0.2, side * 0.36], colour, size: 1.3, during: "lights", beat: i ? 1 : 0 });
  }
  for (const way of sides) {
    for (const side of sides) {
      list.push({
        at: [way * (end + 0.08), height, side * 0.8 * half],
        colour: "#ffa514",
        size: 0.45,
        during: "lights",
        beat: 0,
      });
    }
  }
  kit.move = () => lamps(list);
}

function livery(kit: Kit, look: Look, w: number, h: number, [x, y, z]: Triple, under: Colour): void {
  const accent = accentOf(look) ?? under;
  const ink = Math.abs(lightness(accent) - lightness(under)) > 0.3 ? accent : inkOn(under);
  for (const side of sides) kit.write(look.text, w, h, ink, [x, y, side * (z + 0.012)], side);
}

/** Pushes in each dented side, and scuffs and creases what it moves. */
function crush(kit: Kit, dents: string[] = [], [l, w]: Triple): void {
  const [point, face, normal] = [new Vector3(), new Triangle(), new Vector3()];
  const ramp = MathUtils.smoothstep;
  for (const solid of dents.length > 0 ? kit.solids : []) {
    const [points, colours] = [solid.getAttribute("position"), solid.getAttribute("color")];
    const creased = new Set<number>();
    for (let i = 0; i < points.count; i++) {
      const { x, y, z } = point.fromBufferAttribute(points, i);
      const rough = scatter(Math.round(6 * x) + 50 * Math.round(7 * y), Math.round(5 * z));
      let harm = 0;
      for (const dent of dents) {
        const way = dent === "front" || dent === "right" ? 1 : -1;
        const lengthwise = dent === "front" || dent === "back";
        const share = lengthwise
          ? ramp(way * x, l / 2 - 1.05, l / 2 - 0.1)
          : ramp(way * z, 0.05 * w, 0.5 * w) * (1 - ramp(Math.abs(x - 0.1), 0.3, 1.15)) * (1 - 0.6 * ramp(y, 0.9, 1.4));
        if (lengthwise) {
          point.x -= way * share * (0.3 + 0.16 * rough + (0.25 * z) / w);
          point.y += ramp(y, 0.62, 0.8) * (0.26 * Math.sin(Math.PI * share) + 0.1 * share * (rough - 0.5));
        } else point.z -= way * share * (0.26 + 0.17 * rough);
        harm = Math.max(harm, share);
      }
      if (harm < 0.02) continue;
      points.setXYZ(i, point.x, point.y, point.z);
      const kept = 1 - 0.8 * harm * rough ** 2;
      const scuffed = (level: number) => level * kept + 0.05 * (1 - kept);
      colours.setXYZ(i, scuffed(colours.getX(i)), scuffed(colours.getY(i)), scuffed(colours.getZ(i)));
      creased.add(i - (i % 3));
    }
    for (const i of creased) {
      face.setFromAttributeAndIndices(points, i, i + 1, i + 2).getNormal(normal);
      for (let n = 0; n < 3 && normal.lengthSq() > 0; n++)
        solid.getAttribute("normal").setXYZ(i + n, normal.x, normal.y, normal.z);
    }
  }
}

function roadworthy(kit: Kit, look: Look, made: Triple): void {
  crush(kit, look.dents, made);
  kit.shade(1.3 * made[0], 1.5 * made[1]);
  kit.stretch(look.size, made);
}

export function car(kit: Kit, look: Look): void {
  const colour = colourOf(look);
  // biome-ignore format: a table
  skin(kit, {
    top: [[-2.2, 0.86], [-2.12, 0.99], [-1.6, 1.03], [-1.25, 1.27], [-0.92, 1.4], [-0.4, 1.44], [0.28, 1.41], [0.62, 1.24], [1.08, 0.98], [1.7, 0.9], [2.08, 0.8], [2.2, 0.68]],
    half: 0.9, sill: 0.2, stripe: [0.68, 0.84], belt: 0.95, eaves: 1.36, lean: 0.19,
    windows: [[-1.3, -0.3], [-0.2, 0.95]], screens: [[-1.56, -0.95], [0.3, 1.06]],
    seams: [-0.98, -0.26, 0.9], axles: [-1.35, 1.36], wheel: 0.32,
  }, colour, accentOf(look));
  fittings(kit, 2.2, 0.9, 0.24, 0.57);
  mirrors(kit, [0.78, 0.95, 0.95], 0.12, colour);
  for (const x of [-0.82, -0.08]) for (const side of sides) kit.box([0.17, 0.03, 0.04], trim, [x, 0.85, side * 0.885]);
  livery(kit, look, 1.6, 0.3, [0, 0.5, 0.9], colour);
  kit.write(look.text, 0.7, 0.16, accentOf(look) ?? inkOn(colour), [-2.21, 0.72, 0], 2);
  warningLamps(kit, look, [-0.25, 1.45], [2.2, 0.7, 0.9]);
  roadworthy(kit, look, [4.4, 1.8, 1.45]);
}

export function van(kit: Kit, look: Look): void {
  const colour = colourOf(look);
  // biome-ignore format: a table
  skin(kit, {
    top: [[-2.8, 2.38], [-2.7, 2.46], [0.6, 2.48], [1.05, 2.36], [1.35, 2.08], [2.05, 1.36], [2.62, 1.14], [2.8, 0.92]],
    half: 1.05, sill: 0.28, stripe: [0.86, 1.16], belt: 1.34, eaves: 2, lean: 0.04,
    windows: [[0.72, 1.9]], screens: [[1.35, 2.02]], seams: [-0.6, 0.6], axles: [-1.65, 1.85], wheel: 0.37,
  }, colour, accentOf(look));
  fittings(kit, 2.8, 1.05, 0.32, 0.76);
  mirrors(kit, [1.75, 1.38, 1.12], 0.28, trim);
  for (const side of sides) kit.sheet(0.62, 0.5, glazing, [-2.805, 1.8, side * 0.38], 2, "glass");
  kit.sheet(0.02, 1.8, trim, [-2.805, 1.4, 0], 2);
  livery(kit, look, 2.9, 0.46, [-1.05, 1.78, 1], colour);
  kit.write(look.text, 1.5, 0.24, accentOf(look) ?? inkOn(colour), [-2.812, 1.28, 0], 2);
  warningLamps(kit, look, [0.55, 2.48], [2.8, 0.9, 1.05]);
  roadworthy(kit, look, [5.6, 2.1, 2.5]);
}

export function truck(kit: Kit, look: Look): void {
  const [colour, accent] = [colourOf(look), accentOf(look)];
  // biome-ignore format: a table
  skin(kit, {
    top: [[1.55, 2.85], [1.7, 2.95], [3.2, 2.95], [3.46, 2.72], [3.7, 1.8], [3.75, 1.55]],
    half: 1.2, sill: 0.42, stripe: [1.25, 1.5], belt: 1.8, eaves: 2.6, lean: 0.04,
    windows: [[1.85, 2.4], [2.52, 3.58]], screens: [[3.46, 3.7]], seams: [2.45], axles: [2.55], wheel: 0.5,
  }, colour, accent);
  wheels(kit, [-2.45, -1.35], 1.18, 0.5);
  kit.box([5.4, 0.6, 1.5], trim, [-1, 0.5, 0]);
  kit.rounded([5.2, 2.1, 2.4], 0.07, colour, [-1.15, 1.08, 0], "gloss");
  kit.rounded([1.9, 0.65, 2.36], 0.05, colour, [0.4, 0.45, 0], "gloss");
  kit.box([0.05, 0.5, 1.4], trim, [3.74, 1, 0]);
  if (accent) {
    kit.box([5.22, 0.25, 2.42], accent, [-1.15, 1.25, 0], "gloss");
    for (let slat = 0; slat < 7; slat++) {
      for (const x of [-2.8, -1.15, 0.5]) kit.box([1.45, 0.105, 2.43], steel, [x, 1.6 + 0.12 * slat, 0]);
      kit.box([0.04, 0.105, 1.7], steel, [-3.75, 1.6 + 0.12 * slat, 0]);
    }
  }
  fittings(kit, 3.75, 1.2, 0.45, 0.78);
  mirrors(kit, [3.4, 1.95, 1.32], 0.45, trim);
  livery(kit, look, 4.2, accent ? 0.55 : 0.9, [-1.15, accent ? 2.8 : 2.2, 1.2], colour);
  warningLamps(kit, look, [2.8, 2.96], [3.75, 0.9, 1.2]);
  roadworthy(kit, look, [7.5, 2.4, 3.2]);
}

export function forklift(kit: Kit, look: Look): void {
  const colour = colourOf(look);
  kit.rounded([1.9, 0.6, 1.1], 0.1, colour, [-0.6, 0.2, 0], "gloss");
  kit.rounded([0.6, 0.8, 1.14], 0.16, accentOf(look) ?? "#33373d", [-1.3, 0.3, 0], "gloss");
  kit.rounded([0.5, 0.14, 0.5], 0.05, trim, [-0.6, 0.8, 0]);
  kit.rounded([0.12, 0.55, 0.5], 0.05, trim, [-0.88, 0.85, 0]);
  kit.rod([0.15, 0.8, 0], [-0.08, 1.28, 0], 0.03, trim);
  kit.post(0.16, 0.16, 0.03, trim, [-0.08, 1.28, 0]);
  kit.box([1.15, 0.05, 1], trim, [-0.5, 2, 0]);
  kit.post(0.06, 0.05, 0.12, "#ffa514", [-0.9, 2.05, 0], "gloss");
  for (const side of sides) {
    kit.rod([0.25, 0.7, side * 0.48], [0.02, 2.02, side * 0.46], 0.035, trim);
    kit.rod([-1.05, 0.9, side * 0.48], [-1.02, 2.02, side * 0.46], 0.035, trim);
    kit.box([0.12, 2, 0.09], "#2b2e33", [0.45, 0.1, side * 0.32]);
    kit.box([1.05, 0.04, 0.11], "#5a5f66", [1.07, 0.08, side * 0.28]);
  }
  for (const y of [0.12, 0.6, 1.95]) kit.box([0.08, 0.12, 0.85], "#2b2e33", [0.53, y, 0]);
  wheels(kit, [-1.1, 0.05], 0.6, 0.27);
  livery(kit, look, 0.55, 0.2, [-0.52, 0.55, 0.55], colour);
  kit.move = () => lamps([{ at: [-0.9, 2.2, 0], colour: "#ffa514", size: 1, during: "lights", beat: 0 }]);
  roadworthy(kit, look, [3.2, 1.2, 2.1]);
}
