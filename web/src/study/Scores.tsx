import { Heading, Primary } from "../ui/parts";
import type { Score } from "../wire.gen";
import { figure, quantity } from "../words/format";
import { nameOf, say } from "../words/say";

/** The scores of a trial, as the hub has stored them. */
export function Scores({ scores, onContinue }: { scores: Score[]; onContinue(): void }) {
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
      <Heading>{say("scores.title")}</Heading>
      {list("scores", goals)}
      <Primary onPress={onContinue}>{say("scores.continue")}</Primary>
      {list("measures", measures)}
    </div>
  );
}

function write({ value, unit }: Score): string {
  if (unit === "ms") return quantity(value, "millisecond");
  return unit ? `${figure(value)} ${unit}` : figure(value);
}
