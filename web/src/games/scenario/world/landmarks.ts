// Buildings and plants.

import { Color, CylinderGeometry, Float32BufferAttribute, IcosahedronGeometry, PlaneGeometry, Vector3 } from "three";
import { clamp } from "../../../maths";
import { scatter, type Triple } from "../../../space/shapes";
import { accentOf, colourOf } from "../colours";
import type { Look } from "../types";
import { type Colour, inkOn, Kit, tone } from "./kit";

const [stone, pane] = ["#e9e5dc", "#26343f"];

/** A strong, warm colour is taken for brick. */
export function masonry(colour: Colour) {
  const { h, s, l } = new Color(colour).getHSL({ h: 0, s: 0, l: 0 });
  return s > 0.4 && h < 0.11 && l < 0.35 ? "brick" : "plaster";
}

/** With text it has a shop front all round. If it is low and small and has none, its roof is pitched. */
export function building(kit: Kit, look: Look): void {
  const [[l, w, h], colour, roofing = colour] = [look.size, colourOf(look), accentOf(look)];
  const pitched = !look.text && h <= 10 && Math.min(l, w) <= 14;
  const rise = pitched ? Math.min(0.27 * Math.min(l, w), 0.35 * h) : 0;
  const eaves = h - rise;
  kit.box([l, eaves, w], colour, undefined, masonry(colour));
  kit.box([l + 0.1, Math.min(0.5, h / 8), w + 0.1], tone(colour, 0.45), undefined, "plaster");
  kit.box([l + 0.4, 0.22, w + 0.4], stone, [0, eaves - 0.2, 0]);
  if (pitched) {
    const prism = (length: number, span: number, height: number) =>
      new CylinderGeometry(1, 1, length, 3)
        .rotateX(-Math.PI / 2)
        .translate(0, 0.5, 0)
        .scale(span / Math.sqrt(3), height / 1.5, 1)
        .rotateY(l > w ? Math.PI / 2 : 0)
        .toNonIndexed();
    const [roof, gable] = [
      prism(Math.max(l, w) - 0.02, Math.min(l, w) + 0.8, rise),
      prism(Math.max(l, w), Math.min(l, w), rise - 0.25),
    ];
    for (const solid of [roof, gable]) solid.computeVertexNormals();
    kit.add(roof, roofing, [0, eaves, 0], "brick");
    kit.add(gable, colour, [0, eaves, 0], masonry(colour));
    kit.box([0.8, rise + 0.6, 0.7], "#8d5540", [0.25 * l, eaves, 0.1 * w], "brick");
  } else {
    kit.box([l - 0.2, 0.06, w - 0.2], "#6b6e73", [0, eaves, 0], "plaster");
    for (const way of [1, -1]) kit.box([0.12 * l, 0.8, 0.15 * w], "#a3a8ad", [way * 0.2 * l, eaves, way * 0.12 * w]);
  }

  const floors = clamp(Math.floor(eaves / 2.6), 1, 30);
  const storey = eaves / floors;
  for (const quarters of [0, 1, 2, 3]) {
    const [wide, out] = quarters % 2 ? [l, w / 2] : [w, l / 2];
    const [cos, sin] = [Math.round(Math.cos((quarters * Math.PI) / 2)), Math.round(Math.sin((quarters * Math.PI) / 2))];
    const on = (along: number, y: number, proud: number): Triple => [
      (out + proud) * cos + along * sin,
      y,
      (out + proud) * sin - along * cos,
    ];
    const ledge = (along: number, y: number, span: number, tall: number, deep: number, paint: Colour) =>
      kit.box(quarters % 2 ? [span, tall, deep] : [deep, tall, span], paint, on(along, y, deep / 2));
    const bays = Math.min(Math.floor(wide / 2.9), 30);
    for (let floor = 0; floor < floors && storey > 2.2; floor++) {
      for (let bay = 0; bay < bays; bay++) {
        const along = ((bay + 0.5) / bays - 0.5) * wide;
        const shop = floor === 0 && Boolean(look.text);
        const door = floor === 0 && bay === bays >> 1 && wide === Math.max(l, w);
        const [span, tall] = door ? [1.2, 2.15] : shop ? [wide / bays - 0.6, 1.7] : [1.2, Math.min(1.55, storey - 1.4)];
        const y = floor * storey + tall / 2 + (door ? 0 : shop ? 0.65 : 0.95);
        const lit = shop || scatter(bay + 31 * quarters, floor + Math.round(l * h)) < 0.4;
        kit.sheet(span + 0.2, tall + 0.2, shop ? roofing : stone, on(along, y, 0.06), quarters);
        if (door) {
          kit.sheet(span, tall, tone(roofing, 0.7), on(along, y, 0.08), quarters, "gloss");
          kit.sheet(0.7, 0.9, pane, on(along, 1.45, 0.1), quarters, "lit");
        } else {
          for (const way of [1, -1])
            kit.sheet(
              span / 2 - 0.03,
              tall,
              pane,
              on(along + way * (span / 4 + 0.015), y, 0.08),
              quarters,
              lit ? "lit" : "glass",
            );
        }
        if (!shop) ledge(along, door ? 2.3 : y - tall / 2 - 0.16, span + 0.4, 0.09, door ? 0.6 : 0.18, stone);
      }
    }
    if (look.text) {
      const y = Math.min(2.55, 0.7 * h);
      ledge(0, y, wide, 0.9, 0.25, roofing);
      kit.write(look.text, Math.min(0.8 * wide, 7), 0.72, inkOn(roofing), on(0, y + 0.45, 0.28), quarters);
    }
  }
}

