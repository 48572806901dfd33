import { useState } from "preact/hooks";
import { Select } from "../../../exercise/Select";
import { call } from "../../../staff/api";
import { Form } from "../../../staff/Modal";
import { Table } from "../../../staff/parts";
import { useTask } from "../../../staff/task";
import { count } from "../../../staff/words";
import { capitalise, Notice } from "../../../ui/parts";
import type { DirectorWish, Generated, Outline, Storyline } from "../../../wire.gen";
import { clock } from "../../../words/format";
import { type At, Entries, Line, Pick, read, within } from "./fields";
import { entriesOf } from "./sheet";

const mostRejections = 200;

interface Props {
  /** The top of the file of accepted plans. */
  at: At;
  route: string;
  outline: Outline;
}

export function Generate({ at, route, outline }: Props) {
  const task = useTask();
  const [layout, setLayout] = useState("");
  const [difficulty, setDifficulty] = useState("");
  const [made, setMade] = useState<{ wish: DirectorWish; batch: Generated }>();
  if (outline.events.length === 0) {
    return (
      <p class="empty">
        {outline.title
          ? "Generation draws on the events of a knowledge base, and this scenario has none. A built-in one’s rules.yaml shows how they are written."
          : "Mend the scenario’s mistakes first."}
      </p>
    );
  }
  const submit = (event: Event) => {
    event.preventDefault();
    const form = new Form(event.currentTarget as HTMLFormElement);
    const wish: DirectorWish = {
      ...{
        layout,
        difficulty: Number(difficulty),
        length: 60 * Number(form.text("minutes")),
        count: Number(form.text("count")),
      },
      ...{ objectives: form.getAll("objective") as string[], without: form.getAll("without") as string[] },
      seed: Math.floor(Math.random() * 2 ** 32),
    };
    task.run("Generating…", async () =>
      setMade({ wish, batch: await call<Generated>(`${route}/generate`, "POST", wish) }),
    );
  };
  const drop = (gone: Storyline) =>
    made && setMade({ ...made, batch: { ...made.batch, scenarios: made.batch.scenarios.filter((s) => s !== gone) } });
  const accept = (story: Storyline, name: string, plan: string) => {
    const taken = entriesOf(read(at)).map(([name]) => name.toLowerCase());
    let free = name;
    for (let n = 2; taken.includes(free.toLowerCase()); n++) free = `${name} ${n}`;
    at.sheet.set([free], { layout: story.layout, plan });
    drop(story);
  };
  const ticks = (name: string, all: string[]) =>
    all.map((value) => (
      <label key={value} class="flag">
        <input type="checkbox" name={name} value={value} /> {capitalise(value)}
      </label>
    ));
  const { scenarios = [], rejected = [], obstacle } = made?.batch ?? {};
  return (
    <div class="generating">
      <form class="card" onSubmit={submit}>
        <div class="fields">
          <label class="entry">
            Length (minutes)
            <input type="number" name="minutes" min={1} max={240} defaultValue={10} required />
          </label>
          <label class="entry">
            How many
            <input type="number" name="count" min={1} max={20} defaultValue={3} required />
          </label>
          <Select
            label="Difficulty"
            value={difficulty}
            options={["1", "2", "3", "4", "5"]}
            none="Any"
            onChange={setDifficulty}
          />
          <Select label="Layout" value={layout} options={outline.layouts} none="Any" onChange={setLayout} />
        </div>
        <fieldset>
          <legend>Objectives that each must train</legend>
          {ticks("objective", outline.objectives)}
        </fieldset>
        <details>
          <summary>Events to rule out</summary>
          {ticks("without", outline.events)}
        </details>
        <div class="actions">
          <button type="submit" class="primary" aria-disabled={task.busy}>
            Generate
          </button>
        </div>
      </form>
      <div>
        {task.report}
        {obstacle && <Notice>{capitalise(obstacle)}.</Notice>}
        {scenarios.map((story) => (
          <Story
            key={story.layout + story.plan}
            {...{ story, outline, accept, drop }}
            wanted={made?.wish.objectives ?? []}
          />
        ))}
        {rejected.length > 0 && (
          <details>
            <summary>What the generator rejected, and why ({rejected.length})</summary>
            <Table label="Rejected" columns={["Step", "Event or sequence", "Reason"]} empty="">
              {rejected.slice(0, mostRejections).map(({ stage, what, layout, reason }, i) => (
                <tr key={i}>
                  <td>
                    {capitalise(stage)}
                    {layout && `, in ${layout}`}
                  </td>
                  <td>{what}</td>
                  <td>{reason}</td>
                </tr>
              ))}
            </Table>
            {rejected.length > mostRejections && <p class="quiet">These are the first {mostRejections}.</p>}
          </details>
        )}
        <h2>Accepted</h2>
        <p class="quiet">These are kept with the scenario, and offered when you set up an exercise.</p>
        <Entries
          at={at}
          noun="sequence"
          aside={({ layout, plan }) => `${layout}, ${count(String(plan).split(";").length, "event")}`}
        >
          {(kept) => (
            <>
              <Pick at={kept} name="layout" label="Layout" options={outline.layouts} />
              <Times
                plan={String(read(kept)?.plan ?? "")}
                onChange={(plan) => at.sheet.set(within(kept, "plan").path, plan)}
              />
            </>
          )}
        </Entries>
      </div>
    </div>
  );
}

