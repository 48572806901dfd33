import { useState } from "preact/hooks";
import { useAnswer } from "../replay/answer";
import { call, path } from "../staff/api";
import { Form } from "../staff/Modal";
import { Option } from "../staff/parts";
import { go, href } from "../staff/route";
import { useTask } from "../staff/task";
import { count } from "../staff/words";
import { Heading, Notice } from "../ui/parts";
import type { Casting, Exercise, Listed, Outline, Player } from "../wire.gen";
import { Select } from "./Select";

const mostTrainees = 32;

/** Who plays a part: these two, or else the ID of the part whose person takes this one too. */
const [person, standIn] = [" person", " stand-in"];

export function SetUp({ scenario }: { scenario?: string }) {
  const { value: library, report } = useAnswer("", () => call<Listed[]>("scenarios"));
  const [chosen, choose] = useState(scenario);
  const name = chosen ?? library?.[0]?.name;
  return (
    <div class="modest arranging">
      <Heading>Set up an exercise</Heading>
      {report}
      {library && name && (
        <>
          <Select
            label="Scenario"
            value={name}
            options={library.map((s) => ({ id: s.name, label: `${s.title} (${s.name})` }))}
            onChange={choose}
          />
          <p class="quiet">
            {library.find((s) => s.name === name)?.about} <a href={href("scenarios", name)}>Edit this scenario</a>
          </p>
          <Terms key={name} scenario={name} />
        </>
      )}
    </div>
  );
}

function Terms({ scenario }: { scenario: string }) {
  const task = useTask();
  const [unled, setUnled] = useState(false);
  const [asked, setTrainees] = useState(0);
  const [chosenLayout, setLayout] = useState<string>();
  const [events, setEvents] = useState("");
  const [holders, setHolders] = useState<Record<string, string>>({});
  const trainees = unled ? 1 : asked;
  const route = `${path("scenarios", scenario, "check")}?trainees=${trainees}`;
  const { value: outline, report } = useAnswer(route, () => call<Outline>(route, "POST"));
  if (!outline) return report;
  const mistakes = outline.mistakes.length > 0 && (
    <Notice>
      This scenario has {count(outline.mistakes.length, "mistake")}.{" "}
      <a href={href("scenarios", scenario)}>See to that in the editor</a>.
    </Notice>
  );
  const [first] = outline.parts.filter((part) => part.trainee);
  if (!first) return mistakes;

  const kept = outline.plans.find((plan) => `kept ${plan.name}` === events);
  const layout = kept?.layout ?? chosenLayout ?? outline.layouts[0]?.id ?? "";
  const holder = (part: Casting): string => {
    if (unled) return part === first ? person : standIn;
    const given = holders[part.id] ?? (part.trainee ? person : standIn);
    return given === person || holders[given] === person ? given : standIn;
  };
  const sharers = (part: Casting) => outline.parts.filter((p) => p !== part && !p.trainee && holder(p) === person);
  const submit = (event: Event) => {
    event.preventDefault();
    const form = new Form(event.currentTarget as HTMLFormElement);
    const people = outline.parts
      .filter((part) => holder(part) === person)
      .map(({ id }): Player => {
        const others = outline.parts.filter((other) => holder(other) === id);
        return { name: form.text(`name ${id}`), roles: [id, ...others.map((other) => other.id)] };
      });
    const [flat, guided] = [form.text("view") === "plan", form.text("mode") === "guided"];
    const voice = form.text("voice") || undefined;
    const terms = { scenario, layout, plan: kept?.plan ?? events, flat, guided, trainees, unled, voice, people };
    task.run("Setting it up…", async () => go("exercises", (await call<Exercise>("exercises", "POST", terms)).id));
  };
  const role = first.id.replace(/\d+$/, "");
  return (
    <form onSubmit={submit}>
      {mistakes}
      <div class="thirds">
        <Select
          label="Layout"
          value={layout}
          options={outline.layouts.filter(({ id }) => !kept || id === layout)}
          onChange={setLayout}
        />
        {outline.events.length > 0 && (
          <Select
            label="Events"
            value={events}
            none="None planned"
            options={[
              { id: "generate", label: "Freshly generated" },
              ...outline.plans.map(({ name }) => ({ id: `kept ${name}`, label: name })),
            ]}
            onChange={setEvents}
          />
        )}
        {!unled && (
          <Select
            label="Number of trainees"
            value={String(asked || outline.parts.filter((part) => part.id.startsWith(role)).length)}
            options={Array.from({ length: mostTrainees }, (_, i) => String(i + 1))}
            onChange={(n) => setTrainees(Number(n))}
          />
        )}
      </div>
      <div class="thirds">
        <fieldset>
          <legend>View</legend>
          <Option name="view" value="3d" label="3D" initially>
            People walk about the scene.
          </Option>
          <Option name="view" value="plan" label="Plan">
            They move tokens on a drawing.
          </Option>
        </fieldset>
        <fieldset>
          <legend>Mode</legend>
          <Option name="mode" value="assessed" label="Assessed" initially>
            Trainees get no help.
          </Option>
          <Option name="mode" value="guided" label="Guided">
            They are prompted with each task.
          </Option>
        </fieldset>
        <fieldset>
          <legend>Trainer</legend>
          <Option name="led" value="yes" label="I lead it" initially onChoose={() => setUnled(false)}>
            You start, pause and mark it.
          </Option>
          <Option name="led" value="no" label="No trainer" onChoose={() => setUnled(true)}>
            One trainee practises when they like.
          </Option>
        </fieldset>
      </div>
      {!unled && (
        <fieldset>
          <legend>Voice</legend>
          <div class="thirds">
            <Option name="voice" value="" label="Text only" initially>
              People type what they say.
            </Option>
            <Option name="voice" value="never" label="Voice">
              They talk nearby, and by radio.
            </Option>
            <Option name="voice" value="if_agreed" label="Voice, recorded">
              For the debrief, if each agrees.
            </Option>
          </div>
        </fieldset>
      )}
      <table aria-label="Parts">
        <thead>
          <tr>
            <th>Part</th>
            <th>Played by</th>
            <th>Name (optional)</th>
          </tr>
        </thead>
        <tbody>
          {outline.parts.map((part) => (
            <tr key={part.id}>
              <th scope="row">
                {part.label} <span class="quiet">{part.trainee ? "trainee" : "role player"}</span>
              </th>
              <td>
                {unled ? (
                  part === first ? (
                    "A person"
                  ) : (
                    "The stand-in"
                  )
                ) : (
                  <Select
                    bare
                    label={`Who plays ${part.label}`}
                    value={holder(part)}
                    options={[
                      { id: person, label: "A person" },
                      { id: standIn, label: "The stand-in" },
                      ...(part.trainee ? [] : sharers(part)).map((p) => ({ ...p, label: `Whoever plays ${p.label}` })),
                    ]}
                    onChange={(given) => setHolders({ ...holders, [part.id]: given })}
                  />
                )}
              </td>
              <td>
                {holder(part) === person && (
                  <input type="text" name={`name ${part.id}`} aria-label={`Name for ${part.label}`} maxLength={100} />
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="quiet">
        The stand-in answers from a role player’s script, and does so too whenever their person is away. Names go on
        reports, and into no recording.
      </p>
      {task.report}
      <div class="actions">
        <button type="submit" class="primary" aria-disabled={task.busy}>
          Make the links
        </button>
      </div>
    </form>
  );
}
