import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Notice, Wait } from "../../ui/parts";
import type { Mistake } from "../../wire.gen";
import type { Manuscript } from "./manuscript";
import type { Pane } from "./pane";

interface Props {
  manuscript: Manuscript;
  file: string;
  /** Where to put the cursor, whenever this is a new object. */
  target?: Mistake;
}

/** One file's text. The pane is fetched only now, since it is larger than all the rest of the client. */
export function Text({ manuscript, file, target }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const [pane, setPane] = useState<Pane>();
  const [problem, setProblem] = useState<string>();
  const text = manuscript.texts.get(file);
  const ready = pane && text !== undefined ? pane : undefined;
  const { verdict, current } = manuscript;

  useEffect(() => {
    import("./pane").then(
      ({ Pane }) => host.current && setPane(new Pane(host.current, (...edit) => manuscript.edit(...edit))),
      () => setProblem("The editor could not be fetched. Reload the page to try again."),
    );
  }, [manuscript]);
  useEffect(() => () => pane?.close(), [pane]);
  useEffect(() => {
    if (text === undefined) manuscript.read(file).catch((error: Error) => setProblem(error.message));
  }, [manuscript, file, text]);

  // Typing does not come back through here: the pane has that text already.
  useLayoutEffect(() => ready?.show(file, manuscript.texts.get(file) ?? ""), [ready, manuscript, file]);
  useLayoutEffect(() => {
    if (verdict && current) ready?.mark(verdict.mistakes);
  }, [ready, file, verdict, current]);
  useLayoutEffect(() => {
    if (target) ready?.jump(target);
  }, [ready, target]);

  return (
    <>
      {!ready && (problem ? <Notice>{problem}</Notice> : <Wait>Opening {file}…</Wait>)}
      <div class="pane" ref={host} hidden={!ready} />
    </>
  );
}
