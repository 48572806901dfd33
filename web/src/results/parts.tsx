// The pieces that the results page is made of.

import type { ComponentChildren } from "preact";
import { useCallback, useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Arm } from "../wire.gen";
import { drawKey, drawLines, type Lines, pen } from "./draw";

export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  const id = useId();
  return (
    <section aria-labelledby={id}>
      <h2 id={id}>{title}</h2>
      {children}
    </section>
  );
}

interface PickerProps {
  label: string;
  value: string;
  options: Array<[value: string, text?: string]>;
  onPick(value: string): void;
}

export function Picker({ label, value, options, onPick }: PickerProps) {
  const id = useId();
  return (
    <div>
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onPick(event.currentTarget.value)}>
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text ?? value}
          </option>
        ))}
      </select>
    </div>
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
  const draw = useCallback((width: number) => drawLines(lines, width, height, counts), [lines, height, counts]);
  return <Drawing label={label} draw={draw} />;
}

/** Draws again whenever its width changes, or `draw` is a new function. */
export function Drawing({ label, draw }: { label: string; draw(width: number): Element }) {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = host.current;
    if (!element) return;
    let width = 0;
    const fit = () => {
      if (element.clientWidth === width || element.clientWidth === 0) return;
      width = element.clientWidth;
      element.replaceChildren(draw(width));
    };
    fit();
    const observer = new ResizeObserver(() => requestAnimationFrame(fit));
    observer.observe(element);
    return () => observer.disconnect();
  }, [draw]);
  return <div class="chart" role="img" aria-label={label} ref={host} />;
}

/** A condition's name, after the line that stands for it. */
export function Key({ arm, index }: { arm: Arm; index: number }) {
  const host = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => host.current?.replaceChildren(drawKey(pen(index))), [index]);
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
