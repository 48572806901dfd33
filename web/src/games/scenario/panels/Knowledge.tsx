// The director's knowledge base at work. Each control sends it a line of script.

import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { clock } from "../../../words/format";
import type { Seat } from "../Pictures";
import type { Sitting } from "../sitting";
import type { Desk } from "../types";
import { say } from "../words";
import { Button, Field, Form } from "./parts";

const mostListed = 60; // rules or events, before the search must narrow them

const call = (sitting: Sitting, name: string, text: string) =>
  sitting.give("script", { text: `${name}(${JSON.stringify(text)})` });

function Fold({
  title,
  count,
  open,
  children,
}: {
  title: string;
  count: number;
  open?: boolean;
  children: ComponentChildren;
}) {
  const [shown, setShown] = useState(open);
  return (
    <details class="group" open={shown} onToggle={({ currentTarget }) => setShown(currentTarget.open)}>
      <summary>
        {title} <small>{count}</small>
      </summary>
      {shown && children}
    </details>
  );
}

export function Knowledge({ sitting }: Seat) {
  const { board = {}, notes = [] } = sitting.view.desk as Desk;
  const fired = notes.filter(({ kind }) => /^(rule|event|inject|error)$/.test(kind));
  const plan = appointments(board.plan?.events);
  const error = notes.findLast(({ kind }) => kind === "error");
  const size = (kind: string) => Object.keys(board[kind] ?? {}).length;
  return (
    <>
      {error && sitting.time - error.time < 10_000 && (
        <p class="warning" role="alert">
          {error.text}
        </p>
      )}
      <Fold title={say("scenario.rules.plan")} count={plan.length} open>
        <Timeline sitting={sitting} plan={plan} states={board.event ?? {}} />
      </Fold>
      <Fold title={say("scenario.rules.facts")} count={size("fact")}>
        {Object.entries(board.fact ?? {}).map(([name, value]) => (
          <Fact key={`${name} ${value}`} {...{ sitting, name, value }} />
        ))}
      </Fold>
      <Fold title={say("scenario.rules.rules")} count={size("rule")}>
        <States sitting={sitting} states={board.rule} />
      </Fold>
      <Fold title={say("scenario.rules.events")} count={size("event")}>
        <States sitting={sitting} states={board.event} />
      </Fold>
      <Fold title={say("scenario.rules.log")} count={fired.length} open>
        <ol class="jottings">
          {fired.toReversed().map(({ n, time, kind, subject, text }) => (
            <li key={n} class={kind}>
              <time>{clock(time)}</time> <b>{subject}</b>
              <p>{text}</p>
            </li>
          ))}
        </ol>
      </Fold>
    </>
  );
}

interface Appointment {
  at: number;
  name: string;
}

const appointments = (plan = ""): Appointment[] =>
  plan.split(";").flatMap((entry) => {
    const [, minutes, seconds, name] = entry.trim().match(/^(\d+):(\d\d) (.+)$/) ?? [];
    return name ? [{ at: 1000 * (60 * Number(minutes) + Number(seconds)), name }] : [];
  });

