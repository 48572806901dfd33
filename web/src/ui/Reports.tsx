// What agents say of themselves, for spectators and replays. No player is sent any.

import { isObject } from "../net/change";
import type { Line, Report } from "../wire.gen";
import { capitalise } from "./parts";

export function Reports({ reports = [] }: { reports?: Report[] }) {
  return (
    <>
      {reports.map((report) => (
        <details key={report.role} class="report" open={reports.length === 1}>
          <summary>The agent of {report.role}</summary>
          <Status report={report} />
          <Printed lines={report.printed?.slice(-5)} />
        </details>
      ))}
    </>
  );
}

/** Such as beliefs, which need the whole width. */
const isTextList = (value: unknown) =>
  Array.isArray(value) && value.some((line) => typeof line === "string" && line.length > 20);

/** Writes a value as a person would, without JSON's quotes. */
function write(value: unknown): string {
  if (Array.isArray(value)) return `(${value.map(write).join(", ")})`;
  if (isObject(value))
    return Object.entries(value)
      .map(([name, member]) => `${name} ${write(member)}`)
      .join(", ");
  return typeof value === "number" ? String(Number(value.toFixed(2))) : String(value ?? "none");
}

/** Lists the members of a status, with the task first, and gives each element of an array a line. */
export function Status({ report: { status, dropped } }: { report: Report }) {
  const members = isObject(status) ? Object.entries(status) : status === undefined ? [] : [["task", status] as const];
  const lines = (value: unknown) =>
    Array.isArray(value) && !(value.length > 0 && value.every(Number.isFinite)) ? value : [value];
  return (
    <>
      {dropped && <p class="notice">It was dropped: {dropped}</p>}
      <dl class="status">
        {members
          .toSorted(([a], [b]) => Number(b === "task") - Number(a === "task"))
          .map(([name, value]) => (
            <div key={name} data-member={name} class={isTextList(value) ? "several" : undefined}>
              <dt>{capitalise(name.replaceAll("_", " "))}</dt>
              <dd>
                {lines(value).map((line, i) => (
                  <div key={i}>{write(line)}</div>
                ))}
                {lines(value).length === 0 && "none"}
              </dd>
            </div>
          ))}
      </dl>
    </>
  );
}

/** Lines by tick, the latest first. */
export function Printed({ lines = [] }: { lines?: Line[] }) {
  return (
    <ol class="bare printed">
      {lines.toReversed().map(({ tick, text }, i) => (
        <li key={i}>
          <span>{tick}</span> {text}
        </li>
      ))}
    </ol>
  );
}
