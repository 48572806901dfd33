// The charts. Each condition has a colour, a dash and a symbol, so that any one of them tells it apart.

import type { DotOptions, Markish, MarkOptions, PlotOptions, SymbolName } from "@observablehq/plot";
import { areaY, axisX, axisY, dot, gridY, lineY, plot, pointer, ruleX, text, tip } from "./plot";
import { number } from "./words";

export interface Mark {
  /** An index into the chart's places. */
  at: number;
  value: number;
  low?: number;
  high?: number;
  n?: number;
  tip: string;
}

export interface Lines {
  /** What the horizontal axis counts, and the label of each place along it. */
  axis: string;
  places: string[];
  /** The marks of each condition, in the order of the legend. */
  series: Mark[][];
  domain: [number, number];
}

// The lists differ in length, so that no two of 42 conditions look alike. style.css has the seven colours.
const dashes = ["none", "7 4", "2 4", "11 4 2 4", "14 5", "2 3 2 9"];
const symbols: SymbolName[] = ["circle", "square", "triangle", "diamond", "cross", "star", "wye"];

export interface Pen {
  colour: string;
  line: MarkOptions;
  dot?: Pick<DotOptions, "fill" | "symbol">;
}

export function pen(index: number): Pen {
  const colour = `var(--series-${index % 7})`;
  return {
    colour,
    line: { stroke: colour, strokeWidth: 1.75, strokeDasharray: dashes[index % dashes.length] },
    dot: { fill: colour, symbol: symbols[index % symbols.length] },
  };
}

export function render(options: PlotOptions): Element {
  const svg = plot(options);
  svg.querySelector("style")?.remove(); // the console's security policy would refuse it
  svg.setAttribute("aria-hidden", "true");
  return svg;
}

export function drawKey({ line, dot: point }: Pen): Element {
  const marks = [lineY([0, 0], line), point && dot([[0.5, 0]], { ...point, r: 4 })];
  return render({ width: 44, height: 14, margin: 0, axis: null, marks });
}

const rowHeight = 17;

/** With `counts`, a row under the axis gives each condition's n. */
export function drawLines({ axis, places, series, domain }: Lines, width: number, height: number, counts = false) {
  const drawn = series.flatMap((marks, index) => (marks.length ? [{ marks, index }] : []));
  const margins = { marginLeft: 56, marginRight: 12, marginTop: 4, marginBottom: 42 };
  const room = (width - margins.marginLeft - margins.marginRight) / places.length;
  const label = 10 + 7 * Math.max(2, ...places.map((place) => place.length));
  const ticks = [...places.keys()].filter((i) => i % Math.ceil(label / room) === 0);

  // Where there is room, intervals are bars that stand side by side. Otherwise they are bands.
  const apart = Math.min(9, (0.7 * room) / drawn.length);
  const bars = apart >= 2.5 && room >= 20;
  const marks: Markish[] = drawn.flatMap(({ marks, index }, row) => {
    const { colour, line, dot: point } = pen(index);
    const x = (m: Mark) => m.at + (bars ? ((row - (drawn.length - 1) / 2) * apart) / room : 0);
    const range = { x, y1: "low", y2: "high", clip: true };
    const below = { frameAnchor: "bottom", dy: margins.marginBottom + (row + 1) * rowHeight } as const;
    const labelled = marks.filter((m) => ticks.includes(m.at));
    return [
      bars
        ? ruleX(marks, { ...range, stroke: colour, strokeOpacity: 0.7, strokeWidth: 1.25 })
        : areaY(marks, { ...range, fill: colour, fillOpacity: 0.14 }),
      lineY(marks, { x, y: "value", ...line }),
      dot(marks, { x, y: "value", ...point, r: Math.max(1.75, Math.min(room / 9, counts ? 4.5 : 3)) }),
      counts ? text(labelled, { ...below, x: "at", text: "n", lineAnchor: "middle", fill: colour }) : null,
      counts ? dot([0], { ...below, ...point, frameAnchor: "bottom-left", dx: -14, x: null, y: null, r: 4 }) : null,
      counts ? text(["n"], { ...below, frameAnchor: "bottom-left", dx: -34, lineAnchor: "middle" }) : null,
    ];
  });
  const extra = counts ? (drawn.length + 1) * rowHeight : 0;
  return render({
    ...margins,
    width,
    height: height + extra,
    marginBottom: margins.marginBottom + extra,
    x: { domain: [-0.5, places.length - 0.5] },
    y: { domain, inset: 10 },
    marks: [
      gridY({ ticks: 5, strokeOpacity: 0.2 }),
      axisY({ ticks: 5, tickSize: 0, tickFormat: number, label: null }),
      axisX(ticks, {
        tickFormat: (i) => places[i],
        label: axis,
        labelAnchor: "center",
        labelOffset: 38,
        labelArrow: false,
      }),
      ...marks,
      tip(series.flat(), pointer({ x: "at", y: "value", title: "tip", fontSize: 12, lineWidth: 30 })),
    ],
  });
}
