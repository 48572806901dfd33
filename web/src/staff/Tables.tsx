import type { ComponentChildren } from "preact";
import { capitalise, figure } from "../ui/parts";
import type { AttemptSummary, Overview, PersonSummary } from "../wire.gen";
import { Link } from "./Links";

export function Tables({ study }: { study: Overview }) {
  return (
    <>
      <Table
        title="Latest trials"
        empty="None yet. They appear here as they start."
        rows={study.attempts.map(attemptRow)}
      >
        <th>Time</th>
        <th>Team</th>
        <th>Session</th>
        <th>Trial</th>
        <th>Kind</th>
        <th>Players</th>
        <th>Status</th>
        <th class="number">Total</th>
      </Table>
      <Table title="Participants" empty="Nobody has joined yet." rows={study.people.map(personRow)}>
        <th>Participant</th>
        <th>Name or ID</th>
        <th>Team</th>
        <th>Condition</th>
        <th>Now</th>
        <th>Trials</th>
        <th>Personal link</th>
      </Table>
    </>
  );
}

interface TableProps {
  title: string;
  empty: string;
  rows: ComponentChildren[];
  children: ComponentChildren;
}

function Table({ title, empty, rows, children }: TableProps) {
  return (
    <>
      <h3>{title}</h3>
      {rows.length === 0 ? (
        <p class="quiet">{empty}</p>
      ) : (
        <table aria-label={title}>
          <thead>
            <tr>{children}</tr>
          </thead>
          <tbody>{rows}</tbody>
        </table>
      )}
    </>
  );
}

function attemptRow(a: AttemptSummary) {
  return (
    <tr key={a.id}>
      <td>{new Date(a.arranged).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}</td>
      <td>{a.team}</td>
      <td>{a.session || "Intake"}</td>
      <td>{a.trial}</td>
      <td>{capitalise(a.kind)}</td>
      <td>{a.players.join(", ")}</td>
      <td>
        <span class={`badge ${a.status}`}>{capitalise(a.status)}</span>{" "}
        <span class="quiet">{a.reason ?? (a.away >= 1000 && `someone missed ${Math.round(a.away / 1000)} s`)}</span>
        {a.rule_error && <div class="badge">A rule failed: {a.rule_error}</div>}
      </td>
      <td class="number">{a.total !== undefined && figure(a.total)}</td>
    </tr>
  );
}

const endings: Record<NonNullable<PersonSummary["ending"]>, string> = {
  finished: "Finished",
  declined: "Declined consent",
  screened_out: "Screened out",
  full: "Turned away",
  unmatched: "No partner found",
  stranded: "Left without a partner",
  no_show: "Did not come",
  dropped: "Dropped out",
  withdrew: "Withdrew",
};

function personRow(p: PersonSummary) {
  return (
    <tr key={p.participant}>
      <td>{p.participant}</td>
      <td>
        <bdi>{p.name}</bdi>
      </td>
      <td>{p.team}</td>
      <td>{p.condition}</td>
      <td>
        {p.ending ? endings[p.ending] : p.online ? capitalise(p.phase) : "Offline"}{" "}
        <span class="quiet">{p.reason ?? (p.session > 0 && `session ${p.session}`)}</span>
      </td>
      <td>
        {p.planned > 0 ? (
          <>
            <progress value={p.done} max={p.planned} aria-hidden="true" /> {p.done} of {p.planned}
          </>
        ) : (
          p.done
        )}
      </td>
      <td>
        <Link path={`p/${p.token}`} name={`the link of ${p.participant}`} />
      </td>
    </tr>
  );
}
