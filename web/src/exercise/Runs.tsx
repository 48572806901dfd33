import { useMemo, useState } from "preact/hooks";
import type { Verdicts } from "../games/view";
import { useAnswer } from "../replay/answer";
import { call, path } from "../staff/api";
import { AskButton, type Form } from "../staff/Modal";
import { Table, Tag } from "../staff/parts";
import { go, href } from "../staff/route";
import { when } from "../staff/words";
import type { Debrief, Exercise, Rewind, Run } from "../wire.gen";
import { clock } from "../words/format";
import { Debriefing } from "./Debriefing";
import { originOf, runOf, runsOf } from "./lineage";
import { Select } from "./Select";
import { shelfOfExercise } from "./shelf";

export function Runs({ exercise: x }: { exercise: Exercise }) {
  const shelf = shelfOfExercise(x.id);
  return (
    <Table label="Runs" columns={["Run", "Began", "From", "To", "Ending", "Compare"]} empty="">
      {runsOf(x).map((run) => {
        const parent = runOf(x, run.parent);
        return (
          <tr key={run.id}>
            <td>
              <a href={shelf.debrief?.(run.id)}>Debrief of run {run.number}</a>
            </td>
            <td>{when(run.began)}</td>
            <td>{originOf(x, run)}</td>
            <td>{clock(run.length ?? 0)}</td>
            <td>
              <Tag is={run.status ?? "running"} />{" "}
              <span class="quiet">{[run.reason, run.note].filter(Boolean).join(". ")}</span>
              {run.breaks.map((text) => (
                <div key={text} class="quiet">
                  {text}
                </div>
              ))}
            </td>
            <td>{parent && <a href={shelf.href([run.id, parent.id])}>Beside run {parent.number}</a>}</td>
          </tr>
        );
      })}
    </Table>
  );
}

/** The debrief of a run, with the ways to its exercise's others. */
export function Review({ id, run: asked }: { id: string; run: string }) {
  const route = path("exercises", id);
  const shelf = useMemo(() => shelfOfExercise(id), [id]);
  const { value: x, report } = useAnswer(route, () => call<Exercise>(route));
  if (!x) return report;
  const [runs, run] = [runsOf(x), runOf(x, asked)];
  const shown = run?.id ?? asked;
  return (
    <Debriefing key={shown} shelf={shelf} route={route} id={shown}>
      {(time) => (
        <>
          {runs.length > 1 && (
            <Select
              bare
              label="Run"
              value={shown}
              options={runs.map((r) => ({ id: r.id, label: `Run ${r.number}, from ${originOf(x, r).toLowerCase()}` }))}
              onChange={(other) => go("exercises", id, "debrief", other)}
            />
          )}
          <a href={href("exercises", id)}>The exercise</a>
          {run?.note && <a href={href("scenarios", x.scenario, "improvised")}>{run.note}</a>}
          {run && <RewindButton exercise={x} run={run} time={time} />}
        </>
      )}
    </Debriefing>
  );
}

export function RewindButton({ exercise: x, run, time }: { exercise: Exercise; run: Run; time?: number }) {
  const rewind = async (form: Form) => {
    const [typed, exact] = [readClock(form.text("time")), Number(form.text("exact"))];
    if (typed === undefined) throw new Error("Write the time as minutes and seconds, such as 2:30.");
    const to: Rewind = { run: run.id, time: clock(exact) === clock(typed) ? exact : typed };
    await call(path("exercises", x.id, "rewind"), "POST", to);
    go("exercises", x.id);
  };
  return (
    <AskButton action="Rewind" title="Rewind, and try again" yes="Rewind" act={rewind}>
      <Moments id={run.id} ask={() => soFar(x, run.id)} initially={time} />
      <p class="quiet">
        This run is kept. Everyone is taken into the new one, which begins{" "}
        {x.state === "paused" ? "paused" : "after a countdown"}.
      </p>
    </AskButton>
  );
}

const debriefOf = (exercise: string, run: string) =>
  call<Debrief>(path("exercises", exercise, "recordings", run, "debrief"));

/** A run has no recording until it is played, and is until then its parent's beginning. */
async function soFar(x: Exercise, id: string): Promise<Debrief> {
  const { parent, from = 0, status } = x.runs.find((run) => run.id === id) ?? {};
  try {
    return await debriefOf(x.id, id);
  } catch (error) {
    if (!parent || status) throw error;
    const debrief = await debriefOf(x.id, parent);
    return { ...debrief, length: from, timeline: debrief.timeline.filter(({ time }) => time <= from) };
  }
}

/** Fetches what was judged in the breaks of a run, if its latest part carries it on. */
export function useVerdicts(exercise: string, { id, continues, parent, from = 0 }: Run) {
  return useAnswer(id, async (): Promise<Verdicts> => {
    if (!continues || !parent) return {};
    const tasks = (await debriefOf(exercise, parent)).sections.flatMap((section) => section.tasks);
    const all = tasks.flatMap(({ id, reviews = [] }) =>
      reviews.map(({ earned, until = from }) => [id, { earned, until }]),
    );
    return Object.fromEntries(all); // so the last on each task
  });
}

function Moments({ id, ask, initially = 0 }: { id: string; ask(): Promise<Debrief>; initially?: number }) {
  const { value: debrief, report } = useAnswer(id, ask, "Finding the bookmarks…");
  const [exact, setExact] = useState(initially);
  const [typed, setTyped] = useState<string>();
  const choose = (time: number) => {
    setExact(time);
    setTyped(undefined);
  };
  const bookmarks = debrief?.timeline.filter(({ kind }) => kind === "bookmark") ?? [];
  return (
    <>
      {report}
      {bookmarks.length > 0 && (
        <ul class="moments" aria-label="Bookmarks">
          {bookmarks.map(({ time, text }, i) => (
            <li key={i}>
              <button type="button" aria-pressed={time === exact && typed === undefined} onClick={() => choose(time)}>
                {clock(time)} <bdi>{text}</bdi>
              </button>
            </li>
          ))}
        </ul>
      )}
      <label class="entry">
        Time{debrief && `, from 0:00 to ${clock(debrief.length)}`}
        <input
          type="text"
          name="time"
          required
          value={typed ?? clock(exact)}
          onInput={(e) => setTyped(e.currentTarget.value)}
        />
      </label>
      <input type="hidden" name="exact" value={exact} />
    </>
  );
}

/** Reads a time as `clock` writes it. */
function readClock(text: string): number | undefined {
  const [, minutes, seconds] = /^\s*(\d{1,3})[:.]([0-5]\d)\s*$/.exec(text) ?? [];
  return minutes === undefined ? undefined : 60_000 * Number(minutes) + 1000 * Number(seconds);
}
