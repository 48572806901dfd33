// The built-in models, under the names that games/scenario/models.go gives them.

import {
  CircleGeometry,
  CylinderGeometry,
  Group,
  Mesh,
  Shape,
  ShapeGeometry,
  TetrahedronGeometry,
  Vector2,
} from "three";
import { ease } from "../../../space/rig";
import { scatter, type Triple } from "../../../space/shapes";
import { accentOf, colourOf } from "../colours";
import type { Look } from "../types";
import { fire, lamps, smoke } from "./effects";
import { inkOn, Kit, type Model, tone } from "./kit";
import { building, bush, masonry, tree } from "./landmarks";
import { person } from "./people";
import { car, forklift, truck, van } from "./vehicles";

type Builder = (kit: Kit, look: Look) => void;

const [dark, metal, timber, white] = ["#1e2024", "#8b9299", "#a98556", "#f4f4f0"];
const sides = [1, -1];

/** For a model that is made at one size, and stretched to any other. */
const at =
  (made: Triple, build: (kit: Kit, colour: string, accent: string | undefined, look: Look) => void): Builder =>
  (kit, look) => {
    build(kit, colourOf(look), accentOf(look), look);
    kit.stretch(look.size, made);
  };

/** Places so many things evenly along a length, with one at each end. */
const spaced = (length: number, apart: number) => {
  const gaps = Math.max(Math.round(length / apart), 1);
  return Array.from({ length: gaps + 1 }, (_, i) => (i / gaps - 0.5) * length);
};

function pallet(kit: Kit, [l, w]: [number, number], [x, y]: [number, number]): void {
  kit.box([l, 0.03, w], timber, [x, y + 0.1, 0]);
  for (const z of [-0.44, 0, 0.44]) kit.box([l, 0.1, 0.1 * w], tone(timber, 0.7), [x, y, z * w]);
}

