import { LinkButton, Notice } from "../../ui/parts";
import { save } from "../../ui/save";
import type { Draft, Mistake } from "../../wire.gen";
import { figure } from "../../words/format";
import { send } from "../api";
import { AskButton } from "../Modal";
import { useTask } from "../task";
import type { Manuscript } from "./manuscript";
import { Text } from "./Text";

/** Falls back on the main file, for one that has gone. */
export const shownOf = (draft: Draft, file?: string) =>
  draft.files.find(({ path }) => path === file)?.path ?? draft.main;

interface Props {
  manuscript: Manuscript;
  draft: Draft;
  file: string;
  target?: Mistake;
}

/** One file, with what can be done to it. */
export function Leaf({ manuscript, draft, file, target }: Props) {
  const task = useTask();
  const { text = true, size = 0 } = draft.files.find(({ path }) => path === file) ?? {};
  const download = () =>
    task.run(`Fetching ${file}…`, async () => {
      const typed = manuscript.texts.get(file);
      const blob = typed === undefined ? await (await send(manuscript.route(file))).blob() : new Blob([typed]);
      save(blob, file.replace(/.*\//, ""));
    });
  return (
    <div class="leaf">
      <div class="bar">
        <code>{file}</code>
        <span class="quiet grows">{text && "Ctrl+] and Ctrl+[ indent. Tab leaves the text."}</span>
        <LinkButton onClick={download}>Download</LinkButton>
        {file !== draft.main && (
          <AskButton
            action="Delete"
            look="link"
            title={`Delete ${file}?`}
            yes="Delete the file"
            danger
            act={() => manuscript.put(file)}
          >
            <p>Anything that still refers to it is then listed as a mistake.</p>
          </AskButton>
        )}
      </div>
      {task.report}
      {text ? (
        <Text manuscript={manuscript} file={file} target={target} />
      ) : (
        <p class="empty">
          This file, of {figure(Math.ceil(size / 1000))} kB, is not text. Upload another to change it.
        </p>
      )}
    </div>
  );
}

export function Saving({ manuscript: { dirty, problem } }: { manuscript: Manuscript }) {
  return (
    <span class={`grows ${dirty && problem ? "bad" : "quiet"}`} role="status">
      {dirty ? (problem ? "Not saved" : "Saving…") : "Saved"}
    </span>
  );
}

export function Unsaved({ manuscript: { dirty, problem } }: { manuscript: Manuscript }) {
  return problem ? (
    <Notice>
      {problem} {dirty && "What you typed is kept while this tab stays open."}
    </Notice>
  ) : null;
}
