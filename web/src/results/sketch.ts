// Draws the charts that games describe.

import type { Markish } from "@observablehq/plot";
import { clamp } from "../maths";
import type { Axis, Chart, Point, Series } from "../wire.gen";
import { type Pen, pen, render } from "./draw";
import { axisX, axisY, dot, gridY, lineY, ruleX, ruleY, text } from "./plot";
import { number } from "./words";

const faint: Pen = { colour: "var(--edge)", line: { stroke: "var(--edge)", strokeWidth: 1 } };

function penOf({ series = [] }: Chart, own: Series): Pen {
  const { colour, line, dot } = own.faint ? faint : pen(series.filter((s) => !s.faint).indexOf(own));
  if (own.style === "spans") return { colour, line: { stroke: colour, strokeWidth: 8, strokeLinecap: "butt" } };
  return { colour, line, dot: own.style === "estimates" ? dot : undefined };
}

/** Series that share a name have one entry. */
export const legendOf = (chart: Chart) =>
  (chart.series ?? [])
    .filter((s, i, all) => s.name && all.findIndex((other) => other.name === s.name) === i)
    .map((s) => ({ name: s.name, pen: penOf(chart, s) }));

/** Leaves out as many named ticks as need be for each to have `room` of the axis's `length`. */
function ticksOf({ ticks }: Axis, length: number, room: number) {
  if (!ticks) return { ticks: Math.max(Math.floor(length / room / 2), 2), tickFormat: number };
  const shown = ticks.filter((_, i) => i % Math.ceil((ticks.length * room) / length) === 0);
  return { ticks: shown.map((t) => t.at), tickFormat: (at: number) => shown.find((t) => t.at === at)?.label ?? "" };
}

export function drawChart(chart: Chart, width: number): Element {
  const { x, y, series = [], levels = [] } = chart;
  const margins = { marginLeft: 56, marginRight: 16, marginTop: 26, marginBottom: 42 };
  const across = width - margins.marginLeft - margins.marginRight;
  const up = chart.short ? 18 * clamp(y.ticks?.length ?? 0, 3, 30) + 16 : 240;

  // Intervals stand side by side.
  const estimates = series.filter((s) => s.style === "estimates");
  const aside = (s: Series) => ((estimates.indexOf(s) - (estimates.length - 1) / 2) * 6 * (x.high - x.low)) / across;
  const marksOf = (s: Series): Markish => {
    const { colour, line, dot: point } = penOf(chart, s);
    if (s.style === "spans") return ruleY(s.points, { x1: "x", x2: "to", y: "y", ...line });
    if (s.style === "line") return lineY(s.points, { x: "x", y: "y", ...line, clip: true });
    const at = (p: Point) => p.x + aside(s);
    return [
      ruleX(s.points, { x: at, y1: "low", y2: "high", stroke: colour, strokeOpacity: 0.7, strokeWidth: 1.25 }),
      lineY(s.points, { x: at, y: "y", ...line }),
      dot(s.points, { x: at, y: "y", ...point, r: 4 }),
    ];
  };
  const upright = ticksOf(y, up, y.ticks ? 16 : 24);
  return render({
    ...margins,
    width,
    height: up + margins.marginTop + margins.marginBottom,
    x: { domain: [x.low, x.high] },
    y: { domain: [y.low, y.high], inset: 8 },
    marks: [
      gridY({ ticks: upright.ticks, strokeOpacity: 0.2 }),
      axisY({ ...upright, tickSize: 0, label: y.label, labelArrow: false }),
      axisX({ ...ticksOf(x, across, 36), label: x.label, labelAnchor: "center", labelOffset: 38, labelArrow: false }),
      ruleY(levels, { y: "at", strokeDasharray: "3 3" }),
      text(levels, { y: "at", text: "label", frameAnchor: "left", dx: 4, dy: -8 }),
      ...series.toSorted((a, b) => Number(b.faint ?? 0) - Number(a.faint ?? 0)).map(marksOf),
    ],
  });
}