/** A plan, with a line for each event. */
function Times({ plan, onChange }: { plan: string; onChange(plan: string): void }) {
  const change = (text: string) =>
    onChange(
      text
        .split(/\s*[;\n]\s*/)
        .filter(Boolean)
        .join("; "),
    );
  return (
    <Line label="A time and an event on each line" kind="long" value={plan.replace(/;\s*/g, "\n")} onChange={change} />
  );
}

interface StoryProps {
  story: Storyline;
  outline: Outline;
  wanted: string[];
  accept(story: Storyline, name: string, plan: string): void;
  drop(story: Storyline): void;
}

function Story({ story, outline, wanted, accept, drop }: StoryProps) {
  const [edited, setEdited] = useState<string>();
  const place = outline.layouts.find(({ id }) => id === story.layout)?.label ?? story.layout;
  const [name, setName] = useState(capitalise(story.events[0]?.name ?? place));
  const share = (seconds: number) => `${(100 * seconds) / story.length}%`;
  const unmet = outline.objectives.filter((objective) => !story.objectives.includes(objective));
  return (
    <article class="card story">
      <h2>
        {place}{" "}
        <span class="quiet">
          {clock(1000 * story.length)} long, at difficulty {story.difficulty}
        </span>
      </h2>
      <p>
        Trains{" "}
        {story.objectives.map((objective) => (
          <span key={objective} class="badge" data-is={wanted.includes(objective) ? "active" : "waiting"}>
            {objective}
          </span>
        ))}{" "}
        {unmet.length > 0 && <span class="quiet">but not {unmet.join(", ")}</span>}
      </p>
      {edited === undefined ? (
        <ol>
          {story.events.map(({ title, at, lasts, because, objectives = [] }) => (
            <li key={title}>
              <span class="countdown">{clock(1000 * at)}</span>
              <span>
                {capitalise(title)}
                <span class="quiet">
                  {because ? `Possible since ${because}.` : "Always possible."}{" "}
                  {objectives.length > 0 && `Trains ${objectives.join(", ")}.`}
                </span>
              </span>
              <span class="lane">
                <span style={{ left: share(at), width: share(lasts) }} />
              </span>
            </li>
          ))}
        </ol>
      ) : (
        <Times plan={edited} onChange={setEdited} />
      )}
      <div class="row">
        <Line label="Keep it as" value={name} onChange={(text) => setName(text || name)} />
        <button type="button" class="primary" onClick={() => accept(story, name, edited ?? story.plan)}>
          Accept
        </button>
        <button type="button" onClick={() => setEdited(edited === undefined ? story.plan : undefined)}>
          {edited === undefined ? "Edit" : "Undo the edits"}
        </button>
        <button type="button" onClick={() => drop(story)}>
          Reject
        </button>
      </div>
    </article>
  );
}
