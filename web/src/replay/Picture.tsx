import type { ComponentChildren } from "preact";
import type { Playhead } from "../play/playhead";
import { Wait } from "../ui/parts";
import type { Tape } from "./tape";

interface Props {
  tape: Tape;
  head: Playhead;
  /** What draws the tape, once it has a frame. */
  children: ComponentChildren;
}

/** The place of a tape's frames. It says when the one that is due has yet to come. */
export function Picture({ tape, head, children }: Props) {
  return (
    <div class="picture">
      {tape.shown && children}
      {!tape.isAt(head.time) && <Wait>Fetching frames…</Wait>}
    </div>
  );
}
