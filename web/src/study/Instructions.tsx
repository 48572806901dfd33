import { Controls } from "../input/Controls";
import { useKit } from "../input/kit";
import { deviceName } from "../input/labels";
import { blocker, neighbours } from "../station/turns";
import { Heading, Notice, Primary } from "../ui/parts";
import type { Step } from "../wire.gen";
import { list } from "../words/format";
import { fill, nameOf, say } from "../words/say";
import { Company, isCoach } from "./Company";
import { Prose } from "./Prose";
import type { Person } from "./person";

const setbacks = ["interrupted", "cancelled", "failed"] as const;

/** What a participant reads and checks before committing to a trial. */
export function Instructions({ person, people, step }: { person: Person; people: Person[]; step: Step }) {
  const { lobby, token, status } = person;
  const kit = useKit(token, step.controls, people.length > 1 ? neighbours(person, people) : undefined);
  const ahead = blocker(person, people)?.status?.participant;
  const commit = () => {
    person.assign(kit.assignments);
    lobby.send({ commit: { step: step.id } });
  };

  const setback = setbacks.find((name) => name === status?.last?.status);
  const kind = step.kind === "test" ? "test" : "practice";
  const company = (["alone", "pair"] as const)[step.partners] ?? "team";
  const { coaching } = step;
  const coaches = isCoach(step);
  const when = !coaching?.during ? "after" : coaching.after ? "both" : "during";
  const roles = list(step.roles.map((role) => nameOf("role", role) ?? role));
  const score = (step.goal && nameOf("score", step.goal)) ?? step.emphasis;
  const fallback = kit.assignments.find((a) => a.device !== a.control.means?.[0]?.device)?.device;
  return (
    <>
      {setback && <Notice>{say(`step.after.${setback}`)}</Notice>}
      <div class={step.instructions.length > 0 ? "columns" : "columns single"}>
        <div>
          <Heading>
            {coaches ? say("coach.title") : fill(`step.${kind}.${company}`, { count: step.partners + 1 })}
          </Heading>
          {step.partners > 0 && !coaches && (
            <p class="lead">{fill("step.role", { roles: <strong>{roles}</strong> })}</p>
          )}
          {coaching && <p class="lead">{coaches ? say(`coach.task.${when}`) : say(`coached.${when}`)}</p>}
          <Company step={step} style="lead" />
          {score && <p class="lead">{fill("step.emphasis", { score: <strong>{score}</strong> })}</p>}
          {step.instructions.map((html) => (
            <Prose key={html} html={html} />
          ))}
        </div>
        <div class="sticky">
          {!coaches && <Controls kit={kit} />}
          {ahead && <Notice>{fill("station.blocked", { participant: ahead })}</Notice>}
          <Primary onPress={commit} disabled={!kit.complete || !lobby.free || Boolean(ahead)}>
            {fallback && kit.complete ? say("step.ready_with", { device: deviceName(fallback) }) : say("step.ready")}
          </Primary>
          {!kit.complete && <p class="quiet">{say("step.unready")}</p>}
        </div>
      </div>
    </>
  );
}
