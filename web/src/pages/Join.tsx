import { useEffect, useState } from "preact/hooks";
import { ByLink, ByPassword, ByTypedID } from "../join/methods";
import { type RequestError, requestJSON } from "../net/http";
import { pageOf, waitingBeside } from "../station/address";
import { recall, remember } from "../storage";
import { Heading, Notice, Page, Primary, Wait } from "../ui/parts";
import type { Application, Enrolment, Invitation } from "../wire.gen";
import { fill, say } from "../words/say";

/** Opening an invitation enrols nobody, since mail programs and chat apps open links too. */
export function Join({ invitation }: { invitation: string }) {
  const [study, setStudy] = useState<Invitation>();
  const [problem, setProblem] = useState<RequestError>();
  useEffect(() => {
    requestJSON<Invitation>(`api/join/${invitation}`).then(setStudy, setProblem);
  }, [invitation]);

  if (study) return <Ways invitation={invitation} study={study} />;
  return (
    <Page title="drillhall">
      <Heading>{say(problem ? "page.bad_link" : "page.loading")}</Heading>
      {problem ? <Notice>{problem.message}</Notice> : <Wait>{say("join.loading")}</Wait>}
      {problem && problem.code !== "denied" && <Primary onPress={() => location.reload()}>{say("page.retry")}</Primary>}
    </Page>
  );
}

function Ways({ invitation, study }: { invitation: string; study: Invitation }) {
  const [problem, setProblem] = useState<RequestError>();
  const [busy, setBusy] = useState(false);
  const has = (method: Invitation["methods"][number]) => study.methods.includes(method);
  const [id, setID] = useState(
    () => has("recruiter") && new URLSearchParams(location.search).get(study.parameter ?? ""),
  );

  const beside = waitingBeside();
  const enter = ({ token }: Enrolment) => location.replace(pageOf([...beside, token]));
  const apply = async (application: Application) => {
    if (busy) return;
    setBusy(true);
    setProblem(undefined);
    try {
      const enrolment = await requestJSON<Enrolment>(`api/join/${invitation}`, "POST", application);
      // Someone with a password or an ID has a way back, which the next person here must not inherit.
      if (Object.keys(application).length === 0) remember(`joined:${invitation}`, enrolment);
      enter(enrolment);
    } catch (error) {
      const refusal = error as RequestError;
      if (refusal.code && refusal.code !== "internal") setID(null); // so that it can be typed instead
      setProblem(refusal);
      setBusy(false);
    }
  };

  const stored = recall<Enrolment>(`joined:${invitation}`);
  const earlier = stored && !beside.includes(stored.token) ? stored : undefined;
  const way = { open: !study.closed, busy, apply };
  const refusal = problem ?? study.closed;
  return (
    <Page title={study.title}>
      <Heading>{study.title}</Heading>
      <p>{say(beside.length > 0 ? "join.beside" : "join.intro")}</p>
      {refusal && <Notice key={refusal}>{refusal.message}</Notice>}
      {id ? (
        <>
          <p>{fill("join.id.given", { id: <code>{id}</code> })}</p>
          <div class="actions">
            <Primary onPress={() => apply({ id })} disabled={busy}>
              {say("join.id.submit")}
            </Primary>
          </div>
        </>
      ) : (
        <>
          {has("link") && <ByLink {...way} earlier={earlier} onResume={enter} />}
          <div class="ways">
            {has("password") && <ByPassword {...way} />}
            {has("recruiter") && <ByTypedID {...way} />}
          </div>
          {study.methods.every((method) => method === "roster") && <p class="lead">{say("join.roster")}</p>}
        </>
      )}
      {beside.length > 0 && (
        <p>
          <a href={pageOf(beside)}>{say("join.back")}</a>
        </p>
      )}
    </Page>
  );
}
