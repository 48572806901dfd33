import { useId } from "preact/hooks";
import type { Advice } from "../wire.gen";

const shown = 3;

/** The latest advice in a game, newest first. It is on the page from the start, so that screen readers hear each piece. */
export function Said({ title, advice }: { title: string; advice: Advice[] }) {
  const id = useId();
  const numbered = advice.map((piece, number) => ({ ...piece, number }));
  return (
    <section class="said" aria-labelledby={id}>
      <h2 id={id} class={advice.length > 0 ? "" : "hidden"}>
        {title}
      </h2>
      <div role="log">
        {numbered
          .slice(-shown)
          .toReversed()
          .map(({ number, text }) => (
            <p key={number} dir="auto">
              {text}
            </p>
          ))}
      </div>
    </section>
  );
}

/** What the coach said after a game, with its evidence. */
export function Summary({ title, advice }: { title: string; advice: Advice[] }) {
  const id = useId();
  return (
    <section class="card summary" aria-labelledby={id}>
      <h2 id={id}>{title}</h2>
      {advice.map(({ text, evidence }, i) => (
        <div key={i} dir="auto">
          <p class="lead">{text}</p>
          {evidence && <p class="quiet">{evidence}</p>}
        </div>
      ))}
    </section>
  );
}
