import { Select } from "../../../exercise/Select";
import { count } from "../../../staff/words";
import { LinkButton } from "../../../ui/parts";
import { type At, Colour, Entries, Flag, Pick, read, Several, Words, within } from "./fields";
import type { Names } from "./names";
import { type Data, entriesOf, listOf } from "./sheet";

export interface FormProps {
  /** The top of the scenario's main file. */
  at: At;
  names: Names;
}

export function About({ at, names }: FormProps) {
  return (
    <>
      <div class="fields">
        <Words at={at} name="title" label="Title" />
        <Words at={at} name="duration" label="Time limit, such as 15m" usual="30m" />
        <Words at={at} name="about" label="What everyone is told" kind="long" />
      </div>
      <h2>Items that trainees can carry</h2>
      <Entries
        at={within(at, "items")}
        noun="item"
        taken={names.things.map(({ id }) => id)}
        fresh={(label) => ({ model: "cone", label })}
      >
        {(item) => (
          <>
            <Words at={item} name="label" label="Name" />
            <Pick at={item} name="model" label="Model" options={Object.keys(names.stock.sizes)} />
            <Colour at={item} name="colour" label="Colour" />
          </>
        )}
      </Entries>
      <h2>Sounds of your own</h2>
      {names.soundFiles.length === 0 && <p class="quiet">Upload a sound under Files first.</p>}
      <Entries
        at={within(at, "sounds")}
        noun="sound"
        fresh={names.soundFiles[0] ? () => ({ file: names.soundFiles[0] }) : undefined}
      >
        {(sound) => (
          <>
            <Pick at={sound} name="file" label="File" options={names.soundFiles} />
            <Flag at={sound} name="loop" label="It repeats" />
          </>
        )}
      </Entries>
    </>
  );
}

/** A role player's script. */
export function Dialogue({ at, adds }: { at: At; adds?: boolean }) {
  return (
    <Entries
      at={at}
      noun="question"
      titled="ask"
      aside={(q) => q.answer}
      fresh={adds ? (ask) => ({ ask, answer: "I do not know." }) : undefined}
    >
      {(question) => (
        <>
          <Words at={question} name="ask" label="Question" kind="long" />
          <Words at={question} name="answer" label="Answer" kind="long" />
          <Several at={question} name="words" label="Other words that find it" />
        </>
      )}
    </Entries>
  );
}

export function Roles({ at, names }: FormProps) {
  const taken = ["trainer", "director", ...names.things.map(({ id }) => id)];
  return (
    <>
      <p class="quiet">Each role with a figure needs a start in every layout. Give it one under Layouts.</p>
      <Entries
        at={within(at, "roles")}
        noun="role"
        taken={taken}
        aside={(r) => r.kind}
        fresh={(label) => ({ kind: "role player", label })}
      >
        {(role) => (
          <>
            <Words at={role} name="label" label="Name" />
            <Pick at={role} name="kind" label="Kind" options={["trainee", "role player"]} />
            <Words at={role} name="count" label="How many" kind="number" usual={1} />
            <Colour at={role} name="colour" label="Clothes" />
            <Words at={role} name="brief" label="Brief, which only they see" kind="long" />
            <Words at={role} name="finding" label="What examining them finds" kind="long" />
            {read(role)?.kind === "trainee" ? (
              names.items.map(({ id, label }) => (
                <Words
                  key={id}
                  at={within(role, "carries")}
                  name={id}
                  label={`Carries: ${label}`}
                  kind="number"
                  usual={0}
                />
              ))
            ) : (
              <>
                <Words at={role} name="otherwise" label="Answer to anything else" usual="I can't remember." />
                <Flag at={role} name="remote" label="On the radio, with no figure" />
                <h2 class="spanning">Their script</h2>
                <Dialogue at={within(role, "dialogue")} adds />
              </>
            )}
          </>
        )}
      </Entries>
    </>
  );
}

export function Actions({ at, names }: FormProps) {
  const targets = [...names.things, ...names.tags.map((id) => ({ id, label: `Anything tagged ${id}` }))];
  return (
    <>
      <p class="quiet">Trainees can always examine, ask, measure and photograph. These are what else they can do.</p>
      <Entries
        at={within(at, "actions")}
        noun="action"
        aside={(a) => listOf(a.on).join(", ")}
        fresh={(label) => ({ label })}
      >
        {(action) => {
          const on: string[] = listOf(read(action)?.on);
          const put = (all: string[]) => at.sheet.set([...action.path, "on"], all.length > 0 ? all : undefined);
          return (
            <>
              <Words at={action} name="label" label="Words on its button" />
              {[...on, ""].map((target, i) => (
                <Select
                  key={i}
                  label={i > 0 ? `Or to (${i + 1})` : "It is done to"}
                  value={target}
                  options={targets}
                  none={i > 0 ? "Nothing else" : "Nothing in particular"}
                  onChange={(chosen) => put([...on, ""].with(i, chosen).filter(Boolean))}
                />
              ))}
              <Words at={action} name="result" label="What the trainee is then told" kind="long" />
            </>
          );
        }}
      </Entries>
    </>
  );
}

