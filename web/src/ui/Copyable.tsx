import type { ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { say } from "../words/say";

interface Props {
  label: ComponentChildren;
  text: string;
  /** Further actions. */
  children?: ComponentChildren;
}

/** A link or a code to keep. Over plain HTTP there is no clipboard, so it is then selected for copying by hand. */
export function Copyable({ label, text, children }: Props) {
  const [state, setState] = useState<"page.copied" | "page.copy_by_hand">();
  const input = useRef<HTMLInputElement>(null);
  const id = useId();
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      setState("page.copied");
    } catch {
      input.current?.select();
      setState("page.copy_by_hand");
    }
  };
  return (
    <div class="copyable">
      <label for={id}>{label}</label>
      <div class="row">
        <input id={id} ref={input} type="text" readOnly dir="ltr" value={text} />
        <button type="button" onClick={copy}>
          {say("page.copy")}
        </button>
        {children}
      </div>
      <div class="good" role="status">
        {state && say(state)}
      </div>
    </div>
  );
}
