import { useMemo } from "preact/hooks";
import { count, endings } from "../staff/words";
import type { Arm, Fates, Results } from "../wire.gen";
import type { Lines } from "./draw";
import { Chart, Figures, Key, Legend, More, Section } from "./parts";
import { number, percent } from "./words";

const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);

/** The participant flow, after CONSORT. Each box is the sum of those that it leads to. */
export function Participants({ results: { enrolled, unassigned, arms } }: { results: Results }) {
  const erased = sum(arms.map((arm) => arm.flow.erased));
  return (
    <Section title="Participant flow">
      {enrolled === 0 ? (
        <p class="empty">Nobody has enrolled yet.</p>
      ) : (
        <div class="flow">
          <div class="trunk">
            <Box name="Enrolled" n={enrolled} />
            <div class="branch">
              <Box name="Not assigned" n={unassigned.people} parts={parts(unassigned, "Not yet assigned")} />
            </div>
            <Box name="Assigned" n={enrolled - unassigned.people} />
          </div>
          <div class="arms">
            {arms.map((arm, i) => (
              <Column key={arm.condition} arm={arm} index={i} />
            ))}
          </div>
        </div>
      )}
      {erased > 0 && (
        <p class="quiet">
          {count(erased, "person", "people")} withdrew and had their trials erased. They count as not having started,
          unless they had finished.
        </p>
      )}
      {arms.some((arm) => arm.flow.sessions.length > 0) && <Remaining arms={arms} />}
    </Section>
  );
}

type Part = [name: string, n: number];

function reasons({ lost }: Fates): Part[] {
  return Object.entries(endings).map(([ending, name]) => [name, lost[ending] ?? 0]);
}

const parts = (fates: Fates, going: string): Part[] => [
  [going, fates.going],
  ...reasons(fates),
  ["Finished", fates.finished],
];

function Box({ name, n, parts = [] }: { name: string; n: number; parts?: Part[] }) {
  const some = parts.filter(([, n]) => n > 0);
  return (
    <div class="box">
      <p>
        {name} <strong>{number(n)}</strong>
      </p>
      {some.length > 0 && (
        <ul>
          {some.map(([name, n]) => (
            <li key={name}>
              {name} <span>{number(n)}</span>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

function Column({ arm, index }: { arm: Arm; index: number }) {
  const { assigned, unstarted, started, lost, attrition } = arm.flow;
  return (
    <section class="arm" aria-label={arm.condition}>
      <div class="box head">
        <Key arm={arm} index={index} />
        <p>
          Assigned <strong>{number(assigned)}</strong>
        </p>
      </div>
      <div class="branch">
        <Box name="Not started" n={unstarted.people} parts={parts(unstarted, "Yet to start")} />
      </div>
      <Box name="Started" n={started.people} />
      <div class="branch">
        <Box name="Lost" n={sum(Object.values(started.lost))} parts={reasons(started)} />
        <Box name="Still going" n={started.going} />
      </div>
      <Box name="Finished" n={started.finished} />
      <p class="attrition">
        Attrition <strong>{percent(attrition)}</strong>{" "}
        <span class="quiet">
          {number(lost)} of {number(assigned)} lost
        </span>
      </p>
    </section>
  );
}

function remainingLines(arms: Arm[]): Lines {
  const sessions = Math.max(...arms.map((arm) => arm.flow.sessions.length));
  const series = arms.map(({ condition, flow }) =>
    [{ session: 0, remaining: flow.assigned }, ...flow.sessions].map(({ session, remaining }) => ({
      at: session,
      value: (100 * remaining) / flow.assigned,
      n: remaining,
      tip: `${condition}\n${remaining} of ${count(flow.assigned, "person", "people")}`,
    })),
  );
  const places = Array.from({ length: sessions + 1 }, (_, i) => (i ? `${i}` : "Assigned"));
  return { axis: "Session", places, series, domain: [0, 100] };
}

function Remaining({ arms }: { arms: Arm[] }) {
  const lines = useMemo(() => remainingLines(arms), [arms]);
  const cell = (i: number) => (arm: Arm) => {
    const s = arm.flow.sessions[i];
    return s && `${number(s.remaining)} (${number(s.played)})`;
  };
  return (
    <>
      <figure class="card">
        <h3>People remaining, as a percentage of those assigned</h3>
        <Legend arms={arms} />
        <Chart label="People remaining by session. The figures follow as a table." lines={lines} height={220} counts />
        <figcaption class="quiet">
          Someone who was lost remains up to the last session in which they completed a trial. Those still going remain
          throughout. Here n counts people.
        </figcaption>
      </figure>
      <More summary="People remaining as a table">
        <Figures
          caption="People remaining, and in brackets those who have completed a trial in the session"
          corner="When"
          arms={arms}
          rows={lines.places.slice(1).map((session, i) => [`Session ${session}`, cell(i)])}
        />
      </More>
    </>
  );
}
