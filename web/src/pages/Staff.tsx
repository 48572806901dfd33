import { useEffect, useState } from "preact/hooks";
import { type RequestError, requestJSON } from "../net/http";
import { Downloads } from "../staff/Downloads";
import { Links } from "../staff/Links";
import { Recruiter } from "../staff/Recruiter";
import { Roster } from "../staff/Roster";
import { Tables } from "../staff/Tables";
import { useInterval } from "../ui/hooks";
import { Heading, Notice, Page, Wait } from "../ui/parts";
import type { Overview } from "../wire.gen";
import "../staff/style.css";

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
        <Study key={study.name} study={study} changed={load} />
      ))}
    </Page>
  );
}

function Study({ study, changed }: { study: Overview; changed(): void }) {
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
        <Roster study={study.name} changed={changed} />
        {study.recruiter && <Recruiter study={study} changed={changed} />}
      </div>
      <Tables study={study} />
    </section>
  );
}
