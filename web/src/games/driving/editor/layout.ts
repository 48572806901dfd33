// A layout that is being edited, and its form in a study file.

import { clamp } from "../../../maths";
import type { DrivingScene, DrivingView, Vec } from "../../../wire.gen";

interface Obstacle extends Vec {
  width: number;
  height: number;
  vx: number;
  vy: number;
}

export interface Layout {
  field: { width: number; height: number };
  /** With no heading, the car points at the goal. */
  start: Vec & { heading?: number };
  goal: Vec;
  obstacles: Obstacle[];
}

/** Something on the field. An obstacle goes by its index. */
export type Thing = "start" | "goal" | number;

export const blank: Layout = {
  field: { width: 700, height: 500 },
  start: { x: 30, y: 470 },
  goal: { x: 670, y: 30 },
  obstacles: [],
};

export const nameOf = (thing: Thing) =>
  thing === "start" ? "Start" : thing === "goal" ? "Goal" : `Obstacle ${thing + 1}`;

export const find = (layout: Layout, thing: Thing): (Vec & Partial<Obstacle & Layout["start"]>) | undefined =>
  typeof thing === "number" ? layout.obstacles[thing] : layout[thing];

export function alter(layout: Layout, thing: Thing, change: Partial<Obstacle & Layout["start"]>): Layout {
  if (typeof thing !== "number") return { ...layout, [thing]: { ...layout[thing], ...change } };
  return { ...layout, obstacles: layout.obstacles.map((o, i) => (i === thing ? { ...o, ...change } : o)) };
}

/** Moves a thing as near to a point as the borders let it. */
export function move(layout: Layout, thing: Thing, to: Vec): Layout {
  const { width = 16, height = 16 } = find(layout, thing) ?? {};
  const within = (at: number, size: number, length: number) => clamp(Math.round(at), size / 2, length - size / 2);
  return alter(layout, thing, {
    x: within(to.x, width, layout.field.width),
    y: within(to.y, height, layout.field.height),
  });
}

export const fromGame = ({ width, height, start, goal }: DrivingScene, view: DrivingView, old: Layout): Layout => ({
  field: { width, height },
  start: { ...old.start, ...start },
  goal,
  obstacles: view.obstacles.map(([x, y, width, height, vx = 0, vy = 0]) => ({ x, y, width, height, vx, vy })),
});

/** The parameters of all but the obstacles. */
export function surroundings({ field, start, goal }: Layout): Record<string, string> {
  const all = Object.entries({ field, start, goal }).flatMap(([group, values]) =>
    Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : [[`${group}.${name}`, `${value}`]])),
  );
  return Object.fromEntries(all);
}

const item = ({ x, y, width, height, vx, vy }: Obstacle) =>
  [x, y, width, height, ...(vx || vy ? [vx, vy] : [])].join(" ");

export const parameters = (layout: Layout) => ({
  ...surroundings(layout),
  "obstacles.static": "0",
  "obstacles.placed": layout.obstacles.map(item).join(","),
});

/** A trial, to go under `trials`. */
export function trialText(layout: Layout): string {
  const placed = layout.obstacles.map((o) => `  - ${item(o)}`);
  const set = [
    ...Object.entries(surroundings(layout)).map(([name, value]) => `${name}: ${value}`),
    ...(placed.length ? ["obstacles.placed:   # x y width height, and any vx vy", ...placed] : ["obstacles.static: 0"]),
  ];
  return `  layout:\n    game: driving\n    set:\n${set.map((line) => `      ${line}\n`).join("")}`;
}

export const studyText = (
  layout: Layout,
) => `# Each person drives one layout eleven times, which gives a table of matching rates.
# The console's layout editor can open this file again.
format: 1
name: layout
seed: 1

trials:
${trialText(layout)}
sessions:
  only:
    seats: [a]
    steps: [{test: layout, repeat: 11}]

conditions:
  only:
    teams: 10
    players: {driver: human}
    sessions: [{session: only, seats: {a: driver}}]
`;

/** Reads what `trialText` wrote, wherever it now stands. It refuses any other way of giving the same things. */
export function parse(text: string): Layout {
  const layout = structuredClone(blank);
  const seen = new Set<string>();
  let listing = false;
  for (const [i, whole] of text.split(/\r\n?|\n/).entries()) {
    const fail = (why: string) => new Error(`Line ${i + 1}: ${why}`);
    const line = whole.replace(/#.*/, "").trim();
    const numbers = (words: string, ...counts: number[]) => {
      const all = words.replace(/["']/g, "").trim().split(/\s+/).map(Number.parseFloat);
      if (counts.includes(all.length) && /^[-+\d.eE\s"']+$/.test(words) && all.every(Number.isFinite)) return all;
      throw fail(`expected ${counts.join(" or ")} number${counts.length > 1 ? "s" : ""}, and found “${words.trim()}”.`);
    };
    if (listing && line.startsWith("-")) {
      const [x = 0, y = 0, width = 50, height = 50, vx = 0, vy = 0] = numbers(line.slice(1), 2, 4, 6);
      layout.obstacles.push({ x, y, width, height, vx, vy });
      continue;
    }
    listing &&= line === "";
    if (!/\b(field|start|goal|obstacles)(\.\w+)?\s*:/i.test(line)) continue;
    const [, key = "", value = ""] = /^([\w.]+)\s*:(.*)$/.exec(line.toLowerCase()) ?? [];
    if (seen.has(key)) throw fail(`${key} is given twice. The file must hold just one layout.`);
    seen.add(key);
    const [, group, name = ""] =
      /^(field(?=\.[wh])|start(?!\.w)|goal(?=\.[xy]))\.(x|y|heading|width|height)$/.exec(key) ?? [];
    if (group) Object.assign(layout[group as "field"], { [name]: numbers(value, 1)[0] });
    else if (key === "obstacles.placed" && value.trim() === "") listing = true;
    else if (line !== "obstacles.static: 0") throw fail("the editor can open only a layout in the form that it saves.");
  }
  if (seen.size === 0) throw new Error("The file holds no layout.");
  return layout;
}
