// The figures that games add. Nothing here knows what they are about.

import { useCallback, useState } from "preact/hooks";
import { count } from "../staff/words";
import type { Chart, Figure, Table as FigureTable, Gallery } from "../wire.gen";
import { drawKey } from "./draw";
import { Drawing, More, Picker, Section } from "./parts";
import { drawChart, legendOf } from "./sketch";

/** A section for each game, which shows one of its galleries at a time. */
export function Galleries({ galleries }: { galleries: Gallery[] }) {
  return (
    <>
      {groups(galleries, (g) => g.game).map(([game, own]) => (
        <Section key={game} title={game}>
          <OneOf label="Games" items={own} show={(gallery) => <Exhibits key={gallery.of} gallery={gallery} />} />
        </Section>
      ))}
    </>
  );
}

function groups<T>(items: T[], key: (item: T) => string): Array<[string, T[]]> {
  return [...new Set(items.map(key))].map((name) => [name, items.filter((item) => key(item) === name)]);
}

interface OneOfProps<T> {
  label: string;
  items: T[];
  show(item: T): preact.ComponentChildren;
}

function OneOf<T extends { of?: string }>({ label, items, show }: OneOfProps<T>) {
  const [chosen, setChosen] = useState("0");
  const item = items[Number(chosen)] ?? items[0];
  return (
    <>
      {items.length > 1 ? (
        <div class="pickers">
          <Picker label={label} value={chosen} options={items.map((it, i) => [`${i}`, it.of])} onPick={setChosen} />
        </div>
      ) : (
        item?.of && <p class="quiet of">{item.of}</p>
      )}
      {item && show(item)}
    </>
  );
}

function Exhibits({ gallery: { games, caution, problem, figures } }: { gallery: Gallery }) {
  return (
    <>
      <p class="quiet of">From {count(games, "game")}.</p>
      {caution && <p class="notice">{caution}</p>}
      {problem && <p class="notice">Some figures are missing, because {problem}.</p>}
      {groups(figures, (f) => f.name).map(([name, alike]) => (
        <figure key={name} class="card" data-figure={name}>
          <h3>{alike[0]?.title}</h3>
          <OneOf label="Show" items={alike} show={(figure) => <Exhibit figure={figure} />} />
          <figcaption class="quiet">{alike[0]?.caption}</figcaption>
        </figure>
      ))}
    </>
  );
}

function Exhibit({ figure: { title, of, charts, table } }: { figure: Figure }) {
  const name = of ? `${title}: ${of}` : title;
  const figures = table && <Table name={name} table={table} />;
  if (!charts) return <>{figures}</>;
  return (
    <>
      {charts.map((chart) => (
        <Plot key={chart.y.label} name={name} chart={chart} />
      ))}
      {figures && <More summary="As a table">{figures}</More>}
    </>
  );
}

function Plot({ name, chart }: { name: string; chart: Chart }) {
  const draw = useCallback((width: number) => drawChart(chart, width), [chart]);
  return (
    <>
      <p class="legend">
        {legendOf(chart).map(({ name, pen }) => (
          <span key={name} class="key">
            <span ref={(host) => host?.replaceChildren(drawKey(pen))} />
            <bdi>{name}</bdi>
          </span>
        ))}
      </p>
      <Drawing label={`${name}. ${chart.y.label} against ${chart.x.label}.`} draw={draw} />
    </>
  );
}

function Table({ name, table: { columns, rows } }: { name: string; table: FigureTable }) {
  const numeric = columns.map((c, i) => i > 0 && (c.decimals || rows.some((row) => typeof row[i] === "number")));
  const write = (cell: unknown, i: number) =>
    typeof cell === "number" ? cell.toFixed(columns[i]?.decimals ?? 0).replace("-", "−") : String(cell ?? "");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must reach it
    <section class="exhibit" tabIndex={0} aria-label={name}>
      <table>
        <thead>
          <tr>
            {columns.map(({ label }, i) => (
              <th key={label} scope="col" class={numeric[i] ? "number" : ""}>
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([first, ...rest], row) => (
            <tr key={row}>
              <th scope="row">{write(first, 0)}</th>
              {rest.map((cell, i) => (
                <td key={i} class={numeric[i + 1] ? "number" : ""}>
                  {write(cell, i + 1)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
