// Turns a curve's points into what a chart draws.

import type { Arm, CurvePoint, Variable } from "../wire.gen";
import type { Lines, Mark } from "./draw";
import { interval, number, placeName } from "./words";

/** Returns one point for each place that any condition has, in the order of play. */
export function placesOf(points: CurvePoint[]): CurvePoint[] {
  const places = [...new Map(points.map((p) => [placeName(p), p])).values()];
  return places.sort((a, b) => a.session - b.session || (a.trial ?? 0) - (b.trial ?? 0));
}

export function linesOf(points: CurvePoint[], arms: Arm[], score: Variable): Lines {
  const places = placesOf(points);
  const index = new Map(places.map((p, i) => [placeName(p), i]));
  const series = arms.map(({ condition }) =>
    points.flatMap((p) => {
      const e = p.condition === condition && p.scores[score.name];
      if (!e) return [];
      const tip = `${condition}\n${placeName(p)}\n${number(e.mean)} (${interval(e)}), n = ${e.n}`;
      return { at: index.get(placeName(p)) ?? 0, value: e.mean, low: e.low, high: e.high, n: e.n, tip };
    }),
  );
  return { ...axisOf(places), series, domain: domainOf(series.flat()) };
}

function axisOf(places: CurvePoint[]): Pick<Lines, "axis" | "places"> {
  const session = (p: CurvePoint) => (p.session === 0 ? "Intake" : `${p.session}`);
  if (!places[0]?.trial) return { axis: "Session", places: places.map(session) };
  if (places.every((p) => p.session === 1)) return { axis: "Trial", places: places.map((p) => `${p.trial}`) };
  return { axis: "Session · trial", places: places.map((p) => `${session(p)}·${p.trial}`) };
}

/** Intervals from fewer teams than this are so wide that fitting them in would flatten all the rest. */
export const fewTeams = 4;

function domainOf(marks: Mark[]): [number, number] {
  const steady = marks.filter((m) => (m.n ?? 0) >= fewTeams);
  const ends = (steady.length ? steady : marks).flatMap((m) => [m.low ?? m.value, m.high ?? m.value]);
  const values = [...ends, ...marks.map((m) => m.value)];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return low < high ? [low, high] : [low - 1, high + 1];
}

export const overflows = ({ series, domain: [low, high] }: Lines) =>
  series.flat().some((m) => (m.low ?? low) < low || (m.high ?? high) > high);
