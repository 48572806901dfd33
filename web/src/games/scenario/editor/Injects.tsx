import { Select } from "../../../exercise/Select";
import { LinkButton } from "../../../ui/parts";
import type { Named } from "../../../wire.gen";
import { type Blank, type Blanks, blanksOf, effects, literal, readValue, recognise, spell } from "./effects";
import { type At, Entries, Line, Pick, read, Words, within } from "./fields";
import type { FormProps } from "./forms";
import { entriesOf } from "./sheet";

interface Props extends FormProps {
  /** The knowledge base's, once that has been read. */
  facts?: At;
  events: string[];
}

/** What an inject does until it is given something to do. */
const nothing = "pass";

export function Injects({ at, names, facts, events }: Props) {
  const known = Object.entries((facts && read(facts)) ?? {});
  const when = (verb: string, call: string, options: Named[]) =>
    options.map(({ id, label }) => ({
      id: `${call}(${literal(id)}, by="trainee")`,
      label: `A trainee ${verb}: ${label}`,
    }));
  const conditions = [
    ...when("does", "acted", names.actions),
    ...when("enters", "entered", names.zones),
    ...when("examines", "examined", names.things),
    ...known.map(([name, value]) => ({ id: `facts.${name} != ${literal(value)}`, label: `The fact ${name} changes` })),
  ];
  const timing = ({ at, when }: Record<string, unknown>) => (at ? `at ${at}` : when ? "on a condition" : "by button");
  return (
    <>
      <p class="quiet">Each inject is a button on the trainer’s page. It can also fire by itself.</p>
      <Entries at={within(at, "injects")} noun="inject" aside={timing} fresh={(label) => ({ label, do: nothing })}>
        {(inject) => (
          <>
            <Words at={inject} name="label" label="Words on its button" />
            <Words at={inject} name="at" label="Fires at, such as 2m30s" />
            <Pick at={inject} name="when" label="Fires when" options={conditions} none="No condition" />
            <Effects at={within(inject, "do")} names={names} facts={facts} events={events} />
          </>
        )}
      </Entries>
      {facts && (
        <>
          <h2>Facts</h2>
          <p class="quiet">An inject can set a fact, and other injects and rules can wait for that.</p>
          <Entries at={facts} noun="fact" aside={(value) => `begins as ${value}`} fresh={() => false}>
            {(fact) => (
              <Line
                label="It begins as"
                value={String(read(fact) ?? "")}
                onChange={(text) => fact.sheet.set(fact.path, readValue(text))}
              />
            )}
          </Entries>
        </>
      )}
    </>
  );
}

function Effects({ at, names, facts, events }: Props) {
  const script = String(read(at) ?? "").trim();
  const lines = script.split("\n").filter((line) => line && line !== nothing);
  const put = (all: string[]) => at.sheet.set(at.path, all.filter(Boolean).join("\n") || nothing);
  if (/^\s/m.test(script))
    return <Line label="What it does, as script" kind="long" value={script} onChange={(text) => put([text])} />;

  const optionsFor = (blanks: Blanks): Partial<Record<Blank, Array<Named | string>>> => ({
    thing: names.things,
    speaker: [{ id: "", label: "As narration" }, ...names.speakers],
    sound: names.sounds,
    animation: names.animations(names.modelOf(blanks.thing ?? "")),
    fact: entriesOf(facts && read(facts)).map(([name]) => name),
    event: events,
  });
  const labels: Blanks = { text: "Words", sound: "Sound", animation: "Animation", value: "To" };
  const first = (options?: Array<Named | string>) => (typeof options?.[0] === "object" ? options[0].id : options?.[0]);
  const offered = effects.filter((effect) => blanksOf(effect).every((name) => optionsFor({})[name]?.length !== 0));
  const add = (id: string) => {
    const effect = effects.find((effect) => effect.id === id);
    const thing = first(names.things);
    const usual = Object.entries(optionsFor({ thing })).map(([name, options]) => [name, first(options)]);
    if (effect) put([...lines, spell(effect, { value: "True", ...Object.fromEntries(usual) })]);
  };
  return (
    <fieldset class="steps spanning">
      <legend>What it does</legend>
      {lines.map((line, i) => {
        const [effect, blanks = {}] = recognise(line) ?? [];
        return (
          <div key={i} class="fields">
            {!effect && <Line label="Script" kind="long" value={line} onChange={(text) => put(lines.with(i, text))} />}
            {effect &&
              blanksOf(effect).map((name) => {
                const options = optionsFor(blanks)[name];
                const onChange = (text: string) => put(lines.with(i, spell(effect, { ...blanks, [name]: text })));
                const field = { label: labels[name] ?? effect.label, value: blanks[name] ?? "", onChange };
                return options ? (
                  <Select key={name} {...field} options={options} />
                ) : (
                  <Line key={name} {...field} kind={name === "text" ? "long" : undefined} />
                );
              })}
            <LinkButton onClick={() => put(lines.toSpliced(i, 1))}>Remove this effect</LinkButton>
          </div>
        );
      })}
      <Select label="Add an effect" value="" options={offered} onChange={add} />
    </fieldset>
  );
}
