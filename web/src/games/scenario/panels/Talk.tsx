import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { clock } from "../../../words/format";
import type { Sitting } from "../sitting";
import { say, sayAny } from "../words";
import { Button, Sender } from "./parts";

/** All that has been heard, and a line to add to it. */
export function Talk({ sitting }: { sitting: Sitting }) {
  const { view, part, able } = sitting;
  const [radio, setRadio] = useState(Boolean(part?.remote));
  const log = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);
  useLayoutEffect(() => {
    if (atEnd.current) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [view.lines]);

  const lines = useMemo(
    () =>
      view.lines.map(({ n, time, by, label, channel, text, paused }) => (
        <p key={n} class={by ? channel : "narration"}>
          <time>{clock(time)}</time> {by && <b>{label ?? sitting.labelOf(by)}</b>}{" "}
          {channel === "radio" && <span class="channel">{say("scenario.talk.radio")}</span>}{" "}
          {paused && <span class="channel">{say("scenario.talk.paused")}</span>} <bdi>{text}</bdi>
        </p>
      )),
    [view.lines],
  );
  const channel = radio ? "radio" : "near";
  return (
    <div class="talk">
      <div
        ref={log}
        role="log"
        aria-label={say("scenario.talk.title")}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must reach it
        tabIndex={0}
        onScroll={({ currentTarget: box }) => {
          atEnd.current = box.scrollHeight - box.scrollTop - box.clientHeight < 12;
        }}
      >
        {lines.length > 0 ? lines : <p class="quiet">{say("scenario.talk.none")}</p>}
      </div>
      {able && (
        <Sender
          label={sayAny(`scenario.talk.to_${part ? channel : "all"}`)}
          action={say("scenario.talk.send")}
          onSend={(text) => sitting.give("say", part ? { channel, text } : { text })}
        >
          {part && !part.remote && (
            <>
              <Button pressed={!radio} onPress={() => setRadio(false)}>
                {say("scenario.talk.near")}
              </Button>
              <Button pressed={radio} onPress={() => setRadio(true)}>
                {say("scenario.talk.radio")}
              </Button>
            </>
          )}
        </Sender>
      )}
    </div>
  );
}
