import { Notice, Wait } from "../../ui/parts";
import type { Mistake, Release, Verdict } from "../../wire.gen";
import { call, path } from "../api";
import { AskButton, type Form } from "../Modal";
import { Hash, Note } from "../parts";
import { go } from "../route";
import { count } from "../words";
import type { Manuscript } from "./manuscript";

/** What the server makes of a draft: its mistakes, or else the way to open it. */
export function Check({ manuscript, jump }: { manuscript: Manuscript<Verdict>; jump(to: Mistake): void }) {
  const { verdict, current } = manuscript;
  if (!verdict) return <Wait>Checking…</Wait>;
  const { mistakes, obstacle, hash = "" } = verdict;
  return (
    <>
      <h2 class={mistakes.length > 0 ? "bad" : "good"} aria-live="polite">
        {mistakes.length > 0 ? count(mistakes.length, "mistake") : "No mistakes"}
      </h2>
      {mistakes.length > 0 ? (
        <Mistakes mistakes={mistakes} jump={jump} />
      ) : (
        <>
          <p class="quiet">
            Its hash is <Hash of={hash} />. The plan is below: read it before you go on.
          </p>
          {obstacle ? (
            <Notice>{obstacle}</Notice>
          ) : current ? (
            <Open draft={manuscript.name} verdict={verdict} />
          ) : (
            <Wait>Checking your changes…</Wait>
          )}
        </>
      )}
    </>
  );
}

export function Mistakes({ mistakes, jump }: { mistakes: Mistake[]; jump(to: Mistake): void }) {
  return (
    <ul class="mistakes">
      {mistakes.map((mistake, i) => (
        <li key={i}>
          <button type="button" onClick={() => jump({ ...mistake })}>
            <span class="quiet">
              {mistake.file}
              {mistake.line > 0 && `, line ${mistake.line}`}
            </span>{" "}
            {mistake.message}
          </button>
        </li>
      ))}
    </ul>
  );
}

function Open({ draft, verdict: { study = draft, hash = "", amends } }: { draft: string; verdict: Verdict }) {
  const release = async (form: Form) => {
    await call(path("drafts", draft, "release"), "POST", { hash, reason: form.text("note") } satisfies Release);
    go("studies", study, amends ? "protocol" : "data");
  };
  return amends ? (
    <AskButton action="Amend the study" look="primary" title={`Amend ${study}?`} yes="Amend" act={release}>
      <p>This becomes its next version, from now on. Trials that have been played keep the hash of their own.</p>
      <Note label="Reason, which is kept with the version" required />
    </AskButton>
  ) : (
    <AskButton action="Open the study" look="primary" title={`Open ${study}?`} yes="Open" act={release}>
      <p>People can then join by its links. It is frozen as it stands, and any later change is an amendment.</p>
    </AskButton>
  );
}
