// The pieces that the results page is made of.

import type { ComponentChildren } from "preact";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Arm } from "../wire.gen";
import { drawKey, drawLines, type Lines } from "./draw";

export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  const id = useId();
  return (
    <section aria-labelledby={id}>
      <h2 id={id}>{title}</h2>
      {children}
    </section>
  );
}

interface ChartProps {
  label: string;
  /** The chart is drawn again whenever this is a new object. */
  lines: Lines;
  height: number;
  counts?: boolean;
}

/** A picture, whose figures must also be on the page as a table. */
export function Chart({ label, lines, height, counts }: ChartProps) {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = host.current;
    if (!element) return;
    let width = 0;
    const draw = () => {
      if (element.clientWidth === width || element.clientWidth === 0) return;
      width = element.clientWidth;
      element.replaceChildren(drawLines(lines, width, height, counts));
    };
    draw();
    const observer = new ResizeObserver(() => requestAnimationFrame(draw));
    observer.observe(element);
    return () => observer.disconnect();
  }, [lines, height, counts]);
  return <div class="chart" role="img" aria-label={label} ref={host} />;
}

/** A condition's name, after the line that stands for it. */
export function Key({ arm, index }: { arm: Arm; index: number }) {
  const host = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => host.current?.replaceChildren(drawKey(index)), [index]);
  return (
    <span class="key">
      <span ref={host} />
      <bdi>{arm.condition}</bdi>
    </span>
  );
}

/** With `lines`, it leaves out the conditions that they lack. */
export function Legend({ arms, lines }: { arms: Arm[]; lines?: Lines }) {
  return (
    <p class="legend">
      {arms.map((arm, i) => lines?.series[i]?.length !== 0 && <Key key={arm.condition} arm={arm} index={i} />)}
    </p>
  );
}

interface FiguresProps {
  caption: string;
  corner: string;
  arms: Arm[];
  /** Each row's heading, and its cell for a condition. A cell with nothing in it is missing. */
  rows: Array<[string, (arm: Arm) => ComponentChildren]>;
}

/** A table with a column for each condition. */
export function Figures({ caption, corner, arms, rows }: FiguresProps) {
  return (
    <table class="figures">
      <caption>{caption}</caption>
      <thead>
        <tr>
          <th scope="col">{corner}</th>
          {arms.map((arm) => (
            <th key={arm.condition} scope="col">
              {arm.condition}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([heading, cell]) => (
          <tr key={heading}>
            <th scope="row">{heading}</th>
            {arms.map((arm) => (
              <td key={arm.condition}>{cell(arm) ?? <span class="quiet">no data</span>}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Holds what may be long, and so is made only once it is opened. With `printed`, printing opens it. */
export function More({
  summary,
  printed,
  children,
}: {
  summary: string;
  printed?: boolean;
  children: ComponentChildren;
}) {
  const [open, setOpen] = useState(false);
  const details = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    const reveal = () => printed && details.current?.setAttribute("open", "");
    addEventListener("beforeprint", reveal);
    return () => removeEventListener("beforeprint", reveal);
  }, [printed]);
  return (
    <details ref={details} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {(open || printed) && children}
    </details>
  );
}
