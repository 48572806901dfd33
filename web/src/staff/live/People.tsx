import type { PersonSummary } from "../../wire.gen";
import { Table, Tag } from "../parts";
import { href } from "../route";
import { endings, roundTrip, span } from "../words";

interface Props {
  study: string;
  people: PersonSummary[];
  /** By the server's clock, since the lab's computer may be wrong. */
  now: string;
  empty: string;
}

export function People({ study, people, now, empty }: Props) {
  const since = (time: string) => Date.parse(now) - Date.parse(time);
  return (
    <Table label="Participants" columns={["Who", "Team", "State", "Time", "Round trip", "Trials"]} empty={empty}>
      {people.map((p) => (
        <tr key={p.participant}>
          <td>
            <Who study={study} person={p} />
          </td>
          <td>
            <span class="whole">{p.team}</span> <div class="quiet brief">{p.condition}</div>
          </td>
          <td>
            <State person={p} />
          </td>
          <td class="whole">
            {p.since && !p.ending && <div>for {span(since(p.since))}</div>}
            {p.until && <div class="quiet">{span(-since(p.until))} to go</div>}
          </td>
          <td class="whole">{p.round_trip !== undefined && roundTrip(p.round_trip)}</td>
          <td class="whole">
            {p.planned > 0 && (
              <>
                {p.done} of {p.planned}
                <progress value={p.done} max={p.planned} aria-hidden="true" />
              </>
            )}
          </td>
        </tr>
      ))}
    </Table>
  );
}

export function Who({ study, person }: { study: string; person: PersonSummary }) {
  return (
    <>
      <a class="whole" href={href("studies", study, "live", person.participant)}>
        {person.participant}
      </a>
      <div class="quiet brief" title={person.name}>
        <bdi>{person.name}</bdi>
      </div>
    </>
  );
}

export function State({ person: { state, detail, ending, reason } }: { person: PersonSummary }) {
  const ended = ending && `${endings[ending]}${reason ? `: ${reason}` : "."}`;
  return (
    <>
      <Tag is={state} /> <span class="quiet">{detail ?? ended}</span>
    </>
  );
}
