import { useId } from "preact/hooks";
import { Field } from "../../ui/Field";
import type { Draft } from "../../wire.gen";
import { AskButton, type Form } from "../Modal";
import type { Manuscript } from "./manuscript";

interface Props {
  manuscript: Manuscript;
  draft: Draft;
  shown: string;
  show(file: string): void;
}

export function Files({ manuscript, draft, shown, show }: Props) {
  const upload = async (form: Form) => {
    const folder = form.text("folder").split("/").filter(Boolean);
    for (const file of form.getAll("file") as File[]) await manuscript.put([...folder, file.name].join("/"), file);
  };
  const add = async (form: Form) => {
    const name = form.text("name").trim();
    const file = /\.(md|ya?ml)$/.test(name) ? name : `${name}.md`;
    if (!draft.files.some(({ path }) => path === file)) await manuscript.put(file, new Blob());
    show(file);
  };
  const replace = (form: Form) => manuscript.put(draft.main, form.get("file") as File).then(() => show(draft.main));
  return (
    <section class="files" aria-label="Files">
      <FileList {...{ manuscript, draft, shown, show }} />
      <AskButton action="New page" look="link" title="Add a page" yes="Add it" act={add}>
        <Field
          name="name"
          label="File name"
          help="Markdown, such as welcome.md. The study file refers to it by this."
        />
      </AskButton>
      <AskButton action="Upload files" look="link" title="Upload files" yes="Upload" act={upload}>
        <p>Images, video, pages or recordings. Each replaces any file of the same name.</p>
        <Chooser label="Files" multiple />
        <label class="entry">
          Folder (optional)
          <input type="text" name="folder" />
        </label>
      </AskButton>
      <AskButton action="Replace the study file" look="link" title="Replace the study file" yes="Replace" act={replace}>
        <p>The file that you choose takes the place of {draft.main}, whose present text is lost.</p>
        <Chooser label="Study file" accept=".yaml,.yml,.json" />
      </AskButton>
    </section>
  );
}

export function FileList({ manuscript, draft, shown, show }: Props) {
  const mistakes = (file: string) => manuscript.verdict?.mistakes.filter((m) => m.file === file).length ?? 0;
  return (
    <ul>
      {draft.files
        .toSorted((a, b) => Number(b.path === draft.main) - Number(a.path === draft.main))
        .map(({ path }) => (
          <li key={path}>
            <button type="button" aria-current={path === shown} onClick={() => show(path)}>
              {path} {mistakes(path) > 0 && <span class="bad">({mistakes(path)})</span>}
            </button>
          </li>
        ))}
    </ul>
  );
}

function Chooser({ label, ...input }: { label: string; accept?: string; multiple?: boolean }) {
  const id = useId();
  return (
    <div class="entry">
      <label for={id}>{label}</label>
      <input {...input} id={id} type="file" name="file" required />
    </div>
  );
}
