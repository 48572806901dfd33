import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { useAnswer } from "../../../replay/answer";
import { call, path, send } from "../../../staff/api";
import { Mistakes } from "../../../staff/editor/Check";
import { FileList } from "../../../staff/editor/Files";
import { Leaf, Saving, shownOf, Unsaved } from "../../../staff/editor/Leaf";
import { Manuscript } from "../../../staff/editor/manuscript";
import { AskButton, Modal } from "../../../staff/Modal";
import { useMay } from "../../../staff/me";
import { go, href } from "../../../staff/route";
import { useTask } from "../../../staff/task";
import { count } from "../../../staff/words";
import { useRedraw } from "../../../ui/hooks";
import { capitalise, Heading, Notice, Wait } from "../../../ui/parts";
import { save } from "../../../ui/save";
import type { Draft, Listed, Mistake, Outline, Stock } from "../../../wire.gen";
import { type At, within } from "./fields";
import { About, Actions, Dialogue, Roles, Stages } from "./forms";
import { Generate } from "./Generate";
import { Injects } from "./Injects";
import { Layouts } from "./Layouts";
import { namesIn } from "./names";
import { entriesOf } from "./sheet";
import { Sheets } from "./sheets";
import { Choosers, upload } from "./Upload";

const tabs = ["about", "layouts", "roles", "actions", "injects", "checklist", "improvised", "generate", "files"];

export function Editor({ name, tab }: { name: string; tab: string }) {
  const redraw = useRedraw();
  const task = useTask();
  const manages = useMay()("manage");
  const [manuscript] = useState(() => Manuscript.open<Outline>("scenarios", name, redraw));
  useLayoutEffect(() => () => manuscript.close(), [manuscript]);
  const fetched = useAnswer(
    "",
    () => Promise.all([import("yaml"), call<Listed[]>("scenarios")]),
    "Opening the scenario…",
  );
  const [yaml, library] = fetched.value ?? [];
  const sheets = useMemo(() => yaml && new Sheets(yaml, manuscript, redraw), [yaml]);
  const [place, setPlace] = useState<{ file: string; target?: Mistake }>();
  const [rehearsal, setRehearsal] = useState<string[]>();

  const { draft, verdict: outline, problem } = manuscript;
  if (!sheets) return fetched.report;
  if (!draft || !outline) return problem ? <Notice>{problem}</Notice> : <Wait>Opening the scenario…</Wait>;
  const route = path("scenarios", name);
  const builtIn = library?.some((s) => s.name === name && s.built_in);
  const jump = (target: Mistake) => {
    setPlace({ file: target.file, target });
    go("scenarios", name, "files");
  };
  /** Waits for all that has been typed to be saved. */
  const then = (doing: string, work: () => Promise<unknown>) => () => task.run(doing, () => manuscript.alter(work));
  const download = async () => save(await (await send(`${route}/zip`)).blob(), `${name}.zip`);
  const rehearse = async () => setRehearsal(await call<string[]>(`${route}/rehearse`, "POST"));
  const { mistakes } = outline;
  return (
    <div class="authoring">
      <div class="bar">
        <Heading>{outline.title || name}</Heading>
        <span class={mistakes.length > 0 ? "bad" : "good"} aria-live="polite">
          {mistakes.length > 0 ? count(mistakes.length, "mistake") : manuscript.current ? "No mistakes" : "Checking…"}
        </span>
        <Saving manuscript={manuscript} />
        {tab !== "files" && (
          <button type="button" aria-disabled={!sheets.undoable} onClick={() => sheets.undo()}>
            Undo
          </button>
        )}
        <button type="button" onClick={then("Agents are playing each layout…", rehearse)}>
          Rehearse
        </button>
        <button type="button" onClick={then("Packing it…", download)}>
          Download
        </button>
        {manages && (
          <AskButton
            action={builtIn ? "Restore the original" : "Delete"}
            title={builtIn ? "Restore the built-in scenario?" : `Delete ${name}?`}
            yes={builtIn ? "Restore" : "Delete the scenario"}
            danger
            act={() => manuscript.discard().then(() => go("scenarios"))}
          >
            <p>
              All that has been written or uploaded here is lost, with its improvised answers and accepted sequences.
            </p>
            <p>Exercises that have been set up keep their own copies.</p>
          </AskButton>
        )}
        <button type="button" class="primary" onClick={then("Saving…", async () => go("exercises", "new", name))}>
          Set up an exercise
        </button>
      </div>
      <nav class="tabs" aria-label="Parts of the scenario">
        {tabs.map((id) => (
          <a key={id} href={href("scenarios", name, id)} aria-current={id === tab ? "page" : undefined}>
            {capitalise(id)}
          </a>
        ))}
      </nav>
      <Unsaved manuscript={manuscript} />
      {sheets.problem && <Notice>{sheets.problem}</Notice>}
      {task.report}
      {tab === "files" ? (
        <Texts {...{ manuscript, draft, route, place, setPlace }} />
      ) : (
        <Forms {...{ tab, sheets, draft, outline, route }} />
      )}
      {mistakes.length > 0 && (
        <section class="card faults" aria-label="Mistakes">
          <Mistakes mistakes={mistakes} jump={jump} />
        </section>
      )}
      {rehearsal && (
        <Modal title="Rehearsal by agents" look="broad" onClose={() => setRehearsal(undefined)}>
          {() => rehearsal.map((line) => <p key={line}>{line}</p>)}
        </Modal>
      )}
    </div>
  );
}

