import { Summary } from "../coach/Said";
import { Heading, Primary } from "../ui/parts";
import type { Outcome, Score } from "../wire.gen";
import { figure, quantity } from "../words/format";
import { nameOf, say } from "../words/say";

/** The scores of a trial, as the hub has stored them. */
export function Scores({ outcome, onContinue }: { outcome: Outcome; onContinue(): void }) {
  const { scores = [], advice, coached } = outcome;
  const list = (style: string, chosen: Score[]) => (
    <dl class={style}>
      {chosen.map((score) => (
        <div key={score.name} data-score={score.name}>
          <dt>{nameOf("score", score.name) ?? score.label}</dt>
          <dd>
            <bdi>{write(score)}</bdi>
          </dd>
        </div>
      ))}
    </dl>
  );
  const goals = scores.filter((score) => !score.measure);
  const measures = scores.filter((score) => score.measure);
  return (
    <div class="centre">
      <Heading>{say(coached ? "scores.coached" : "scores.title")}</Heading>
      {list("scores", goals)}
      {advice && <Summary title={say(coached ? "coach.sent" : "coached.title")} advice={advice} />}
      <Primary onPress={onContinue}>{say("scores.continue")}</Primary>
      {list("measures", measures)}
    </div>
  );
}

function write({ value, unit }: Score): string {
  if (unit === "ms") return quantity(value, "millisecond");
  return unit ? `${figure(value)} ${unit}` : figure(value);
}
