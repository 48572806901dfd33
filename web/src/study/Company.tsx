import type { Step } from "../wire.gen";
import { say } from "../words/say";

export const isCoach = (step: Step) => Boolean(step.coaching) && step.roles.includes("coach");

/** Says what the study discloses of the others in a game. */
export function Company({ step, style }: { step?: Step; style: string }) {
  const { disclosed = [], partners = 0 } = step ?? {};
  const lines = disclosed.map(({ is, coach }) => {
    const who = coach ? "coach" : partners > 1 ? "one" : step && isCoach(step) ? "player" : "partner";
    return say(`company.${who}.${is}`);
  });
  return (
    <>
      {[...new Set(lines)].map((line) => (
        <p key={line} class={style}>
          {line}
        </p>
      ))}
    </>
  );
}
