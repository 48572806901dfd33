import { useState } from "preact/hooks";
import type { Lobby } from "../net/lobby";
import { Confirm } from "../ui/Dialog";
import { Heading, Notice } from "../ui/parts";
import type { Consent as Terms } from "../wire.gen";
import { fill, say } from "../words/say";
import { Prose } from "./Prose";

/** Enter is no shortcut here, so that nobody agrees by a stray press. */
export function Consent({ lobby, consent }: { lobby: Lobby; consent: Terms }) {
  const { version, html, options = [] } = consent;
  const [ticked, setTicked] = useState<string[]>([]);
  const [tried, setTried] = useState(false);
  const unticked = options.filter((option) => option.required && !ticked.includes(option.name));
  const agree = () => {
    setTried(true);
    if (unticked.length === 0) lobby.send({ decision: { version, agree: true, options: ticked } });
  };
  return (
    <div class="sheet">
      <Heading>{say("consent.title")}</Heading>
      <Prose html={html} />
      <p class="quiet">{fill("consent.version", { version })}</p>
      <div class="options">
        {options.map((option) => (
          <label key={option.name}>
            <input
              type="checkbox"
              checked={ticked.includes(option.name)}
              aria-invalid={tried && unticked.includes(option)}
              onChange={({ currentTarget: { checked } }) =>
                setTicked(checked ? [...ticked, option.name] : ticked.filter((name) => name !== option.name))
              }
            />
            <bdi>{option.text}</bdi>
            <span class="tag">{say(option.required ? "consent.required" : "consent.optional")}</span>
          </label>
        ))}
      </div>
      {tried && unticked.length > 0 && <Notice>{say("consent.unticked")}</Notice>}
      <div class="actions">
        <button type="button" class="primary" onClick={agree} aria-disabled={!lobby.free}>
          {say("consent.agree")}
        </button>
        <Confirm
          look="plain"
          action={say("consent.decline.action")}
          title={say("consent.decline.title")}
          yes={say("consent.decline.yes")}
          no={say("consent.decline.no")}
          disabled={!lobby.free}
          onConfirm={() => lobby.send({ decision: { version, agree: false } })}
        >
          <p>{say("consent.decline.text")}</p>
        </Confirm>
      </div>
    </div>
  );
}