interface FormsProps {
  tab: string;
  sheets: Sheets;
  draft: Draft;
  outline: Outline;
  route: string;
}

function Forms({ tab, sheets, draft, outline, route }: FormsProps) {
  const withFile = (file: string, show: (top: At) => ComponentChildren) => {
    const sheet = sheets.of(file);
    if (!sheet) return <Wait>Opening {file}…</Wait>;
    return sheet.data ? (
      show({ sheet, path: [] })
    ) : (
      <Notice>The forms cannot read {file}. Mend its text under Files.</Notice>
    );
  };
  if (tab === "generate") return withFile("plans.yaml", (at) => <Generate at={at} route={route} outline={outline} />);
  if (tab === "improvised") return withFile("improvised.yaml", (at) => <Improvised at={at} outline={outline} />);
  return withFile(draft.main, (at) => {
    const props = { at, names: namesIn(at.sheet.data, outline.stock as Stock, draft) };
    if (tab === "layouts") return <Layouts {...props} route={route} saved={draft.saved} />;
    if (tab === "injects") {
      // A scenario's first fact gives it a knowledge base.
      const file = String(at.sheet.data.knowledge ?? "rules.yaml");
      const adopt = () => sheets.of(draft.main)?.get(["knowledge"]) ?? sheets.of(draft.main)?.set(["knowledge"], file);
      const rules = sheets.of(file, adopt);
      const facts = rules?.data && { sheet: rules, path: ["facts"] };
      return (
        <div class="forms">
          <Injects {...props} facts={facts} events={outline.events} />
        </div>
      );
    }
    const Form = { roles: Roles, actions: Actions, checklist: Stages }[tab] ?? About;
    return (
      <div class="forms">
        <Form {...props} />
      </div>
    );
  });
}

function Improvised({ at, outline }: { at: At; outline: Outline }) {
  const roles = entriesOf(at.sheet.data);
  return (
    <div class="forms">
      <p class="quiet">
        What role players improvise is added here when a run ends, and is in their script from then on.
      </p>
      {roles.length === 0 && <p class="empty">Nothing has been improvised.</p>}
      {roles.map(([role]) => (
        <section key={role}>
          <h2>{outline.parts.find(({ id }) => id === role)?.label ?? role}</h2>
          <Dialogue at={within(at, role)} />
        </section>
      ))}
    </div>
  );
}

interface TextsProps {
  manuscript: Manuscript;
  draft: Draft;
  route: string;
  place?: { file: string; target?: Mistake };
  setPlace(place: { file: string }): void;
}

function Texts({ manuscript, draft, route, place, setPlace }: TextsProps) {
  const [leftOut, setLeftOut] = useState<string>();
  const file = shownOf(draft, place?.file);
  return (
    <div class="editor">
      <section class="files" aria-label="Files">
        <FileList manuscript={manuscript} draft={draft} shown={file} show={(file) => setPlace({ file })} />
        <AskButton
          action="Upload files"
          look="link"
          title="Upload files"
          yes="Upload"
          act={(form) => manuscript.alter(() => upload(`${route}/files`, form)).then(setLeftOut)}
        >
          <p>Each replaces any file of the same name.</p>
          <Choosers />
        </AskButton>
        {leftOut && <Notice>{leftOut}</Notice>}
      </section>
      <Leaf manuscript={manuscript} draft={draft} file={file} target={place?.target} />
    </div>
  );
}
