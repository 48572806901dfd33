import { useId } from "preact/hooks";
import { views } from "../games";
import type { Playhead } from "../play/playhead";
import { Worked } from "../play/Worked";
import { Tag } from "../staff/parts";
import { capitalise, Notice } from "../ui/parts";
import { Reports } from "../ui/Reports";
import type { Replay } from "../wire.gen";
import { figure } from "../words/format";
import { Picture } from "./Picture";
import type { Tape } from "./tape";

interface Props {
  tape: Tape;
  head: Playhead;
  onView(view: string): void;
  picked?: string;
  onPick(id?: string): void;
  /** The addresses that put this pane first, and that do without it. */
  toFront?: string;
  toClose?: string;
}

/** Those of a whole army would only be a wall of keys. */
const mostControls = 30;

/** One recording, from one viewpoint. */
export function Pane({ tape, head, onView, picked, onPick, toFront, toClose }: Props) {
  const { replay, view, shown, problem } = tape;
  const game = replay.scene === undefined ? undefined : views[replay.game];
  const own = (replay.viewpoints[Number(view)] ?? replay.viewpoints[0])?.controls ?? [];
  const id = useId();
  return (
    <section class="screen" aria-labelledby={id} data-tick={shown?.tick}>
      <div class="about">
        <div class="bar">
          <h2 id={id} title={replay.title}>
            {replay.title}
          </h2>
          {toFront && (
            <a href={toFront} aria-label={`Put first: ${replay.title}`}>
              Put first
            </a>
          )}
          {toClose && (
            <a href={toClose} aria-label={`Close ${replay.title}`}>
              Close
            </a>
          )}
        </div>
        <p class="quiet">
          {replay.status !== "completed" && <Tag is={replay.status || "cut short"} />} {replay.detail}
        </p>
        {replay.warnings.map((warning) => (
          <Notice key={warning}>{warning}</Notice>
        ))}
        {replay.scene !== undefined && !game && (
          <Notice>This page cannot draw the game “{replay.game}”, so its states are shown as a table.</Notice>
        )}
        {problem && <Notice>{problem} The page keeps trying.</Notice>}
      </div>

      <Picture tape={tape} head={head}>
        {game && view !== "table" ? (
          <game.Stage
            key={view}
            scene={replay.scene}
            moment={() => tape.moment(head.time)}
            held={shown?.held ?? {}}
            tools
            picked={picked}
            onPick={onPick}
          />
        ) : (
          <State replay={replay} rows={shown?.rows ?? []} />
        )}
      </Picture>

      <div class="doings">
        <select aria-label={`View of ${replay.title}`} value={view} onChange={(e) => onView(e.currentTarget.value)}>
          {game &&
            replay.viewpoints.map(({ name, holder }, i) => (
              <option key={i} value={i}>
                {capitalise(name)}’s view{holder && ` (${holder})`}
              </option>
            ))}
          {!replay.side && <option value="table">The whole state, as a table</option>}
        </select>
        {own.length <= mostControls && (
          <Worked
            controls={replay.controls.filter((c) => own.includes(c.name))}
            held={shown?.held}
            given={shown?.commands?.map((command) => command.split(" ")[0] ?? "")}
          />
        )}
        <dl class="tally">
          {replay.scores.map(({ name, label }) => {
            const score = shown?.scores?.[name];
            return (
              score !== undefined && (
                <div key={name} data-score={name}>
                  <dt>{label}</dt>
                  <dd>{figure(score)}</dd>
                </div>
              )
            );
          })}
        </dl>
        {game && shown?.tick === 0 && view !== "table" && game.hasBriefing(replay.scene, shown.view) && (
          <details>
            <summary>The briefing</summary>
            <game.Briefing scene={replay.scene} view={shown.view} />
          </details>
        )}
        <Lately tape={tape} />
        {!game?.showsReports && <Reports reports={shown?.reports} />}
      </div>
    </section>
  );
}

/** The latest events that the role heard, and commands that it gave. */
function Lately({ tape }: { tape: Tape }) {
  const [ticks, most] = [200, 5];
  const lines: Array<[number, string]> = [];
  for (let tick = tape.shown?.tick ?? -1, n = 0; tick >= 0 && n < ticks && lines.length < most; tick--, n++) {
    const { events = [], commands = [] } = tape.still(tick) ?? {};
    const heard = events.map(({ name, value }) => (value === undefined ? name : `${name} ${JSON.stringify(value)}`));
    lines.push(...[...commands, ...heard].toReversed().map((line): [number, string] => [tick, line]));
  }
  return (
    <ol class="bare lately" aria-label="Latest events">
      {lines.slice(0, most).map(([tick, line], i) => (
        <li key={i} class={tick === tape.shown?.tick ? "now" : ""}>
          <span>{tick}</span> {line}
        </li>
      ))}
    </ol>
  );
}

/** The game's tick table, turned so that each of its rows is a column. */
function State({ replay, rows }: { replay: Replay; rows: unknown[][] }) {
  const write = (value: unknown) =>
    value === null ? "" : typeof value === "number" ? Number(value.toPrecision(7)) : JSON.stringify(value);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must reach it
    <section class="state" tabIndex={0} aria-label={`State of ${replay.title}`}>
      <table>
        <tbody>
          {replay.columns.map(({ name, doc, unit }, i) => (
            <tr key={name}>
              <th scope="row" title={doc}>
                {name} {unit && `(${unit})`}
              </th>
              {rows.map((row, j) => (
                <td key={j} class="number">
                  {write(row[i])}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
