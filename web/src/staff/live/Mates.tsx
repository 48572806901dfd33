import { useState } from "preact/hooks";
import type { Live, PersonSummary } from "../../wire.gen";
import { path } from "../api";
import { Option } from "../parts";
import { usePoll } from "../poll";
import { State } from "./People";

const shown = 20;

/** Chooses the others for a new team, which a form reads as `with`. Those who are chosen outlast a search. */
export function Mates({ study, of }: { study: string; of: string }) {
  const [search, setSearch] = useState("");
  const [kept, setKept] = useState<PersonSummary[]>([]);
  const [ticked, setTicked] = useState<PersonSummary[]>([]);
  // It asks seldom, so that the list stands still under the pointer.
  const { value, report } = usePoll<Live>(`${path("studies", study, "live")}?search=${path(search.trim())}`, 600_000);
  const among = (people: PersonSummary[], p: PersonSummary) => people.some((q) => q.participant === p.participant);
  const found = value?.people.filter((p) => p.participant !== of && !among(kept, p)).slice(0, shown) ?? [];
  const toggle = (p: PersonSummary) =>
    setTicked(among(ticked, p) ? ticked.filter((q) => q.participant !== p.participant) : [...ticked, p]);
  return (
    <fieldset>
      <legend>The others in the new team</legend>
      <input
        type="search"
        aria-label="Search for teammates"
        placeholder="Search people or teams"
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
        onInput={(event) => {
          setKept(ticked);
          setSearch(event.currentTarget.value);
        }}
      />
      {report}
      <div class="long">
        {[...kept, ...found].map((p) => (
          <Option
            key={p.participant}
            type="checkbox"
            name="with"
            value={p.participant}
            label={[p.participant, p.name, p.team, p.condition].filter(Boolean).join(" · ")}
            onChoose={() => toggle(p)}
          >
            <State person={p} />
          </Option>
        ))}
      </div>
      {value && found.length === 0 && <p class="quiet">Nobody else matches.</p>}
    </fieldset>
  );
}