/** Sprays of leaves round a dark heart. All are lit as if they were the surface of one ball. */
function crown(kit: Kit, colour: Colour, radii: Triple, middle: number, sprays: number): void {
  const centre = new Vector3(0, middle, 0);
  kit.add(new IcosahedronGeometry(0.62, sprays > 50 ? 1 : 0).scale(...radii), tone(colour, 0.4), [0, middle, 0]);
  const size = (radii[0] + radii[1]) * Math.sqrt(14 / sprays);
  for (let i = 0; i < sprays; i++) {
    const way = new Vector3().setFromSphericalCoords(1, Math.acos(1 - (1.85 * (i + 0.5)) / sprays), 2.4 * i);
    const at = way
      .clone()
      .multiply(new Vector3(...radii))
      .multiplyScalar(0.62 + 0.3 * scatter(i, 1))
      .add(centre);
    const facing = new Vector3(scatter(i, 2), scatter(i, 3), scatter(i, 4)).subScalar(0.5).multiplyScalar(1.8).add(way);
    const spray = new PlaneGeometry(size, size)
      .rotateZ(i)
      .lookAt(facing)
      .setIndex([0, 2, 1, 2, 3, 1, 0, 1, 2, 2, 1, 3]);
    const normal = way
      .setY(way.y + 0.6)
      .normalize()
      .toArray();
    spray.setAttribute("normal", new Float32BufferAttribute([normal, normal, normal, normal].flat(), 3));
    kit.add(spray, tone(colour, 0.95 + 0.55 * scatter(i, 5)), at.toArray(), "leaves");
  }
}

export function tree(kit: Kit, look: Look, sprays = 90): void {
  const [[girth, , h], bark] = [look.size, accentOf(look) ?? "#5b4835"];
  kit.rod([0, 0, 0], [0, 0.55 * h, 0], 0.45 * girth, bark, 0.22 * girth);
  for (let i = 0; i < 3 && sprays > 50; i++) {
    kit.rod(
      [0, (0.27 + 0.03 * i) * h, 0],
      [0.17 * h * Math.cos(2.1 * i), 0.55 * h, 0.17 * h * Math.sin(2.1 * i)],
      0.2 * girth,
      bark,
      0.08 * girth,
    );
  }
  crown(kit, colourOf(look), [0.32 * h, 0.33 * h, 0.32 * h], 0.65 * h, sprays);
  kit.shade(0.3 * h, 0.3 * h);
}

/** A long one is a hedge. */
export function bush(kit: Kit, look: Look): void {
  const clumps = clamp(Math.round(look.size[0] / look.size[1]), 1, 40);
  for (let i = 0; i < clumps; i++) {
    const clump = new Kit();
    crown(clump, colourOf(look), [clumps > 1 ? 1 : 0.8, 0.7, 0.8], 0.45, 40);
    clump.shade(2.1, 2.1);
    for (const [material, solids] of clump.parts) {
      for (const solid of solids)
        kit.keep(solid.rotateY(i * Math.PI).translate(1.6 * (i + 0.5 - clumps / 2), 0, 0), material);
    }
  }
  kit.stretch(look.size, [1.6 * clumps, 1.6, 1.2]);
}
