import { useLayoutEffect, useState } from "preact/hooks";
import { useRedraw } from "../../ui/hooks";
import { figure, Heading, LinkButton, Notice, Wait } from "../../ui/parts";
import type { Mistake } from "../../wire.gen";
import { save, send } from "../api";
import { AskButton } from "../Modal";
import { go, href } from "../route";
import { useTask } from "../task";
import { Check } from "./Check";
import { Files } from "./Files";
import { Manuscript } from "./manuscript";
import { Text } from "./Text";

export function Editor({ name }: { name: string }) {
  const redraw = useRedraw();
  const task = useTask();
  const [manuscript] = useState(() => Manuscript.open(name, redraw));
  const [place, setPlace] = useState<{ file: string; target?: Mistake }>();
  useLayoutEffect(() => () => manuscript.close(), [manuscript]);

  const { draft, verdict, dirty, problem } = manuscript;
  if (!draft) {
    return problem ? (
      <Notice>
        {problem} <a href={href("studies")}>See the studies and drafts</a>.
      </Notice>
    ) : (
      <Wait>Opening the draft…</Wait>
    );
  }
  const find = (file?: string) => draft.files.find(({ path }) => path === file);
  const { path: file, text, size } = find(place?.file) ?? find(draft.main) ?? { path: draft.main, text: true, size: 0 };
  const download = () =>
    task.run(`Fetching ${file}…`, async () => {
      const typed = manuscript.texts.get(file);
      const blob = typed === undefined ? await (await send(manuscript.route(file))).blob() : new Blob([typed]);
      save(blob, file.replace(/.*\//, ""));
    });
  const discard = () => manuscript.discard().then(() => go("studies"));

  return (
    <>
      <div class="bar">
        <Heading>Draft of {name}</Heading>
        <span class={`grows ${dirty && problem ? "bad" : "quiet"}`} role="status">
          {dirty ? (problem ? "Not saved" : "Saving…") : "Saved"}
        </span>
        <AskButton action="Discard the draft" title="Discard the draft?" yes="Discard" danger act={discard}>
          <p>Its files are deleted. No study that has been opened is affected.</p>
        </AskButton>
      </div>
      {problem && (
        <Notice>
          {problem} {dirty && "What you typed is kept while this tab stays open."}
        </Notice>
      )}
      {task.report}
      <div class="editor">
        <Files manuscript={manuscript} draft={draft} shown={file} show={(file) => setPlace({ file })} />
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
          {text ? (
            <Text manuscript={manuscript} file={file} target={place?.target} />
          ) : (
            <p class="empty">
              This file, of {figure(Math.ceil(size / 1000))} kB, is not text. Upload another to change it.
            </p>
          )}
        </div>
        <section class="card" aria-label="Check">
          <Check manuscript={manuscript} jump={(target) => setPlace({ file: target.file, target })} />
        </section>
      </div>
      {verdict?.plan && (
        <section class="card apart" aria-label="Plan">
          <h2>The plan</h2>
          <pre>{verdict.plan}</pre>
        </section>
      )}
    </>
  );
}