function Timeline({
  sitting,
  plan,
  states,
}: {
  sitting: Sitting;
  plan: Appointment[];
  states: Record<string, string>;
}) {
  const { time, able, scene } = sitting;
  const [[name, setName], [when, setWhen]] = [useState(""), useState("")];
  const length = Math.min(Math.max(time, ...plan.map(({ at }) => at)) + 60_000, scene.duration);
  const along = (at: number) => ({ insetInlineStart: `${Math.min((100 * at) / length, 100)}%` });
  const written = (some: Appointment[]) => some.map(({ at, name }) => `${clock(at)} ${name}`);
  const replan = (entries: string[]) => call(sitting, "plan", entries.join("; "));
  const spare = Object.keys(states).filter((event) => !plan.some((planned) => planned.name === event));
  const [added, soon] = [spare.includes(name) ? name : spare[0], clock(30_000 * Math.ceil(time / 30_000 + 1))];
  const happened = (event: string) => states[event]?.startsWith("fired");
  return (
    <>
      <div class="agenda" aria-hidden="true">
        <div style={{ width: along(time).insetInlineStart }} />
        {plan.map(({ at, name }, i) => (
          <i key={i} class={happened(name) ? "done" : undefined} style={along(at)} title={`${clock(at)} ${name}`} />
        ))}
        <time>{clock(length)}</time>
      </div>
      {plan.length === 0 && <p class="quiet">{say("scenario.rules.no_plan")}</p>}
      <ol class="jottings">
        {plan
          .toSorted((a, b) => a.at - b.at)
          .map((planned) => (
            <li key={`${planned.at} ${planned.name}`} class="steered">
              <span>
                <time>{clock(planned.at)}</time> {planned.name}{" "}
                <small>{planned.at > time && !happened(planned.name) ? "" : states[planned.name]}</small>
              </span>
              {able && !happened(planned.name) && (
                <>
                  <Order
                    idle={sitting.stopped}
                    word={say("scenario.rules.fire")}
                    name={planned.name}
                    onPress={() => call(sitting, "fire", planned.name)}
                  />
                  <Order
                    idle={sitting.stopped}
                    word={say("scenario.rules.drop")}
                    name={planned.name}
                    onPress={() => replan(written(plan.filter((other) => other !== planned)))}
                  />
                </>
              )}
            </li>
          ))}
      </ol>
      {able && added && (
        <Form look="line" onSubmit={() => replan([...written(plan), `${when.trim() || soon} ${added}`]) && setWhen("")}>
          <input
            type="text"
            class="when"
            aria-label={say("scenario.rules.when")}
            placeholder={soon}
            value={when}
            onInput={({ currentTarget }) => setWhen(currentTarget.value)}
          />
          <select
            aria-label={say("scenario.rules.event")}
            value={added}
            onChange={({ currentTarget }) => setName(currentTarget.value)}
          >
            {spare.map((event) => (
              <option key={event}>{event}</option>
            ))}
          </select>
          <button type="submit" aria-disabled={sitting.stopped}>
            {say("scenario.rules.add")}
          </button>
        </Form>
      )}
    </>
  );
}

const Order = ({ word, name, ...button }: { word: string; name: string; idle: boolean; onPress(): void }) => (
  <Button label={`${word}: ${name}`} {...button}>
    {word}
  </Button>
);

function States({ sitting, states }: { sitting: Sitting; states?: Record<string, string> }) {
  const [search, setSearch] = useState("");
  return useMemo(() => {
    const found = Object.entries(states ?? {}).filter((entry) =>
      entry.join(" ").toLowerCase().includes(search.trim().toLowerCase()),
    );
    return (
      <>
        <Field label={say("scenario.rules.search")} value={search} onInput={setSearch} terse />
        <ul class="jottings">
          {found.slice(0, mostListed).map(([name, state]) => (
            <li key={name} class="steered">
              <span>
                {name} <small>{state}</small>
              </span>
              {sitting.able && (
                <>
                  <Order
                    idle={sitting.stopped}
                    word={say("scenario.rules.fire")}
                    name={name}
                    onPress={() => call(sitting, "fire", name)}
                  />
                  <Order
                    idle={sitting.stopped}
                    word={say(state === "off" ? "scenario.rules.enable" : "scenario.rules.disable")}
                    name={name}
                    onPress={() => call(sitting, state === "off" ? "enable" : "disable", name)}
                  />
                </>
              )}
            </li>
          ))}
        </ul>
        {found.length > mostListed && (
          <p class="quiet">{say("scenario.rules.more", { count: found.length - mostListed })}</p>
        )}
      </>
    );
  }, [states, search, sitting.stopped]);
}

/** The board writes a value as Starlark does. Text is shown and typed without its quotes. */
function Fact({ sitting, name, value }: { sitting: Sitting; name: string; value: string }) {
  const isText = /^"[^\\]*"$/.test(value);
  const shown = isText ? value.slice(1, -1) : value;
  const [text, setText] = useState(shown);
  const set = (to: string) => sitting.give("script", { text: `facts.${name} = ${to}` });
  if (/^(True|False)$/.test(value)) {
    const onClick = (event: Event) => {
      event.preventDefault();
      set(value === "True" ? "False" : "True");
    };
    return (
      <label class="fact">
        {name} <input type="checkbox" checked={value === "True"} disabled={!sitting.able} onClick={onClick} />
      </label>
    );
  }
  return sitting.able ? (
    <Form look="fact" onSubmit={() => set(isText ? JSON.stringify(text.trim()) : text)}>
      <Field label={name} value={text} onInput={setText} />
      {text !== shown && (
        <button type="submit" aria-disabled={sitting.stopped}>
          {say("scenario.rules.set")}
        </button>
      )}
    </Form>
  ) : (
    <p class="fact">
      {name} <b>{shown}</b>
    </p>
  );
}
