import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useHindrances } from "../play/hindrances";
import type { Player } from "../play/Playing";
import { Worked } from "../play/Worked";
import { Countdown } from "../ui/Countdown";
import { useLatest } from "../ui/hooks";
import { Notice } from "../ui/parts";
import type { Advice, Coaching } from "../wire.gen";
import { fill, say } from "../words/say";
import { Said } from "./Said";

const longest = 500; // characters, as the server has it

interface Props {
  player: Player;
  coaching: Coaching;
  /** Whether the game is in play. */
  live: boolean;
  held: Record<string, number>;
}

/** What a person coaches from: the players' hands, the study's phrases, and a line to type in. */
export function Desk({ player: { client }, coaching, live, held }: Props) {
  const { seated, review, end, problem, advice = [] } = client.state;
  const { controls = [], phrases = [] } = coaching;
  const open = Boolean(seated && !end && (review || (live && coaching.during)));
  const give = useLatest((piece?: Advice) => open && piece && client.advise(piece));

  const hindrances = useHindrances(undefined);
  useLayoutEffect(() => {
    if (seated) client.hindered(hindrances);
  }, [client, seated, hindrances]);

  useEffect(() => {
    const onKey = ({ code, repeat, target, ctrlKey, metaKey, altKey }: KeyboardEvent) => {
      const digit = /^(?:Digit|Numpad)([1-9])$/.exec(code)?.[1];
      const typing = target instanceof HTMLInputElement;
      if (digit && !(repeat || typing || ctrlKey || metaKey || altKey)) give.current(phrases[Number(digit) - 1]);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [phrases, give]);

  // What is typed stays until the server has taken it, and can be written before it may be sent.
  const [text, setText] = useState("");
  const sent = useRef<string>(undefined);
  const receipt = advice.at(-1);
  useLayoutEffect(() => {
    if (receipt && receipt.text === sent.current) setText((now) => (now.trim() === receipt.text ? "" : now));
  }, [receipt]);
  const submit = (event: Event) => {
    event.preventDefault();
    sent.current = text.trim();
    if (sent.current) give.current({ text: sent.current });
  };

  const id = useId();
  return (
    <div class="desk">
      <h2>{say("coach.desk")}</h2>
      <Worked controls={controls} held={held} />
      <p role="status">
        {review
          ? fill("coach.sum_up", { left: <Countdown left={() => review.until - client.now()} /> })
          : say(coaching.during ? "coach.now" : "coach.later")}
      </p>
      <div class="phrases">
        {phrases.map((phrase, i) => (
          <button
            key={phrase.topic}
            type="button"
            aria-disabled={!open}
            aria-keyshortcuts={String(i + 1)}
            onClick={() => give.current(phrase)}
          >
            <kbd>{i + 1}</kbd> <bdi>{phrase.text}</bdi>
          </button>
        ))}
      </div>
      <form onSubmit={submit}>
        <label for={id}>{say("coach.own_words")}</label>
        <div class="row">
          <input
            id={id}
            type="text"
            dir="auto"
            autocomplete="off"
            maxLength={longest}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
          <button type="submit" aria-disabled={!open}>
            {say("coach.send")}
          </button>
        </div>
      </form>
      {problem && <Notice>{problem}</Notice>}
      {review && !end && (
        <button type="button" class="primary" onClick={() => client.done()} disabled={text.trim() !== ""}>
          {say("coach.finish")}
        </button>
      )}
      {review && !end && text.trim() !== "" && <p class="quiet">{say("coach.unsent")}</p>}
      <Said title={say("coach.sent")} advice={advice} />
    </div>
  );
}
