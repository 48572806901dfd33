import { useMemo, useState } from "preact/hooks";
import type { Arm, Curve, CurvePoint, Results, Variable } from "../wire.gen";
import { Chart, Figures, Legend, More, Picker, Section } from "./parts";
import { fewTeams, linesOf, overflows, placesOf } from "./series";
import { curveName, interval, number, placeName, scoreName } from "./words";

/** A curve with no more sessions than this is first shown by trial. */
const fewSessions = 3;

const steps = ["session", "trial"] as const;

function usualStep(curve: Curve): string {
  const sessions = new Set(curve.by_session.map((p) => p.session).filter(Boolean));
  return sessions.size <= fewSessions ? "trial" : "session";
}

/** The learning curves and the sub-scores, which follow the same choice of trial. */
export function Curves({ results: { curves, scores, arms, blinded } }: { results: Results }) {
  const [chosen, setChosen] = useState<{ curve?: string; score?: string; step?: string }>({});
  const curve = curves.find((c) => curveName(c) === chosen.curve) ?? curves[0];
  const possible = steps.filter((step) => curve?.[`by_${step}`].length);
  const step = possible.find((s) => curve && s === (chosen.step ?? usualStep(curve))) ?? "session";
  const points = curve?.[`by_${step}`] ?? [];
  const had = scores.filter((s) => points.some((p) => p.scores[s.name]));
  const score = had.find((s) => s.name === (chosen.score ?? "total")) ?? had[0];
  if (!curve || !score) {
    return (
      <Section title="Learning curves">
        <p class="empty">
          There are no curves until someone in a team has completed a trial{blinded && " that every condition plays"}.
        </p>
      </Section>
    );
  }
  const choose = (key: keyof typeof chosen) => (value: string) => setChosen({ ...chosen, [key]: value });
  return (
    <>
      <Section title="Learning curves">
        <div class="pickers">
          <Picker
            label="Trial"
            value={curveName(curve)}
            options={curves.map((c) => [curveName(c)])}
            onPick={choose("curve")}
          />
          <Picker
            label="Score"
            value={score.name}
            options={had.map((s) => [s.name, s.label])}
            onPick={choose("score")}
          />
          <Picker label="By" value={step} options={possible.map((s) => [s])} onPick={choose("step")} />
        </div>
        <MainCurve title={`${scoreName(score)} in ${curveName(curve)}`} points={points} arms={arms} score={score} />
      </Section>
      <SubScores of={curveName(curve)} points={points} arms={arms} scores={had.filter((s) => s.name !== "total")} />
    </>
  );
}

interface CurveProps {
  points: CurvePoint[];
  arms: Arm[];
  score: Variable;
}

const useLines = ({ points, arms, score }: CurveProps) =>
  useMemo(() => linesOf(points, arms, score), [points, arms, score]);

const cutShort = ` An interval from fewer than ${fewTeams} teams may run off the chart; the table has it whole.`;

function MainCurve({ title, ...props }: CurveProps & { title: string }) {
  const lines = useLines(props);
  return (
    <>
      <figure class="card">
        <h3>{title}</h3>
        <Legend arms={props.arms} lines={lines} />
        <Chart label={`${title}. The figures follow as a table.`} lines={lines} height={320} counts />
        <figcaption class="quiet">
          {props.score.label}: {props.score.doc}. Means across teams, with 95% confidence intervals; n counts teams.
          {overflows(lines) && cutShort}
        </figcaption>
      </figure>
      <More summary="The curve as a table" printed>
        <Estimates {...props} />
      </More>
    </>
  );
}

function SubScores({ of, scores, ...rest }: Omit<CurveProps, "score"> & { of: string; scores: Variable[] }) {
  const [changed, setChanged] = useState<Record<string, boolean>>({});
  const usual = scores.some((s) => !s.measure) ? scores.filter((s) => !s.measure) : scores.slice(0, 3);
  const shown = scores.filter((s) => changed[s.name] ?? usual.includes(s));
  if (scores.length === 0) {
    return (
      <Section title="Sub-scores">
        <p class="empty">This trial has no score but its total.</p>
      </Section>
    );
  }
  return (
    <Section title="Sub-scores">
      <p class="quiet">In {of}, drawn as above. Each has a scale of its own.</p>
      <fieldset class="toggles">
        <legend class="hidden">Scores and measures to show</legend>
        {scores.map((s) => (
          <label key={s.name} title={s.doc}>
            <input
              type="checkbox"
              checked={shown.includes(s)}
              onChange={() => setChanged({ ...changed, [s.name]: !shown.includes(s) })}
            />
            {s.label}
          </label>
        ))}
      </fieldset>
      <Legend arms={rest.arms} />
      <div class="multiples">
        {shown.map((s) => (
          <SmallCurve key={s.name} score={s} {...rest} />
        ))}
      </div>
      <More summary="The sub-scores as tables, with n">
        {shown.map((s) => (
          <Estimates key={s.name} score={s} {...rest} />
        ))}
      </More>
    </Section>
  );
}

function SmallCurve(props: CurveProps) {
  const lines = useLines(props);
  return (
    <figure class="card">
      <h3>{scoreName(props.score)}</h3>
      <Chart label={`${props.score.label}. The figures follow as a table.`} lines={lines} height={190} />
      <figcaption class="quiet">
        {props.score.label}: {props.score.doc}.{overflows(lines) && " Some intervals run off the chart."}
      </figcaption>
    </figure>
  );
}

function Estimates({ points, arms, score }: CurveProps) {
  const found = new Map(points.map((p) => [`${placeName(p)} ${p.condition}`, p.scores[score.name]]));
  const cell = (place: string) => (arm: Arm) => {
    const e = found.get(`${place} ${arm.condition}`);
    return (
      e && (
        <>
          {number(e.mean)}{" "}
          <span class="quiet">
            <span>({interval(e)})</span> <span>n = {e.n}</span>
          </span>
        </>
      )
    );
  };
  return (
    <Figures
      caption={`${scoreName(score)}: mean, 95% confidence interval and number of teams`}
      corner="When"
      arms={arms.filter((arm) => points.some((p) => p.condition === arm.condition))}
      rows={placesOf(points).map((p) => [placeName(p), cell(placeName(p))])}
    />
  );
}
