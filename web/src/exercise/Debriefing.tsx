import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { views } from "../games";
import { address } from "../net/http";
import { Playhead } from "../play/playhead";
import { useAnswer } from "../replay/answer";
import { Picture } from "../replay/Picture";
import { routeOf, type Shelf } from "../replay/shelf";
import { useProjector } from "../replay/Theatre";
import { Transport } from "../replay/Transport";
import { lastTick, Tape, tickAt, timeOf } from "../replay/tape";
import { path } from "../staff/api";
import { Modal } from "../staff/Modal";
import { Heading, Notice } from "../ui/parts";
import { Playback } from "../voice/Playback";
import type { Actor, Debrief, Replay } from "../wire.gen";
import { list } from "../words/format";
import { Checklist, unjudged } from "./Checklist";
import { Chronicle } from "./Chronicle";
import { Select } from "./Select";

interface Props {
  shelf: Shelf;
  /** Of the exercise or the study. */
  route: string;
  id: string;
  /** More for the bar, given the time that is shown. */
  children?(time: number): ComponentChildren;
}

/** One recording, with its timeline and its checklist. */
export function Debriefing(props: Props) {
  const { shelf, id } = props;
  const open = () => Promise.all([shelf.ask<Replay>(routeOf(id)), shelf.ask<Debrief>(`${routeOf(id)}/debrief`)]);
  const { value, report } = useAnswer(id, open, "Preparing the debrief…");
  return value ? <Opened {...props} replay={value[0]} debrief={value[1]} /> : report;
}

const nameOf = ({ name, label, agent }: Actor) => (agent ? `${label} (stand-in)` : name ? `${name} (${label})` : label);

function Opened({ shelf, route, id, children, replay, debrief: first }: Props & { replay: Replay; debrief: Debrief }) {
  const [debrief, setDebrief] = useState(first);
  const [head] = useState(() => new Playhead(timeOf(replay, lastTick(replay))));
  const [view, setView] = useState("0");
  const [tab, setTab] = useState("Timeline");
  const [reporting, setReporting] = useState(false);
  const tapes = useMemo((): [Tape] => [new Tape(shelf, replay, view)], [shelf, replay, view]);
  const waiting = useProjector(head, tapes);
  const [tape] = tapes;
  const game = views[replay.game];

  const viewpoints = debrief.cast.flatMap((actor) => {
    const index = replay.viewpoints.findLastIndex((v) => v.controls[0]?.startsWith(`${actor.role}.`));
    return index > 0 && !actor.absent ? { id: String(index), label: nameOf(actor) } : [];
  });
  const bookmarks = useMemo(
    () =>
      first.timeline.flatMap(({ kind, time, text }) =>
        kind === "bookmark" ? { tick: tickAt(replay, time), note: text } : [],
      ),
    [first, replay],
  );
  const seek = useMemo(() => (time: number) => head.seek(time), [head]);
  const mark = useMemo(
    () => (task: string, earned: boolean) =>
      shelf.ask<Debrief>(`${routeOf(id)}/marks`, "POST", { task, earned }).then(setDebrief),
    [shelf, id],
  );
  const checklist = useMemo(() => <Checklist debrief={debrief} seek={seek} mark={mark} />, [debrief, seek, mark]);
  const undecided = unjudged(debrief).map((task) => `“${task.text.replace(/\.$/, "")}”`);
  const file = (end: string) => address(`api/staff/${route}/${path("recordings", id)}/${end}`);
  return (
    <div class="debrief">
      <div class="bar">
        <Heading>Debrief: {debrief.title}</Heading>
        <span class="grows quiet">{debrief.setting}</span>
        {children?.(head.time) ?? <a href={shelf.href([id])}>The replay</a>}
        <button type="button" class="primary" onClick={() => setReporting(true)}>
          Reports
        </button>
      </div>
      <div>
        {debrief.warnings.map((warning) => (
          <Notice key={warning}>{warning}</Notice>
        ))}
        {tape.problem && <Notice>{tape.problem} The page keeps trying.</Notice>}
        <div class="showing" data-tick={tape.shown?.tick}>
          <Picture tape={tape} head={head}>
            {game && (
              <game.Stage
                key={view}
                scene={replay.scene}
                moment={() => tape.moment(head.time)}
                held={{}}
                tools
                debriefing
              />
            )}
          </Picture>
        </div>
        <Transport lead={replay} head={head} tick={tickAt(replay, head.time)} bookmarks={bookmarks}>
          <Select
            bare
            label="Whose view"
            value={view}
            options={[{ id: "0", label: "The trainer’s view" }, ...viewpoints]}
            onChange={setView}
          />
        </Transport>
      </div>
      <aside aria-label="Timeline and marks">
        <Playback shelf={shelf} replay={replay} head={head} waiting={waiting} />
        <div class="switch">
          {["Timeline", "Marks"].map((name) => (
            <button key={name} type="button" aria-pressed={tab === name} onClick={() => setTab(name)}>
              {name}
              {name === "Marks" && `: ${debrief.earned} of ${debrief.possible}`}
            </button>
          ))}
        </div>
        {tab === "Marks" ? checklist : <Chronicle incidents={first.timeline} time={head.time} seek={seek} />}
      </aside>
      {reporting && (
        <Modal title="Reports" look="drawer" onClose={() => setReporting(false)}>
          {() => (
            <>
              {undecided.length > 0 && <Notice>Under Marks, you have yet to judge {list(undecided)}.</Notice>}
              <p>Each opens in a new tab, ready to print or to save as a PDF.</p>
              <ul>
                {[undefined, ...debrief.cast.filter((actor) => actor.trainee && !actor.absent)].map((actor) => (
                  <li key={actor?.role}>
                    <a href={file(`report?trainee=${path(actor?.role ?? "")}`)} target="_blank" rel="noreferrer">
                      {actor ? nameOf(actor) : "The whole exercise"}
                    </a>
                  </li>
                ))}
              </ul>
              <p>
                For a learning record store, <a href={file("xapi")}>download the xAPI statements</a>.
              </p>
            </>
          )}
        </Modal>
      )}
    </div>
  );
}
