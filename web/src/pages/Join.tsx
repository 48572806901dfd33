import { useEffect, useState } from "preact/hooks";
import { address, requestJSON } from "../net/http";
import { recall, remember } from "../storage";
import { Heading, Notice, Page, Primary, Wait } from "../ui/parts";
import type { Enrolment, Invitation } from "../wire.gen";

/** Opening an invitation enrols nobody, since mail programs and chat apps open links too. */
export function Join({ invitation }: { invitation: string }) {
  const path = `api/join/${invitation}`;
  const [study, setStudy] = useState<Invitation>();
  const [problem, setProblem] = useState<string>();
  const [busy, setBusy] = useState(false);
  useEffect(() => {
    requestJSON<Invitation>(path).then(setStudy, (error: Error) => setProblem(error.message));
  }, [path]);

  if (!study) {
    return (
      <Page title="drillhall">
        <Heading>{problem ? "This link does not work" : "One moment"}</Heading>
        {problem ? <Notice>{problem}</Notice> : <Wait>Looking up the study…</Wait>}
      </Page>
    );
  }

  const earlier = recall<Enrolment>(`joined:${invitation}`);
  const enter = ({ token }: Enrolment) => location.replace(address(`p/${token}`));
  const join = async () => {
    setBusy(true);
    try {
      const enrolment = await requestJSON<Enrolment>(path, "POST");
      remember(`joined:${invitation}`, enrolment);
      enter(enrolment);
    } catch (error) {
      setProblem((error as Error).message);
      setBusy(false);
    }
  };
  return (
    <Page title={study.title}>
      <Heading key="study">{study.title}</Heading>
      <p>You will play short games in this browser. Please turn your sound on.</p>
      {problem && <Notice>{problem}</Notice>}
      {earlier ? (
        <>
          <p>Someone has already joined in this browser, as {earlier.participant}. If that was you, carry on.</p>
          <div class="actions">
            <Primary onPress={() => enter(earlier)}>Continue as {earlier.participant}</Primary>
            <button type="button" onClick={join} disabled={busy}>
              Join as someone new
            </button>
          </div>
        </>
      ) : (
        <>
          <p>The next page’s address is your personal link. Bookmark it to come back where you left off.</p>
          <div class="actions">
            <Primary onPress={join} disabled={busy}>
              Join the study
            </Primary>
          </div>
        </>
      )}
    </Page>
  );
}
