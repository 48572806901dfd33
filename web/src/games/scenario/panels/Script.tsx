import { useState } from "preact/hooks";
import type { Seat } from "../Pictures";
import type { Desk } from "../types";
import { say } from "../words";
import { Button, Field, Form } from "./parts";

/** What fits in a message on the socket, with room for the rest of it. */
const mostBytes = 15 * 1024;

const examples = {
  script: `say("", "Words for everyone")
SetVisibility("id", True)
SetCollision("id", False)
SetPlayerPosition("id", x, y, z, 0, heading, 0)
SetPlayerAnimation("id", True, "wave")
Set3DSound("id", "siren")
PlaySound("id"); StopSound("id")
SetSoundDistance("id", 3, 60)
SetRenderingBoundingBox("id", True)
AddRouteAnimation("id", x1, y1, z1, …, z4, seconds, False, "route")
SetRouteAnimation("id", False, True, "route")
spawn("id", "cone", x, z); remove("id")
mark("task"); print(where("id"))
after(10, lambda: fire("rule"))
facts.name = "value"`,
  rules: `rules:
  name of the rule:
    if: facts.name == "value"
    after: 30s
    then: say("", "Words for everyone")`,
};

/** A box for script or for rules, and what the director made of the last that was sent. */
export function Script({ sitting }: Seat) {
  const { notes = [] } = sitting.view.desk as Desk;
  const [kind, setKind] = useState<"script" | "rules">("script");
  const [drafts, setDrafts] = useState({ script: "", rules: "" });
  const [sent, setSent] = useState<{ after: number; lines: string[] }>();
  const text = drafts[kind];
  const tooLong = new TextEncoder().encode(JSON.stringify(text)).length > mostBytes;
  const run = () => {
    if (text.trim() && !tooLong && sitting.give(kind, { text }))
      setSent({ after: notes.at(-1)?.n ?? 0, lines: text.split("\n") });
  };
  const replies = notes.filter((note) => sent && note.n > sent.after && /^(error|printed|done)$/.test(note.kind));
  const chosen = sitting.things[sitting.chosen ?? ""];
  return (
    <>
      <div class="picks">
        {(["script", "rules"] as const).map((other) => (
          <Button key={other} pressed={other === kind} onPress={() => setKind(other)}>
            {say(`scenario.script.${other}`)}
          </Button>
        ))}
      </div>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only hears what its field passes up */}
      <div onKeyDown={({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && run()}>
        <Form look="group stack" onSubmit={run}>
          <Field
            label={say(`scenario.script.${kind}_label`)}
            rows={7}
            code
            value={text}
            onInput={(typed) => setDrafts({ ...drafts, [kind]: typed })}
          />
          <button type="submit" class="primary" aria-disabled={sitting.stopped} disabled={!text.trim() || tooLong}>
            {say("scenario.script.run")}
          </button>
        </Form>
      </div>
      <div role="status" class="replies">
        {tooLong && <p class="error">{say("scenario.script.long")}</p>}
        {sent && replies.length === 0 && <p class="quiet">{say("scenario.script.waiting")}</p>}
        {replies.map(({ n, kind, subject, text }) => {
          const line =
            kind === "error" ? sent?.lines[Number(text.match(/^(?:typed|rules)\S*?:(\d+)/)?.[1]) - 1] : undefined;
          return (
            <p key={n} class={kind}>
              {subject === "typed" ? say("scenario.script.done") : text} {line && <code>{line}</code>}
            </p>
          );
        })}
      </div>
      <p class="quiet">
        {chosen
          ? say("scenario.script.chosen", { id: sitting.chosen ?? "", x: chosen.x, z: chosen.z })
          : say("scenario.script.pick")}
      </p>
      <details class="group">
        <summary>{say("scenario.script.reference")}</summary>
        <pre dir="ltr">{examples[kind]}</pre>
      </details>
    </>
  );
}
