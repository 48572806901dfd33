import type { ComponentChildren } from "preact";
import { count } from "../staff/words";
import type { Results } from "../wire.gen";
import { Curves } from "./Curves";
import { Galleries } from "./Galleries";
import { Method } from "./Method";
import { Participants } from "./Participants";
import { Timing } from "./Timing";
import { utc } from "./words";
import "./style.css";

/** A study's results, in the console and in the saved file. Any children are its buttons. */
export function Report({ results, children }: { results: Results; children?: ComponentChildren }) {
  const substituted = results.arms.reduce((n, arm) => n + arm.sample.substituted, 0);
  return (
    <div class="results">
      <div class="provenance">
        <p class="quiet">
          Version {results.version}, <code>{results.hash.slice(0, 12)}</code>. The data run to {utc(results.as_of)}.
          {substituted > 0 &&
            ` Curves leave out ${count(substituted, "game")} in which an agent stood in for a person.`}
        </p>
        {children}
      </div>
      {results.pilot && (
        <p class="notice">
          <strong>This is a pilot: bots played in place of people.</strong> Nothing here says how people learn, and its
          times are on a simulated calendar.
        </p>
      )}
      {results.blinded && (
        <p class="notice">
          <strong>These results are blinded.</strong> The conditions are pooled, and curves show only trials that every
          condition plays, without their names.
        </p>
      )}
      <Galleries galleries={results.galleries} />
      <Curves results={results} />
      <Participants results={results} />
      <Timing results={results} />
      <Method results={results} />
    </div>
  );
}
