import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { address, type RequestError, request, requestJSON } from "../net/http";
import { useInterval } from "../ui/hooks";
import { capitalise, figure, Heading, Notice, Page, Wait } from "../ui/parts";
import type { AttemptSummary, Overview, PersonSummary } from "../wire.gen";

const refreshEvery = 2000;

export function Staff() {
  const [studies, setStudies] = useState<Overview[]>();
  const [problem, setProblem] = useState<RequestError>();
  const load = () =>
    requestJSON<Overview[]>("api/staff/studies").then((all) => {
      setStudies(all);
      setProblem(undefined);
    }, setProblem);
  useEffect(() => void load(), []);
  useInterval(() => problem?.code === "denied" || load(), refreshEvery);

  return (
    <Page title="drillhall" aside="Staff" layout="wide">
      <Heading>{problem?.code === "denied" ? "Staff only" : "Studies"}</Heading>
      {problem && <Notice>{problem.message}</Notice>}
      {!studies && !problem && <Wait>Loading…</Wait>}
      {studies?.length === 0 && (
        <p>
          No study is open. Start drillhall again with <code>serve --study FILE</code> or <code>serve --demo</code>.
        </p>
      )}
      {studies?.map((study) => (
        <Study key={study.name} study={study} />
      ))}
    </Page>
  );
}

function Study({ study }: { study: Overview }) {
  return (
    <section class="study" aria-label={study.title}>
      <h2>{study.title}</h2>
      <p class="quiet">
        {study.name} · frozen as <code title={study.hash}>{study.hash.slice(0, 12)}</code> · {study.people.length}{" "}
        enrolled · {study.completed} completed {study.completed === 1 ? "trial" : "trials"}
      </p>
      <div class="pair">
        <Downloads study={study.name} />
        <Links study={study} />
      </div>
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
        <th>Team</th>
        <th>Condition</th>
        <th>Now</th>
        <th>Trials</th>
        <th>Personal link</th>
      </Table>
    </section>
  );
}

function Downloads({ study }: { study: string }) {
  const [busy, setBusy] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const download = async (file: string) => {
    setBusy(file);
    setProblem(undefined);
    try {
      const response = await request(`api/staff/studies/${encodeURIComponent(study)}/export/${file}`);
      const href = URL.createObjectURL(await response.blob());
      Object.assign(document.createElement("a"), { href, download: `${study}-${file}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } catch (error) {
      setProblem((error as Error).message);
    }
    setBusy(undefined);
  };
  const button = (file: string, text: string, style = "") => (
    <button type="button" class={style} aria-disabled={busy !== undefined} onClick={() => busy || download(file)}>
      {text}
    </button>
  );
  return (
    <div class="card">
      <h3>Data</h3>
      <p class="quiet">The results have a row for each player in each attempt, with scores, devices and timing.</p>
      <div class="actions">
        {button("trials.csv", "Download results (CSV)", "primary")}
        {button("all.zip", "All tables (ZIP)")}
      </div>
      {busy && <Wait>Making {busy}. A large study can take minutes.</Wait>}
      {problem && <Notice>{problem}</Notice>}
    </div>
  );
}

function Links({ study }: { study: Overview }) {
  return (
    <div class="card">
      <h3>Links for joining</h3>
      <dl class="links">
        <div>
          <dt>Any condition, at random</dt>
          <dd>
            <Link path={`join/${study.invitation}`} name="the link for random assignment" />
          </dd>
        </div>
        {study.conditions.map((c) => (
          <div key={c.name}>
            <dt>
              Only {c.name}{" "}
              <span class="quiet">
                {c.enrolled} of {c.places} places
              </span>
            </dt>
            <dd>
              <Link path={`join/${c.invitation}`} name={`the link for ${c.name}`} />
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

/** A link to hand out. Over plain HTTP there is no clipboard, so it is then shown for copying by hand. */
function Link({ path, name }: { path: string; name: string }) {
  const [state, setState] = useState<"copied" | "shown">();
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(address(path));
      setState("copied");
      setTimeout(() => setState(undefined), 2000);
    } catch {
      setState("shown");
    }
  };
  if (state === "shown") {
    return <input readOnly value={address(path)} aria-label={name} ref={(input) => input?.select()} />;
  }
  return (
    <button type="button" class="link" onClick={copy} aria-label={`Copy ${name}`} data-link={address(path)}>
      {state === "copied" ? "Copied" : "Copy"}
    </button>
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
      <td>{a.session}</td>
      <td>{a.trial}</td>
      <td>{capitalise(a.kind)}</td>
      <td>{a.players.join(", ")}</td>
      <td>
        <span class={`badge ${a.status}`}>{capitalise(a.status)}</span>{" "}
        <span class="quiet">{a.reason ?? (a.away >= 1000 && `someone missed ${Math.round(a.away / 1000)} s`)}</span>
      </td>
      <td class="number">{a.total !== undefined && figure(a.total)}</td>
    </tr>
  );
}

function personRow(p: PersonSummary) {
  return (
    <tr key={p.participant}>
      <td>{p.participant}</td>
      <td>{p.team}</td>
      <td>{p.condition}</td>
      <td>{p.online || p.phase === "finished" ? capitalise(p.phase) : "Offline"}</td>
      <td>
        <progress value={p.done} max={p.planned} aria-hidden="true" /> {p.done} of {p.planned}
      </td>
      <td>
        <Link path={`p/${p.token}`} name={`the link of ${p.participant}`} />
      </td>
    </tr>
  );
}
