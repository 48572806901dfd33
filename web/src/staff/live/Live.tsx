import { useRef, useState } from "preact/hooks";
import { capitalise } from "../../ui/parts";
import { type Live as Lab, type Overview, type PersonSummary, pageSize } from "../../wire.gen";
import { figure } from "../../words/format";
import { path } from "../api";
import { Alerts } from "../parts";
import { usePoll } from "../poll";
import { go } from "../route";
import { states } from "../words";
import { Dossier } from "./Dossier";
import { useFocusKept } from "./focus";
import { People } from "./People";
import { Trials } from "./Trials";

const everyone = { state: "", search: "", from: 0 };

/** The screen that a lab is run from. `chosen` is the person whose dossier is open. */
export function Live({ study, chosen }: { study: Overview; chosen?: string }) {
  const [filter, setFilter] = useState(everyone);
  const { state, search, from } = filter;
  const query = Object.entries({ state, search: search.trim(), from: from ? String(from) : "" }).filter(([, v]) => v);
  const route = `${path("studies", study.name, "live")}?${new URLSearchParams(query)}`;
  const { value: lab, report } = usePoll<Lab>(route, 1000);
  const narrow = (change: Partial<typeof filter>) => setFilter({ ...filter, from: 0, ...change });
  const turn = (to: number) => {
    narrow({ from: to });
    scrollTo(0, 0);
  };
  const screen = useFocusKept<HTMLDivElement>();
  const people = useSteady(lab?.people ?? []);

  if (!lab) return <>{report}</>;
  const enrolled = Object.values(lab.counts).reduce((sum, n) => sum + n, 0);
  const chip = (value: string, n: number, meaning?: string) => (
    <button
      key={value}
      type="button"
      class="chip"
      data-is={n > 0 ? value : undefined}
      title={meaning}
      aria-pressed={value === state}
      onClick={() => narrow({ state: value === state ? "" : value })}
    >
      {capitalise(value || "everyone")} <strong>{figure(n)}</strong>
    </button>
  );
  return (
    <div ref={screen} tabIndex={-1}>
      {report}
      <Alerts alerts={lab.alerts} />
      <div class="bar">
        <fieldset class="chips grows" aria-label="Show only">
          {chip("", enrolled)}
          {Object.entries(states).map(([value, meaning]) => chip(value, lab.counts[value] ?? 0, meaning))}
        </fieldset>
        <input
          type="search"
          aria-label="Search people"
          placeholder="Person or team"
          value={search}
          onInput={(event) => narrow({ search: event.currentTarget.value })}
        />
      </div>
      <div class="lab">
        <div>
          <People
            study={study.name}
            people={people}
            now={lab.now}
            empty={enrolled > 0 ? "Nobody matches." : "Nobody has joined yet. The links are under “Data and links”."}
          />
          <Pages from={from} of={lab.matching} turn={turn} />
        </div>
        <section aria-label="Trials">
          <h2>Running and latest trials</h2>
          <Trials study={study.name} attempts={lab.attempts} />
        </section>
      </div>
      {chosen && <Dossier study={study} id={chosen} onClose={() => go("studies", study.name, "live")} />}
    </div>
  );
}

/** Under a dialog the rows keep their places, so that closing it leads back to the same one. */
function useSteady(latest: PersonSummary[]): PersonSummary[] {
  const shown = useRef(latest);
  const renew = (old: PersonSummary) => latest.find((p) => p.participant === old.participant) ?? old;
  shown.current = document.querySelector("dialog[open]") ? shown.current.map(renew) : latest;
  return shown.current;
}

function Pages({ from, of, turn }: { from: number; of: number; turn(from: number): void }) {
  if (from === 0 && of <= pageSize) return null;
  const to = Math.min(from + pageSize, of);
  const button = (text: string, first: number, possible: boolean) => (
    <button type="button" aria-disabled={!possible} onClick={() => possible && turn(first)}>
      {text}
    </button>
  );
  return (
    <nav class="bar pages" aria-label="Pages">
      <span class="quiet grows">{from < of && `${figure(from + 1)} to ${figure(to)} of ${figure(of)}`}</span>
      {button("Previous", from - pageSize, from > 0)}
      {button("Next", from + pageSize, to < of)}
    </nav>
  );
}
