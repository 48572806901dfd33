import { useLayoutEffect, useState } from "preact/hooks";
import { useRedraw } from "../../ui/hooks";
import { Heading, Wait } from "../../ui/parts";
import type { Mistake, Verdict } from "../../wire.gen";
import { AskButton } from "../Modal";
import { Missing } from "../parts";
import { go } from "../route";
import { Check } from "./Check";
import { Files } from "./Files";
import { Leaf, Saving, shownOf, Unsaved } from "./Leaf";
import { Manuscript } from "./manuscript";

export function Editor({ name }: { name: string }) {
  const redraw = useRedraw();
  const [manuscript] = useState(() => Manuscript.open<Verdict>("drafts", name, redraw));
  const [place, setPlace] = useState<{ file: string; target?: Mistake }>();
  useLayoutEffect(() => () => manuscript.close(), [manuscript]);

  const { draft, verdict, problem } = manuscript;
  if (!draft) {
    return problem ? <Missing title={`Draft of ${name}`}>{problem}</Missing> : <Wait>Opening the draft…</Wait>;
  }
  const file = shownOf(draft, place?.file);
  const discard = () => manuscript.discard().then(() => go("studies"));

  return (
    <>
      <div class="bar">
        <Heading>Draft of {name}</Heading>
        <Saving manuscript={manuscript} />
        <AskButton action="Discard the draft" title="Discard the draft?" yes="Discard" danger act={discard}>
          <p>Its files are deleted. No study that has been opened is affected.</p>
        </AskButton>
      </div>
      <Unsaved manuscript={manuscript} />
      <div class="editor">
        <Files manuscript={manuscript} draft={draft} shown={file} show={(file) => setPlace({ file })} />
        <Leaf manuscript={manuscript} draft={draft} file={file} target={place?.target} />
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
