import { useEffect, useRef, useState } from "preact/hooks";
import { usePicture } from "../../space/picture";
import { useLatest } from "../../ui/hooks";
import type { Hands } from "../view";
import { type Knowledge, recent } from "./knowledge";
import { Layers, type Props, useKnowledge } from "./layers";
import { Plan } from "./Plan";
import { Gauges, Scoreboard } from "./Scoreboard";
import { type Order, Sortie } from "./sortie";
import { type Point, type Scene, viewOf } from "./types";
import { cry, nameOf, say, spoken } from "./words";
import { World } from "./world";

const radioLasts = 15_000; // ms
const radioLines = 5;
const chorus = [say("ctf.radio.agree"), say("ctf.radio.refuse"), say("ctf.radio.enemy")];

/** The match for someone who plays in it. They see nothing but their role's view. */
export function Playing(props: Props & { hands: Hands }) {
  const { scene, art, hands, onFailure } = props;
  const { known, learn, overlay } = useKnowledge(props);
  // Someone who holds several troops gives orders to one at a time.
  const [taken, take] = useState<string>();
  const selfIn = ({ figures }: Knowledge) => {
    const own = figures.filter(({ troop }) => troop);
    return own.find(({ id, health }) => id === taken && health > 0) ?? own.find(({ health }) => health > 0) ?? own[0];
  };
  const self = selfIn(known);
  const order: Order = (operation, args) => hands.give(`${self?.id}.${operation}`, args);
  const latest = useLatest({ selfIn, order });

  const { ref, failure } = usePicture(
    (viewport) =>
      new Sortie(new World(viewport, overlay.current as HTMLCanvasElement, scene, art), {
        learn,
        tick: scene.tick,
        self: (now) => latest.current.selfIn(now),
        order: (operation, args) => latest.current.order(operation, args),
        take({ id, troop }) {
          if (troop) take(id);
          return troop !== undefined;
        },
      }),
  );
  useEffect(() => {
    if (failure) onFailure?.(failure.error, failure.noWebGL ? say("ctf.no_webgl") : undefined);
  }, [failure]);

  const radio = radioOf(scene, known);
  const calls = radio.flatMap(({ at }) => at ?? []);
  const alert = self?.health === 0 ? say("ctf.out") : self?.flag && say("ctf.carrying");
  const struck = known.moment.from.events?.some(({ name }) => name === "hit");
  return (
    <div class="space ctf sortie" data-tick={known.moment.from.tick} data-struck={struck ? "" : undefined}>
      <Layers canvas={ref} overlay={overlay} />
      <Scoreboard scene={scene} known={known} />
      <Plan scene={scene} known={known} calls={calls} onPoint={(place) => order("go_to", place)} />
      <div class="radio" role="log" aria-label={say("ctf.radio.heading")}>
        {radio.map(({ key, who, text }) => (
          <p key={key} class="glass">
            {who && <bdi>{who}</bdi>} {text}
          </p>
        ))}
      </div>
      <div class="kit">
        <p role="alert">{alert && !known.view.winner && <span class="news">{alert}</span>}</p>
        <div class="glass">
          {self?.troop && <Gauges scene={scene} troop={self.troop} />}
          {hands.holds(`${self?.id}.call`) &&
            ["medic", "ammo", "backup"].map((service) => (
              // A button that kept the focus would be pressed again by the key that fires.
              <button
                key={service}
                type="button"
                onMouseDown={(e) => e.preventDefault()}
                onClick={() => order("call", { service })}
              >
                {cry(service)}
              </button>
            ))}
          {hands.holds(`${self?.id}.send`) && (
            <Microphone
              onSay={(content) =>
                order("send", { to: self?.team, performative: "inform", protocol: "", conversation: "", content })
              }
            />
          )}
        </div>
      </div>
    </div>
  );
}

/** Enter takes the keys from the troop to type a message, and gives them back. */
function Microphone({ onSay }: { onSay(text: string): void }) {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const onKey = ({ key, target }: KeyboardEvent) => {
      if (key === "Enter" && !(target as Element).closest("input, button, a, dialog")) field.current?.focus();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  const onKeyDown = ({ key, isComposing }: KeyboardEvent) => {
    const input = field.current;
    if (!input || isComposing || (key !== "Enter" && key !== "Escape")) return;
    if (key === "Enter" && input.value.trim()) onSay(input.value.trim());
    input.value = "";
    input.blur();
  };
  const label = say("ctf.radio.say");
  return (
    <input
      ref={field}
      type="text"
      maxLength={200}
      dir="auto"
      aria-label={label}
      placeholder={label}
      onKeyDown={onKeyDown}
    />
  );
}

interface Heard {
  key: string;
  who?: string;
  text: string;
  /** The place that it points to. */
  at?: Point;
}

/** The latest messages, and news of orders that came to nothing, oldest first and without repeats. */
function radioOf(scene: Scene, { moment, view }: Knowledge): Heard[] {
  const lines = new Map<string, Heard>();
  for (const frame of recent(moment, radioLasts, scene)) {
    const heard = viewOf(frame).messages.map((message): Omit<Heard, "key"> => {
      const own = view.troops.some(({ id }) => id === message.from);
      const { text, at } = spoken(message);
      return own ? { who: say("ctf.you"), text } : { who: nameOf(scene, message.from), text, at };
    });
    for (const { name, value } of moment.from.time - frame.time < 3000 ? (frame.events ?? []) : []) {
      const refused = name === "refused" ? String(value) : "";
      if (name === "blocked" || refused.startsWith("go_to")) heard.push({ text: say("ctf.radio.blocked") });
      else if (refused.startsWith("call")) heard.push({ text: say("ctf.radio.unheard") });
    }
    for (const line of heard.reverse()) {
      // A whole squad may agree or see the enemy at once, and one line will do for that.
      const key = chorus.includes(line.text) ? line.text : `${line.who} ${line.text}`;
      if (!lines.has(key) && lines.size < radioLines) lines.set(key, { ...line, key });
    }
  }
  return [...lines.values()].reverse();
}
