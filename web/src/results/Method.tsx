import type { Results, Sample } from "../wire.gen";
import { Figures, Section } from "./parts";
import { number, utc } from "./words";

const counts: Record<keyof Sample, string> = {
  games: "Games that count",
  teams: "Teams that played them",
  units: "The same, with re-paired teams as one",
  substituted: "Games left out: an agent stood in for a person",
  teamless: "Games left out: the intake of someone with no team",
};

export function Method({ results: { study, hash, version, versions, as_of, arms } }: { results: Results }) {
  const keys = Object.keys(counts) as Array<keyof Sample>;
  return (
    <Section title="Method">
      <ul class="method">
        <li>
          <strong>The team is the unit.</strong> Its games at a point are averaged first, and a joint game counts once.
          Someone who trains alone or with an agent is a team of one. Teams in which the same person completed trials,
          after re-pairing, are one unit throughout.
        </li>
        <li>
          <strong>Intervals</strong> are Student’s t, at 95%, across units. One unit gives a mean and no interval. They
          hold for each point alone, with no correction for the number of points, and are not a test of a difference.
        </li>
        <li>
          <strong>Only completed games count</strong>, and not those that staff had redone. Nor does one in which an
          agent stood in for a person, however briefly; the partner’s other games count as assigned. No game is left out
          for its timing.
        </li>
        <li>
          <strong>Missing is not zero</strong>, and nothing is imputed. Later points describe those who stayed, so read
          them beside the attrition, which counts every ending but finishing.
        </li>
        {versions.length > 1 && (
          <li>
            <strong>The study was amended.</strong> Games played under versions{" "}
            {new Intl.ListFormat("en-GB").format(versions.map(String))} are pooled, though their parameters may differ.
          </li>
        )}
      </ul>
      {arms.length > 0 && (
        <Figures
          caption="Completed games, in all trials"
          corner="Count"
          arms={arms}
          rows={keys.map((key) => [counts[key], (arm) => number(arm.sample[key])])}
        />
      )}
      <p class="quiet">
        Study <code>{study}</code>, version {version}, SHA-256 <code>{hash}</code>. The data run to {utc(as_of)}.
      </p>
    </Section>
  );
}
