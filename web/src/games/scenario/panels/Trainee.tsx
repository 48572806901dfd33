import { useEffect, useId, useState } from "preact/hooks";
import { Confirm } from "../../../ui/Dialog";
import { distance, gap, nearest } from "../geometry";
import { matching } from "../match";
import type { Seat } from "../Pictures";
import { metres, say } from "../words";
import { Notebook } from "./Notebook";
import { Button, Field, Form, Group } from "./parts";

const mostMatches = 3;

export function Deeds(seat: Seat) {
  const { sitting, walker } = seat;
  const { scene, things, chosen, self } = sitting;
  const alone = scene.actions.filter((action) => action.alone);
  const labelOf = (id: string) => things[id]?.label ?? id;
  const done = (label: string) => self?.entries?.some(({ kind, labels }) => kind === "action" && labels?.[0] === label);
  // By name, so that the list does not shuffle as they walk.
  const nearby = walker.nearby.sort((a, b) => labelOf(a).localeCompare(labelOf(b)) || a.localeCompare(b));
  return (
    <>
      <Chosen {...seat} />
      <Group title={say("scenario.do.nearby")} shortcut="N">
        <div class="picks">
          {nearby.map((id) => (
            <Button key={id} pressed={id === chosen} onPress={() => walker.choose(id)}>
              {labelOf(id)}
            </Button>
          ))}
        </div>
        {nearby.length === 0 && <p class="quiet">{say("scenario.do.nothing_near")}</p>}
      </Group>
      {alone.length > 0 && (
        <Group title={say("scenario.do.anywhere")}>
          <div class="stack">
            {alone.map(({ id, label }) => (
              <Button
                key={id}
                look={done(label) ? "done" : undefined}
                idle={sitting.stopped}
                onPress={() => sitting.give("act", { action: id, object: "" })}
              >
                {label}
              </Button>
            ))}
          </div>
        </Group>
      )}
      <Finish {...seat} />
    </>
  );
}

function Chosen({ sitting, walker }: Seat) {
  const { scene, chosen = "", figure } = sitting;
  const thing = sitting.things[chosen];
  if (!thing || !figure) return <p class="chosen quiet">{say("scenario.do.none")}</p>;
  const far = gap(thing, figure);
  return (
    <div class="chosen">
      <h3>
        {thing.label} <small>{far > scene.reach ? metres(far) : say("scenario.do.in_reach")}</small>
      </h3>
      <div class="picks">
        <Button look="primary" shortcut="E" idle={sitting.stopped} onPress={() => walker.handle(chosen, "examine")}>
          {say("scenario.do.examine")}
        </Button>
        {scene.cast.some(({ id, trainee }) => id === chosen && !trainee) && (
          <Button onPress={() => sitting.set({ tab: "ask" })}>{say("scenario.do.ask")}</Button>
        )}
        {thing.actions?.map((action, i) => (
          <Button
            key={action}
            shortcut={i ? undefined : "R"}
            idle={sitting.stopped}
            onPress={() => walker.handle(chosen, "act", { action })}
          >
            {scene.actions.find(({ id }) => id === action)?.label}
          </Button>
        ))}
        {thing.item && (
          <Button
            shortcut={thing.actions ? undefined : "R"}
            idle={sitting.stopped}
            onPress={() => walker.handle(chosen, "take")}
          >
            {say("scenario.do.take")}
          </Button>
        )}
        <Button idle={sitting.stopped} onPress={() => walker.photograph(chosen)}>
          {say("scenario.do.photograph")}
        </Button>
        <Button idle={sitting.stopped} onPress={() => walker.measure(nearest(thing, figure))}>
          {say(figure.tape ? "scenario.do.tape_to" : "scenario.do.tape_from")}
        </Button>
        <Button shortcut="G" idle={sitting.stopped} onPress={() => walker.handle(chosen)}>
          {say("scenario.do.go")}
        </Button>
      </div>
    </div>
  );
}

