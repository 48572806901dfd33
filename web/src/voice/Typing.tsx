import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { submitted } from "../ui/Field";
import { maxText, type Remark, type Talker } from "../wire.gen";
import { say } from "../words/say";
import { nameOfTalker } from "./names";

interface Props {
  people: Talker[];
  remarks: Remark[];
  onSend(text: string): void;
}

/** Text, for whoever cannot speak or cannot hear. */
export function Typing({ people, remarks, onSend }: Props) {
  const [log, field] = [useRef<HTMLDivElement>(null), useRef<HTMLInputElement>(null)];
  useLayoutEffect(() => void log.current?.scrollTo(0, log.current.scrollHeight), [remarks, log]);
  // The pointer may be held by the game, so Enter leads here.
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== "Enter" || event.target !== document.body || event.defaultPrevented) return;
      event.preventDefault();
      field.current?.focus();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [field]);
  const send = submitted((read) => {
    if (read("text").trim()) onSend(read("text"));
    field.current?.form?.reset();
    field.current?.blur(); // which gives the keys back to the game
  });
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must reach it */}
      <div ref={log} class="remarks" role="log" tabIndex={0} aria-label={say("voice.typed")}>
        {remarks.map(({ from = 0, text }, i) => (
          <p key={i}>
            <bdi class="quiet">{nameOfTalker(people[from])}</bdi> <bdi>{text}</bdi>
          </p>
        ))}
      </div>
      <form onSubmit={send}>
        <input
          ref={field}
          type="text"
          name="text"
          dir="auto"
          autocomplete="off"
          maxLength={maxText}
          aria-label={say("voice.type")}
          aria-keyshortcuts="Enter"
          placeholder={say("voice.type")}
          onKeyDown={(e) => e.key === "Escape" && e.currentTarget.blur()}
        />
      </form>
    </>
  );
}
