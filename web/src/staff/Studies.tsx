import { useEffect } from "preact/hooks";
import { Field } from "../ui/Field";
import { capitalise, Heading, Wait } from "../ui/parts";
import type { Draft, NewDraft, Overview, Template } from "../wire.gen";
import { call } from "./api";
import { AskButton } from "./Modal";
import { useMay } from "./me";
import { Alerts, Option, Table, Tag } from "./parts";
import { usePoll } from "./poll";
import { go, href } from "./route";
import { count, when } from "./words";

/** Goes to the only study, if there is nothing else to choose, and otherwise to the list. */
export function Landing() {
  const manages = useMay()("manage");
  useEffect(() => {
    Promise.all([call<Overview[]>("studies?brief"), manages ? call<Draft[]>("drafts") : []])
      .then(([studies, drafts]) => (studies.length === 1 && drafts.length === 0 ? studies.map((s) => s.name) : []))
      .catch(() => []) // the list says what is wrong
      .then((only) => location.hash.length > 2 || location.replace(href("studies", ...only)));
  }, [manages]);
  return <Wait>Loading…</Wait>;
}

/** Opens the draft of this name, first making it if need be. */
export async function openDraft(name: string): Promise<void> {
  const drafts = await call<Draft[]>("drafts");
  const draft =
    drafts.find((d) => d.name === name) ?? (await call<Draft>("drafts", "POST", { name } satisfies NewDraft));
  go("drafts", draft.name);
}

const urgency = (study: Overview) => (study.alerts.length > 0 ? 0 : study.standing === "closed" ? 2 : 1);

export function Studies() {
  const manages = useMay()("manage");
  const { value: studies, report } = usePoll<Overview[]>("studies?brief");
  return (
    <div class="modest">
      <div class="bar">
        <Heading>Studies</Heading>
        {manages && <NewStudy />}
      </div>
      {report}
      {studies?.length === 0 && (
        <p class="empty">
          No study has been opened yet.{manages && " “New study” starts one from a template that is ready to run."}
        </p>
      )}
      {studies
        ?.toSorted((a, b) => urgency(a) - urgency(b))
        .map((study) => (
          <section key={study.name} class="card listed">
            <div class="bar">
              <h2>
                <a href={href("studies", study.name)}>{study.title}</a>
              </h2>
              <Tag is={study.standing} />
            </div>
            <p class="quiet">{summary(study)}</p>
            <Alerts alerts={study.alerts} />
          </section>
        ))}
      {manages && <Drafts open={studies?.map((study) => study.name) ?? []} />}
    </div>
  );
}

function NewStudy() {
  const create = async (draft: NewDraft) => go("drafts", (await call<Draft>("drafts", "POST", draft)).name);
  return (
    <AskButton
      action="New study"
      look="primary"
      title="Write a new study"
      yes="Start writing"
      act={(form) => create({ name: form.text("name").trim(), template: form.text("template") })}
    >
      <p>It begins as a draft, from a template that works. Nobody can join until you open it.</p>
      <Field name="name" label="Name" help="Small letters, digits and hyphens, such as dyads-pilot." />
      <Templates />
    </AskButton>
  );
}

function Templates() {
  const { value: templates, report } = usePoll<Template[]>("templates", 60_000);
  return (
    <fieldset>
      <legend>Template</legend>
      {report}
      {templates?.map(({ name, doc }, i) => (
        <Option key={name} name="template" value={name} label={name} initially={i === 0}>
          {capitalise(doc)}.
        </Option>
      ))}
    </fieldset>
  );
}

export const summary = ({ name, versions, enrolled, completed }: Overview) =>
  `${name} · version ${versions.length} · ${count(enrolled, "enrolled", "enrolled")} · ${count(completed, "completed trial")}`;

function Drafts({ open }: { open: string[] }) {
  const { value: drafts, report } = usePoll<Draft[]>("drafts", 10_000);
  return (
    <>
      <h2 class="apart">Drafts</h2>
      {report}
      {drafts && (
        <Table label="Drafts" columns={["Name", "Is", "Files", "Saved"]} empty="Nothing is being written.">
          {drafts.map(({ name, files, saved }) => (
            <tr key={name}>
              <td>
                <a href={href("drafts", name)}>{name}</a>
              </td>
              <td>{open.includes(name) ? "An amendment" : "A new study"}</td>
              <td>{files.length}</td>
              <td>{when(saved)}</td>
            </tr>
          ))}
        </Table>
      )}
    </>
  );
}
