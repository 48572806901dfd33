import type { Stock } from "../../../wire.gen";
import type { Ground, Surface, Thing, Zone } from "../types";
import { hexOf } from "./fields";
import { type Data, entriesOf, listOf, type Path } from "./sheet";

export type Kind = "objects" | "scenery" | "zones" | "starts" | "surfaces";

/** Anything in a layout that has a place. */
export interface Piece {
  kind: Kind;
  /** From the layout. */
  path: Path;
  label: string;
  /** What it takes from the scenario's object of the same name, if there is one. */
  shared: Data;
  thing: Thing;
}

export const keyOf = (path: Path) => path.join(" ");

type Pair = [number, number];

const figures = <T extends number[]>(value: Data, usual: T) =>
  usual.map((n, i) => (Number.isFinite(listOf(value)[i]) ? listOf(value)[i] : n)) as T;

/** Draws a layout from what is written, so that the plan answers at once, and works while there are mistakes. */
export function survey(scenario: Data, id: string, stock: Stock) {
  const layout = scenario.layouts?.[id] ?? {};
  const thingOf = (item: Data): Thing => {
    const [x, z] = figures<Pair>(item.at, [0, 0]);
    const model = String(item.model ?? "box");
    const size = figures<Thing["size"]>(item.size, stock.sizes[model] ?? [1, 1, 1]);
    const [colour, accent] = [hexOf(item.colour), hexOf(item.accent)];
    const label = item.label === undefined ? undefined : String(item.label);
    return {
      model,
      size,
      x,
      y: Number(item.above) || 0,
      z,
      heading: Number(item.heading) || 0,
      colour,
      accent,
      label,
      hidden: item.hidden,
      animation: item.animation,
    };
  };
  const areaOf = (item: Data) => ({
    at: figures<Pair>(item.at, [0, 0]),
    size: figures<Pair>(item.size, [1, 1]),
    heading: Number(item.heading) || 0,
  });
  const handle = ({ at, heading }: Data) => thingOf({ model: "marker", at, heading });
  const rows = (kind: Kind) => listOf(layout[kind]).map((item, i): [number, Data] => [i, item ?? {}]);
  const piece = (kind: Kind, key: string | number, label: string, thing: Thing, shared = {}): Piece => ({
    ...{ kind, label, thing, shared },
    path: [kind, key],
  });

  const pieces = [
    ...entriesOf(layout.objects).map(([key, own]) => {
      const shared = scenario.objects?.[key] ?? {};
      const thing = thingOf({ ...shared, ...own });
      return piece("objects", key, thing.label ? `${thing.label} (${key})` : key, thing, shared);
    }),
    ...entriesOf(layout.starts).map(([key, start]) => {
      const { label = key, colour, accent } = scenario.roles?.[key] ?? {};
      return piece("starts", key, `Start: ${label}`, thingOf({ ...start, model: "person", label, colour, accent }));
    }),
    ...entriesOf(layout.zones).map(([key, zone]) => piece("zones", key, `Zone: ${zone.label ?? key}`, handle(zone))),
    ...rows("scenery").map(([i, item]) => piece("scenery", i, `Scenery ${i + 1}: ${item.model}`, thingOf(item))),
    ...rows("surfaces").map(([i, item]) => piece("surfaces", i, `Surface ${i + 1}: ${item.material}`, handle(item))),
  ];
  const mostInRow = 200;
  const ground: Ground = {
    layout: id,
    label: String(layout.label ?? id),
    size: figures<Pair>(layout.size, [40, 30]).map((side) => Math.max(side, 4)) as Pair,
    material: String(layout.ground ?? "grass"),
    light: String(layout.light ?? "day"),
    surfaces: rows("surfaces").map(([, item]): Surface => ({ ...item, ...areaOf(item), colour: hexOf(item.colour) })),
    // The first of a row is a piece, and the rest follow it.
    scenery: rows("scenery").flatMap(([, item]) => {
      const [first, [right, down]] = [thingOf(item), figures<Pair>(item.step, [0, 0])];
      const length = Math.min(Number(item.repeat ?? 1), mostInRow) - 1;
      return Array.from({ length }, (_, n) => ({
        ...first,
        x: first.x + (n + 1) * right,
        z: first.z + (n + 1) * down,
      }));
    }),
  };
  const zones = entriesOf(layout.zones).map(
    ([id, zone]): Zone => ({ id, label: String(zone.label ?? id), ...areaOf(zone) }),
  );
  return { pieces, ground, zones };
}