const builders: Record<string, Builder | undefined> = {
  building,
  bush,
  car,
  forklift,
  person,
  tree,
  truck,
  van,

  barrel: at([0.6, 0.6, 0.9], (kit, colour, accent = white, { text }) => {
    kit.post(0.285, 0.285, 0.88, colour, undefined, "gloss");
    for (const y of [0, 0.28, 0.58, 0.87]) kit.post(0.3, 0.3, 0.03, tone(colour, 0.75), [0, y, 0], "gloss");
    kit.post(0.04, 0.04, 0.02, metal, [0.15, 0.9, 0]);
    kit.sheet(0.2, 0.2, accent, [0.29, 0.44, 0], 0);
    kit.write(text, 0.19, 0.1, inkOn(accent), [0.295, 0.44, 0], 0);
    kit.shade(0.9, 0.9);
  }),

  barrier: at([2, 0.4, 1], (kit, colour, accent = colour) => {
    for (let i = 0; i < 8; i++)
      for (const y of [0.35, 0.75]) kit.box([0.25, 0.22, 0.04], i % 2 ? accent : colour, [0.25 * i - 0.875, y, 0]);
    for (const side of sides) {
      kit.box([0.06, 1, 0.06], colour, [side * 0.9, 0, 0]);
      kit.box([0.16, 0.07, 0.4], dark, [side * 0.9, 0, 0]);
    }
  }),

  bench: at([0.6, 1.8, 0.85], (kit, colour) => {
    for (const x of [-0.12, 0.03, 0.18]) kit.box([0.13, 0.04, 1.8], colour, [x, 0.42, 0]);
    for (const y of [0.55, 0.72]) kit.box([0.04, 0.13, 1.8], colour, [-0.22, y, 0]);
    for (const side of sides) {
      kit.box([0.05, 0.85, 0.06], dark, [-0.26, 0, side * 0.7]);
      kit.box([0.05, 0.42, 0.06], dark, [0.2, 0, side * 0.7]);
    }
    kit.shade(0.8, 2.1);
  }),

  box(kit, look) {
    const [l, w, h] = look.size;
    kit.box([l, h, w], colourOf(look), undefined, "plaster");
    kit.write(
      look.text,
      0.9 * w,
      Math.min(0.6 * h, 0.5 * w),
      look.accent ?? inkOn(colourOf(look)),
      [l / 2 + 0.01, h / 2, 0],
      0,
    );
  },

  camera: at([0.5, 0.3, 4], (kit, colour) => {
    kit.post(0.07, 0.05, 3.75, metal);
    kit.rounded([0.5, 0.2, 0.2], 0.04, colour, [0.05, 3.75, 0], "gloss");
    kit.box([0.56, 0.02, 0.26], colour, [0.09, 3.96, 0]);
    kit.ball([0.03, 0.07, 0.07], dark, [0.3, 3.85, 0], "glass");
  }),

  cone: at([0.4, 0.4, 0.7], (kit, colour, accent = white) => {
    kit.box([0.4, 0.04, 0.4], dark);
    kit.post(0.15, 0.028, 0.66, colour, [0, 0.04, 0]);
    kit.post(0.106, 0.071, 0.19, accent, [0, 0.31, 0]);
    kit.shade(0.65, 0.65);
  }),

  crate: at([1.2, 1, 1.1], (kit, colour, accent, { text }) => {
    pallet(kit, [1.2, 1], [0, 0]);
    for (let i = 0; i < 5; i++)
      kit.box([1.14, 0.18, 0.94], tone(colour, 0.85 + 0.25 * scatter(i, 1)), [0, 0.14 + 0.192 * i, 0], "plaster");
    for (const x of sides)
      for (const z of sides) kit.box([0.1, 0.97, 0.1], tone(colour, 0.65), [x * 0.55, 0.13, z * 0.45]);
    kit.write(text, 0.7, 0.25, accent ?? dark, [0.58, 0.62, 0], 0);
    kit.shade(1.7, 1.5);
  }),

  cylinder: at([1, 1, 1], (kit, colour) => kit.add(new CylinderGeometry(0.5, 0.5, 1, 24), colour, [0, 0.5, 0])),

  debris(kit, look) {
    const [l, w, h] = look.size;
    for (let i = 0; i < 150; i++) {
      const [angle, far, large] = [7 * scatter(i, 1), 0.5 * scatter(i, 2) ** 0.7, i % 15 === 0];
      const size = large ? 0.1 + 0.12 * scatter(i, 3) : 0.02 + 0.045 * scatter(i, 3);
      const shard = new TetrahedronGeometry(size)
        .rotateX(i)
        .scale(1.3, Math.min(h / size, 0.35), 0.8)
        .rotateY(i);
      const colour = large || i % 7 === 0 ? (accentOf(look) ?? dark) : i % 11 ? colourOf(look) : "#e8861a";
      kit.add(shard, colour, [l * far * Math.cos(angle), 0.012, w * far * Math.sin(angle)], "glass");
    }
  },

  desk: at([0.8, 1.6, 0.75], (kit, colour, accent = "#555c66") => {
    kit.box([0.8, 0.04, 1.6], colour, [0, 0.71, 0]);
    kit.box([0.7, 0.45, 0.42], accent, [0, 0.26, 0.52]);
    for (const x of sides) for (const z of sides) kit.box([0.05, 0.71, 0.05], accent, [x * 0.35, 0, z * 0.75]);
    kit.shade(1, 1.9);
  }),

  door(kit, look) {
    const [[l, w, h], colour] = [look.size, colourOf(look)];
    for (const side of sides) kit.box([l + 0.2, h, 0.07], metal, [0, 0, (side * w) / 2]);
    kit.box([l + 0.2, 0.07, w + 0.07], metal, [0, h - 0.03, 0]);
    const leaf = new Kit();
    leaf.box([0.06, h - 0.04, w - 0.06], colour, [0, 0, w / 2], "gloss");
    leaf.box([0.16, 0.05, 0.7 * w], accentOf(look) ?? metal, [0, 0.47 * h, 0.55 * w], "gloss");
    leaf.box([0.07, 0.22 * h, 0.2 * w], "#26343f", [0, 0.58 * h, 0.7 * w], "glass");
    for (const side of sides)
      leaf.write(look.text, 0.8 * w, 0.09 * h, inkOn(colour), [side * 0.04, 0.88 * h, w / 2], 1 - side);
    const { pieces } = leaf.done();
    kit.move = () => {
      const hinge = new Group().add(...meshesOf(pieces)).translateZ(-w / 2);
      let fresh = true;
      return {
        object: new Group().add(hinge),
        update({ animation, step }) {
          const swing = ((animation === "open" ? 1.5 : 0) - hinge.rotation.y) * (fresh ? 1 : ease(step, 5));
          [hinge.rotation.y, fresh] = [hinge.rotation.y + swing, false];
          return Math.abs(swing) > 0.001;
        },
      };
    };
  },

  extinguisher: at([0.2, 0.2, 0.6], (kit, colour, accent = white) => {
    kit.post(0.085, 0.085, 0.42, colour, undefined, "gloss");
    kit.ball([0.085, 0.08, 0.085], colour, [0, 0.42, 0], "gloss");
    kit.post(0.087, 0.087, 0.13, accent, [0, 0.2, 0]);
    kit.post(0.02, 0.02, 0.08, metal, [0, 0.49, 0]);
    kit.box([0.14, 0.025, 0.03], dark, [-0.03, 0.57, 0]);
    kit.rod([0.02, 0.54, 0], [0.11, 0.2, 0.02], 0.013, dark);
    kit.shade(0.32, 0.32);
  }),

  /** A low one is of rails, and a high one of bars. */
  fence(kit, look) {
    const [[l, w, h], high] = [look.size, look.size[2] > 1.5];
    const colour = look.colour ?? (high ? "#46564d" : colourOf(look));
    for (const x of spaced(l, 3)) kit.box([0.1, h, w], tone(colour, 0.8), [x, 0, 0]);
    for (const share of high ? [0.12, 0.85] : [0.25, 0.53, 0.8])
      kit.box([l, high ? 0.05 : 0.11, 0.4 * w], colour, [0, share * h, 0]);
    for (const x of high ? spaced(l, 0.25) : []) kit.box([0.03, h, 0.03], colour, [x, 0, 0]);
  },

  fire(kit, { size }) {
    kit.move = () => fire(size);
  },

  lamp(kit, look) {
    const [[l, , h], colour] = [look.size, colourOf(look)];
    kit.post(l / 2.2, l / 2.6, 0.16 * h, colour);
    kit.post(l / 3.2, l / 5, 0.95 * h, colour);
    kit.rod([0, 0.94 * h, 0], [0.18 * h, h - 0.08, 0], l / 6, colour);
    kit.rounded([0.75, 0.12, 0.3], 0.05, colour, [0.18 * h + 0.25, h - 0.12, 0]);
    kit.ball([0.3, 0.08, 0.13], white, [0.18 * h + 0.28, h - 0.13, 0], "lit");
    if (look.text) kit.sheet(0.2, 0.2, white, [l / 3, 1.7, 0], 0);
    kit.write(look.text, 0.18, 0.15, dark, [l / 3 + 0.005, 1.7, 0], 0);
    kit.flat(3.4 * h, 3.4 * h, "#ffd9a0", "pool", [0.3 * h, 0]);
    kit.shade(0.6, 0.6);
  },

  marker: at([0.25, 0.25, 0.25], (kit, colour, accent, { text = "!" }) => {
    const face = new Kit();
    face.box([0.008, 0.27, 0.22], colour);
    face.write(text, 0.18, 0.17, accent ?? inkOn(colour), [0.006, 0.14, 0], 0);
    for (const [material, solids] of face.parts) {
      for (const solid of solids)
        kit.keep(
          kit
            .keep(solid.rotateZ(0.4).translate(0.105, 0, 0), material)
            .clone()
            .rotateY(Math.PI),
          material,
        );
    }
    kit.shade(0.4, 0.4);
  }),

  panel: at([0.15, 0.5, 0.6], (kit, colour, accent = white, { text }) => {
    kit.rounded([0.15, 0.6, 0.5], 0.02, colour, [0, 0, 0], "gloss");
    kit.sheet(0.36, 0.2, accent, [0.078, 0.36, 0], 0);
    kit.write(text, 0.33, 0.15, inkOn(accent), [0.084, 0.36, 0], 0);
    kit.box([0.05, 0.1, 0.1], dark, [0.085, 0.09, 0]);
    kit.ball([0.025, 0.025, 0.025], "#a01510", [0.075, 0.53, 0], "gloss");
    kit.move = () => lamps([{ at: [0.25, 0.53, 0], colour: "#ff2a1a", size: 0.9, during: "lights", beat: 0 }]);
  }),

  shelf(kit, look) {
    const [[l, w, h], uprights] = [look.size, spaced(look.size[0] - 0.1, 2.6)];
    const bay = l / (uprights.length - 1);
    const levels = Math.max(Math.round(h / 1.3), 1);
    for (const x of uprights)
      for (const side of sides) kit.box([0.09, h, 0.08], colourOf(look), [x, 0, side * (w / 2 - 0.04)]);
    for (let level = 0; level < levels; level++) {
      const y = (level * h) / levels + 0.12;
      for (const side of sides) kit.box([l, 0.11, 0.05], accentOf(look) ?? metal, [0, y - 0.11, side * (w / 2 - 0.03)]);
      for (const [i, x] of uprights
        .slice(1)
        .flatMap((end) => [end - 0.73 * bay, end - 0.27 * bay])
        .entries()) {
        const draw = scatter(i, level);
        if (draw < 0.14) continue;
        const tall = ((0.4 + 0.35 * scatter(level, i + 9)) * h) / levels;
        pallet(kit, [0.42 * bay, 0.9 * w], [x, y]);
        kit.box(
          [0.39 * bay, tall, 0.84 * w],
          draw > 0.85 ? "#d5dde2" : tone("#b98f5a", 0.6 + 0.6 * draw),
          [x, y + 0.13, 0],
          "plaster",
        );
        kit.box([0.06, tall + 0.005, 0.85 * w], "#dcc9a0", [x, y + 0.13, 0]);
        kit.box([0.2, 0.14, 0.85 * w], white, [x + 0.11 * bay, y + 0.13 + tall / 2, 0]);
      }
    }
    kit.shade(1.15 * l, 1.7 * w);
  },

  /** One with an accent is a ringed disc, a red one with a short word is an octagon, and any other a board. */
  sign: at([0.1, 0.8, 2.6], (kit, colour, accent, { text = "" }) => {
    const { r, g } = tone(colour, 1);
    const edges = text.length > 4 ? 4 : accent ? 28 : r > 4 * g ? 8 : 4;
    const [wide, tall] = edges > 4 ? [1, 1] : [text.length > 4 ? 2 : 1.4, 1.1];
    const plate = (radius: number, thick: number) =>
      new CylinderGeometry(radius, radius, thick, edges, 1, false, Math.PI / edges)
        .rotateZ(Math.PI / 2)
        .scale(1, tall, wide);
    kit.post(0.035, 0.035, 2.5, metal, [-0.03, 0, 0]);
    kit.add(plate(0.42, 0.01), metal, [0.01, 2.2, 0]);
    kit.add(plate(0.42, 0.01), accent ?? white, [0.02, 2.2, 0]);
    kit.add(plate(accent ? 0.32 : 0.385, 0.01), colour, [0.03, 2.2, 0]);
    kit.write(
      text,
      accent ? 0.44 : edges > 4 ? 0.62 : 0.48 * wide,
      accent ? 0.36 : 0.28,
      inkOn(colour),
      [0.045, 2.2, 0],
      0,
    );
    kit.shade(0.3, 0.3);
  }),

  signal: at([0.3, 0.3, 3.4], (kit, colour) => {
    const aspects = Object.entries({ red: "#ff2a1a", amber: "#ffa514", green: "#19e07a" });
    kit.post(0.06, 0.06, 2.5, metal);
    kit.rounded([0.24, 0.95, 0.3], 0.04, colour, [0, 2.45, 0]);
    for (const [i, [, lens]] of aspects.entries())
      kit.add(new CircleGeometry(0.1, 12).rotateY(Math.PI / 2), tone(lens, 0.12), [0.125, 3.22 - 0.29 * i, 0], "gloss");
    kit.move = () =>
      lamps(aspects.map(([during, lens], i) => ({ at: [0.22, 3.22 - 0.29 * i, 0], colour: lens, size: 0.55, during })));
  }),

  smoke(kit, look) {
    kit.move = () => smoke(look.size, colourOf(look));
  },

  sphere: at([1, 1, 1], (kit, colour) => kit.ball([0.5, 0.5, 0.5], colour, [0, 0.5, 0], "gloss")),

  stain: at([1, 1, 1], (kit, colour, _, { size }) => {
    const edge = Array.from({ length: 48 }, (_, i) => {
      const angle = (i * Math.PI) / 24;
      return new Vector2(0.41 + 0.05 * Math.sin(3 * angle) + 0.04 * Math.sin(5 * angle + 1), 0).rotateAround(
        new Vector2(),
        angle,
      );
    });
    kit.add(new ShapeGeometry(new Shape(edge)).rotateX(-Math.PI / 2), colour, [0, 0.014 / size[2], 0]);
  }),

  tracks(kit, look) {
    const [l, w] = look.size;
    for (const side of sides) kit.flat(l, 0.16 * w, colourOf(look), "rubber", [0, side * 0.42 * w]);
  },

  triangle: at([0.3, 0.5, 0.45], (kit, colour) => {
    const corners: Triple[] = [
      [0, 0.05, -0.23],
      [0, 0.05, 0.23],
      [0, 0.44, 0],
    ];
    for (const [i, corner] of corners.entries()) kit.rod(corner, corners[(i + 1) % 3] as Triple, 0.028, colour);
    for (const side of sides) kit.rod([-0.15, 0.01, side * 0.2], [0.15, 0.01, side * 0.2], 0.012, metal);
    kit.shade(0.35, 0.7);
  }),

  wall(kit, look) {
    const [[l, w, h], colour] = [look.size, colourOf(look)];
    kit.box([l, h, w], colour, undefined, masonry(colour));
    kit.box([l + 0.04, 0.08, w + 0.08], tone(colour, 0.6), [0, h - 0.04, 0]);
    if (look.accent) kit.box([l + 0.02, Math.min(1.1, h / 3), w + 0.02], look.accent, undefined, "plaster");
    for (const side of sides)
      kit.write(
        look.text,
        Math.min(0.8 * l, 2.4 * h),
        0.24 * h,
        inkOn(colour),
        [0, 0.72 * h, side * (w / 2 + 0.02)],
        side,
      );
  },
};

export const isBuiltIn = (look: Look) => Object.hasOwn(builders, look.model);

export function build(look: Look): Model {
  const kit = new Kit();
  builders[look.model]?.(kit, look);
  return kit.done();
}

export const meshesOf = (pieces: Model["pieces"]) =>
  [...pieces].map(([material, geometry]) =>
    Object.assign(new Mesh(geometry, material), { castShadow: !material.transparent, receiveShadow: true }),
  );
