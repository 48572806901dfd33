import { Controls, useKit } from "../input/Controls";
import type { Assignment } from "../input/devices";
import { Heading, Notice, Primary, Wait } from "../ui/parts";
import type { Outcome, Step, Waiting } from "../wire.gen";

const setbacks: Record<string, string | undefined> = {
  interrupted: "The last game stopped early, because a connection was lost or the server was restarted.",
  cancelled: "The last game was called off before it began.",
  failed: "The last game could not be run or saved. If this happens again, tell the researcher.",
};

interface Props {
  participant: string;
  step: Step;
  last?: Outcome;
  offline?: boolean;
  onReady(assignments: Assignment[]): void;
}

/** What a participant reads and checks before committing to a trial. */
export function Instructions({ participant, step, last, offline, onReady }: Props) {
  const kit = useKit(participant, step.controls);
  const setback = last && setbacks[last.status];
  const company = ["on your own", "with a partner"][step.partners] ?? `with ${step.partners} partners`;
  const fallback = kit.assignments.find((a) => a.device !== a.control.means?.[0]?.device)?.device;
  return (
    <>
      {setback && <Notice>{setback} It does not count, and you will play it again.</Notice>}
      <div class={step.instructions.length > 0 ? "columns" : "columns single"}>
        <div>
          <Heading>{`${step.kind === "test" ? "Test" : "Practice"}, ${company}`}</Heading>
          {step.partners > 0 && (
            <p class="lead">
              You are the <strong>{step.roles.join(" and the ")}</strong>.
            </p>
          )}
          {step.emphasis && (
            <p class="lead">
              In this game, concentrate on your <strong>{step.emphasis}</strong> score.
            </p>
          )}
          {/* The server renders these from Markdown, and escapes any HTML in it. */}
          {step.instructions.map((html) => (
            <div key={html} class="prose" dir="auto" dangerouslySetInnerHTML={{ __html: html }} />
          ))}
        </div>
        <div class="sticky">
          <Controls kit={kit} />
          <Primary onPress={() => onReady(kit.assignments)} disabled={!kit.complete || offline}>
            {fallback && kit.complete ? `I’m ready, with the ${fallback}` : "I’m ready"}
          </Primary>
          {!kit.complete && <p class="quiet">Set up your controls first.</p>}
        </div>
      </div>
    </>
  );
}

export function WaitingRoom({ waiting, onCancel }: { waiting: Waiting; onCancel(): void }) {
  const some = (n: number, one: string, many: string) => (n === 1 ? one : `${n} ${many}`);
  const { vacant, offline, busy } = waiting;
  if (vacant + offline + busy === 0) {
    return (
      <div class="centre">
        <Heading>Starting</Heading>
        <Wait>Setting up your game…</Wait>
      </div>
    );
  }
  return (
    <div class="centre">
      <Heading key="waiting">Waiting for your team</Heading>
      {vacant > 0 && <Wait>{some(vacant, "A partner has", "partners have")} yet to join the study.</Wait>}
      {offline > 0 && <Wait>{some(offline, "Your partner has", "partners have")} yet to open their link.</Wait>}
      {busy > 0 && <Wait>{some(busy, "Your partner is", "partners are")} still reading, or finishing a game.</Wait>}
      <p class="quiet">
        Keep this page open. The game starts as soon as everyone is ready. If you have to leave, your place is kept.
      </p>
      <button type="button" onClick={onCancel}>
        Back to the instructions
      </button>
    </div>
  );
}