const marksOf = (stage: Data) => entriesOf(stage.tasks).reduce((sum, [, task]) => sum + Number(task.marks ?? 1), 0);

export function Stages({ at, names }: FormProps) {
  const scoring = (task: Data) =>
    `${count(Number(task.marks ?? 1), "mark")}, ${task.earn || task.if ? "automatic" : "by hand"}`;
  return (
    <Entries
      at={within(at, "checklist")}
      noun="stage"
      aside={(s) => count(marksOf(s), "mark")}
      fresh={(label) => ({ label, tasks: {} })}
    >
      {(stage) => (
        <>
          <Words at={stage} name="label" label="Name of the stage" />
          <Entries
            at={within(stage, "tasks")}
            noun="task"
            titled="text"
            taken={names.tasks}
            aside={scoring}
            fresh={(text) => ({ text })}
          >
            {(task) => (
              <>
                <Words at={task} name="text" label="Task" kind="long" />
                <Words at={task} name="prompt" label="Prompt, in guided mode" kind="long" />
                <Words at={task} name="marks" label="Marks" kind="number" usual={1} />
                <Words at={task} name="if" label="Only if (script, optional)" usual="such as now() <= 60" />
                <Steps at={within(task, "earn")} names={names} />
              </>
            )}
          </Entries>
        </>
      )}
    </Entries>
  );
}

/** The deeds that earn a task. */
function Steps({ at, names }: FormProps) {
  const channels = [
    { id: "near", label: "Aloud" },
    { id: "radio", label: "By radio" },
  ];
  const verbs = [
    { id: "examine", label: "Examines", options: names.things },
    { id: "photograph", label: "Photographs", options: names.things },
    { id: "measure", label: "Measures", options: names.things },
    { id: "ask", label: "Asks", options: names.players },
    { id: "act", label: "Does the action", options: names.actions },
    { id: "place", label: "Places", options: names.items },
    { id: "enter", label: "Enters", options: names.zones },
    { id: "say", label: "Speaks", options: channels },
  ];
  const steps = listOf(read(at));
  const add = (id: string) => at.sheet.append(at.path, { [id]: verbs.find((verb) => verb.id === id)?.options[0]?.id });
  return (
    <fieldset class="steps spanning">
      <legend>
        {steps.length > 0
          ? "It is earned when a trainee has done all of these"
          : "The trainer marks it by hand, unless you add steps"}
      </legend>
      {steps.map((step, i) => {
        const here = Array.isArray(read(at)) ? within(at, i) : at;
        const verb = verbs.find(({ id }) => step?.[id] !== undefined);
        const ends: string[] = listOf(step?.measure);
        const measure = (end: number) => (id: string) =>
          at.sheet.set([...here.path, "measure"], [ends[0], ends[1]].with(end, id).filter(Boolean));
        return (
          <div key={i} class="fields">
            {verb?.id === "measure" ? (
              <>
                <Select label="Measures" value={ends[0] ?? ""} options={names.things} onChange={measure(0)} />
                <Select
                  label="To"
                  value={ends[1] ?? ""}
                  options={names.things}
                  none="Its other end"
                  onChange={measure(1)}
                />
              </>
            ) : (
              verb && <Pick at={here} name={verb.id} label={verb.label} options={verb.options} />
            )}
            {verb?.id === "ask" && (
              <Pick at={here} name="about" label="About" options={names.topics(step.ask)} none="Anything" />
            )}
            {verb?.id === "act" && <Pick at={here} name="on" label="To" options={names.things} none="Anything" />}
            {verb?.id === "place" && <Pick at={here} name="in" label="In" options={names.zones} none="Any place" />}
            {verb?.id === "place" && <Words at={here} name="count" label="How many" kind="number" usual={1} />}
            <LinkButton onClick={() => at.sheet.remove(here.path)}>Remove this step</LinkButton>
          </div>
        );
      })}
      <Select label="Add a step" value="" options={verbs.filter(({ options }) => options.length > 0)} onChange={add} />
    </fieldset>
  );
}