function Finish({ sitting }: Seat) {
  return (
    <div class="group">
      {sitting.self?.finished ? (
        <p role="status">{say("scenario.finish.waiting")}</p>
      ) : (
        <Confirm
          look="plain"
          action={say("scenario.finish.action")}
          title={say("scenario.finish.title")}
          yes={say("scenario.finish.yes")}
          no={say("scenario.cancel")}
          idle={sitting.stopped}
          onConfirm={() => sitting.give("finish")}
        >
          <p>{say("scenario.finish.text")}</p>
        </Confirm>
      )}
    </div>
  );
}

/** A trainee who is assessed sees only the questions that match what they have typed. */
export function Ask({ sitting }: Seat) {
  const { scene, view, chosen } = sitting;
  const others = scene.cast.filter(({ id, trainee, remote }) => !trainee && (remote || view.people[id]));
  const [[whom, setWhom], [text, setText]] = [useState<string>(), useState("")];
  useEffect(() => void (others.some(({ id }) => id === chosen) && setWhom(chosen)), [chosen]);
  const part = others.find(({ id }) => id === whom) ?? others.find(({ remote }) => remote) ?? others[0];
  const id = useId();
  if (!part) return <p class="quiet">{say("scenario.ask.nobody")}</p>;

  const { questions = [] } = part;
  const matches = matching(questions, text).slice(0, mostMatches);
  const offered = scene.guided ? [...new Set([...matches, ...questions])] : matches;
  const figure = sitting.things[part.id];
  const unheard = figure && sitting.figure && distance(figure, sitting.figure) > scene.earshot;
  const ask = (topic: string) =>
    sitting.give("ask", { whom: part.id, topic, text: topic ? "" : text.trim() }) && !unheard && setText("");
  // A stand-in cannot follow a trainee's own words, so Enter goes to the best match if there is one.
  const submit = () =>
    matches.length > 0
      ? document.getElementById(`${id}-offered`)?.querySelector("button")?.focus()
      : text.trim() && ask("");
  return (
    <>
      <fieldset class="picks" aria-labelledby={id}>
        <h3 id={id}>{say("scenario.ask.whom")}</h3>
        {others.map((other) => (
          <Button key={other.id} pressed={other === part} onPress={() => setWhom(other.id)}>
            {other.label}
          </Button>
        ))}
      </fieldset>
      {unheard && <p class="quiet">{say("scenario.refused.unheard")}</p>}
      <Form look="group" onSubmit={submit}>
        <Field label={say("scenario.ask.question")} value={text} onInput={setText} />
        <p class="quiet" aria-live="polite">
          {say(
            offered.length > 0 ? "scenario.ask.choose" : text.trim() ? "scenario.ask.unmatched" : "scenario.ask.type",
          )}
        </p>
        <div class="stack" id={`${id}-offered`}>
          {offered.map(({ topic, ask: words }) => (
            <Button key={topic} idle={sitting.stopped} onPress={() => ask(topic)}>
              {words}
            </Button>
          ))}
        </div>
        <button
          type="button"
          class="link"
          aria-disabled={sitting.stopped}
          disabled={!text.trim()}
          onClick={() => ask("")}
        >
          {say("scenario.ask.own")}
        </button>
      </Form>
    </>
  );
}

export const Notes = ({ sitting }: Seat) => <Notebook sitting={sitting} entries={sitting.self?.entries} />;

export function Brief({ sitting: { scene, view, self, part, able } }: Seat) {
  const guide = part?.trainee && view.guide;
  return (
    <>
      <Group title={scene.title}>
        <p>{scene.about}</p>
        <p>{self?.brief}</p>
      </Group>
      {guide && (
        <Group title={guide.stage.label}>
          <ul class="tasks">
            {guide.stage.tasks.map(({ id, text }) => (
              <li key={id} class={guide.done[id] ? "done" : undefined} aria-current={id === guide.next}>
                {text} {guide.done[id] && <span class="hidden">{say("scenario.notes.done")}</span>}
              </li>
            ))}
          </ul>
        </Group>
      )}
      {able && !part?.remote && (
        <Group title={say("scenario.help.title")}>
          <p>{say(scene.plan ? "scenario.help.plan" : "scenario.help.walk")}</p>
          <p>{say("scenario.help.keys")}</p>
        </Group>
      )}
    </>
  );
}
