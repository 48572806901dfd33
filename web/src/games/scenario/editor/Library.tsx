import { useState } from "preact/hooks";
import { useAnswer } from "../../../replay/answer";
import { call, path } from "../../../staff/api";
import { Ask, AskButton, type Form } from "../../../staff/Modal";
import { Option } from "../../../staff/parts";
import { usePoll } from "../../../staff/poll";
import { go, href } from "../../../staff/route";
import { count, when } from "../../../staff/words";
import { Field } from "../../../ui/Field";
import { Heading, Notice } from "../../../ui/parts";
import type { Listed, Outline } from "../../../wire.gen";
import { Editor } from "./Editor";
import { Choosers, upload } from "./Upload";
import "./style.css";

/** The pages under #/scenarios. */
export function Library({ name, tab = "layouts" }: { name?: string; tab?: string }) {
  return name ? <Editor key={name} name={name} tab={tab} /> : <Shelves />;
}

const nameIn = (form: Form) => form.text("name").trim().replace(/\s+/g, "-");

/** Fills in an empty name with that of the folder or the ZIP file that has been chosen. */
function suggestName({ target }: Event) {
  const { files, form } = target as HTMLInputElement;
  const [file, field] = [files?.[0], form?.elements.namedItem("name") as HTMLInputElement];
  field.value ||= file?.webkitRelativePath.split("/")[0] || file?.name.match(/(.*)\.zip$/i)?.[1] || "";
}

/** Leads to an exercise, or else to the mistakes that stand in its way. One that has never been changed has none. */
function NextStep({ scenario: { name, saved } }: { scenario: Listed }) {
  const check = async () => (saved ? call<Outline>(path("scenarios", name, "check"), "POST") : undefined);
  const mistakes = useAnswer(saved ?? "", check).value?.mistakes.length;
  return mistakes ? (
    <a class="badge" data-is="failed" href={href("scenarios", name, "files")}>
      {count(mistakes, "mistake")} to mend
    </a>
  ) : (
    <a href={href("exercises", "new", name)} aria-label={`Set up an exercise: ${name}`}>
      Set up an exercise
    </a>
  );
}

function Shelves() {
  const { value: all, report } = usePoll<Listed[]>("scenarios");
  const [leftOut, setLeftOut] = useState<string>();
  const create = async (form: Form) => {
    await call(`${path("scenarios", nameIn(form))}?from=${path(form.text("from"))}`, "PUT");
    go("scenarios", nameIn(form));
  };
  const send = async (form: Form, query: string) => {
    const told = await upload(`${path("scenarios", nameIn(form), "files")}?${query}`, form);
    if (told) setLeftOut(told);
    else go("scenarios", nameIn(form));
  };
  const [replacing, setReplacing] = useState<{ old: Listed; form: Form }>();
  const receive = async (form: Form) => {
    const old = all?.find((s) => s.name === nameIn(form));
    if (old) setReplacing({ old, form });
    else await send(form, "new");
  };
  const name = <Field name="name" label="Short name" help="That of its folder, such as depot-spill." />;
  return (
    <div class="modest">
      <div class="bar">
        <Heading>Scenarios</Heading>
        <span class="grows" />
        <AskButton action="Upload a scenario" title="Upload a scenario" yes="Upload" act={receive}>
          <div onChange={suggestName}>
            <Choosers />
          </div>
          {name}
        </AskButton>
        <AskButton action="New scenario" look="primary" title="Start a scenario" yes="Start it" act={create}>
          {name}
          <fieldset>
            <legend>Begin with</legend>
            <Option name="from" value="" label="A blank one" initially />
            {all?.map((s) => (
              <Option key={s.name} name="from" value={s.name} label={`A copy of ${s.title} (${s.name})`} />
            ))}
          </fieldset>
        </AskButton>
      </div>
      {report}
      {replacing && (
        <Ask
          title={`Replace ${replacing.old.title}?`}
          yes="Replace it"
          danger
          act={() => send(replacing.form, "replace&keep=improvised.yaml")}
          onClose={() => setReplacing(undefined)}
        >
          <p>
            There is already a scenario named “{replacing.old.name}”. Your files replace those of the same name, so any
            changes that were made to those here are lost.
          </p>
          <p>
            Its other files and its improvised answers are kept, and exercises that are already set up do not change.
          </p>
        </Ask>
      )}
      {leftOut && <Notice>The scenario has been uploaded. {leftOut}</Notice>}
      {all?.map((s) => (
        <section key={s.name} class="card listed">
          <div class="bar">
            <h2>
              <a href={href("scenarios", s.name)}>{s.title}</a>
            </h2>
            <span class="quiet grows">
              {[s.name, s.built_in && "built in", s.saved && `changed ${when(s.saved)}`].filter(Boolean).join(" · ")}
            </span>
            <NextStep scenario={s} />
          </div>
          <p dir="auto">{s.about}</p>
        </section>
      ))}
    </div>
  );
}
