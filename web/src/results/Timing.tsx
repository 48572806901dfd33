import type { Arm, Results } from "../wire.gen";
import { Figures, Section } from "./parts";
import { number, percent } from "./words";

const delays = {
  late_p50_ms: "Tick lateness: a game’s median",
  late_p99_ms: "Tick lateness: a game’s 99th percentile",
  late_max_ms: "Tick lateness: a game’s worst",
  round_trip_ms: "Round trip",
  jitter_ms: "Jitter",
};

const gaps = { hidden_ms: "Page hidden", unfocused_ms: "Keys in another window", absent_ms: "Seat empty" };

const statuses = {
  completed: "Completed",
  interrupted: "Interrupted in play",
  cancelled: "Cancelled before play",
  failed: "Failed",
  superseded: "Completed, and redone by order of staff",
  running: "Still running",
};

const delay = (column: string) => (arm: Arm) => {
  const s = arm.timing.times[column];
  return (
    s && (
      <>
        {number(s.median)}{" "}
        <span class="quiet">
          <span>
            ({number(s.p95)}; {number(s.max)})
          </span>{" "}
          <span>n = {number(s.n)}</span>
        </span>
      </>
    )
  );
};

const gap = (column: string) => (arm: Arm) => {
  const s = arm.timing.times[column];
  return (
    s && (
      <>
        {number(s.above_zero)} of {number(s.n)}{" "}
        <span class="quiet">{s.above_zero > 0 && <span>up to {number(s.max / 1000)} s</span>}</span>
      </>
    )
  );
};

const attempts = (status: string) => (arm: Arm) => {
  const n = arm.timing.attempts[status] ?? 0;
  const all = Object.values(arm.timing.attempts).reduce((a, b) => a + b, 0);
  return (
    <>
      {number(n)} <span class="quiet">{n > 0 && `(${percent(n / all)})`}</span>
    </>
  );
};

export function Timing({ results: { arms, pilot } }: { results: Results }) {
  const table = (caption: string, corner: string, names: object, cell: typeof attempts | typeof delay) => (
    <Figures
      caption={caption}
      corner={corner}
      arms={arms}
      rows={Object.entries(names).map(([key, name]) => [name, cell(key)])}
    />
  );
  const has = (key: "times" | "attempts") => arms.some((arm) => Object.keys(arm.timing[key]).length > 0);
  return (
    <Section title="Timing quality">
      {has("times") ? (
        <>
          {table("Delays in completed games, in ms: median (95th percentile; greatest)", "Delay", delays, delay)}
          <p class="quiet">
            Lateness is the server’s, with a value for each game. Round trip and jitter, the mean change between
            successive round trips, have one for each person in each game. Delays in keyboards and screens cannot be
            measured from here.
          </p>
          {table(
            "Play that was missed in completed games: how often, for each person in each game",
            "Cause",
            gaps,
            gap,
          )}
        </>
      ) : (
        <p class="empty">
          {pilot && has("attempts")
            ? "These games ran in lockstep, as fast as the bots answered, so there is no timing to report."
            : "No game has been completed in real time, so there is no timing to report."}
        </p>
      )}
      {has("attempts") && table("How attempts ended", "Status", statuses, attempts)}
    </Section>
  );
}
