import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { useRedraw } from "../../ui/hooks";
import { Notice } from "../../ui/parts";
import type { StageProps } from "../view";
import { type Keys, useKeys } from "./keys";
import { InWorld, type Lens, OnPlan, type Seat } from "./Pictures";
import { arrows } from "./Plan";
import { Panel } from "./panels/Panel";
import { Button } from "./panels/parts";
import { Talk } from "./panels/Talk";
import { Guidance, Toolbar } from "./panels/Toolbar";
import { Sitting } from "./sitting";
import { Sounds } from "./sound/sounds";
import type { Scene } from "./types";
import { useFrames } from "./useWorld";
import { Walker } from "./walker";
import { Watcher } from "./watcher";
import { say } from "./words";
import "./style.css";
import "./panels/style.css";
import "./page.css";

/** The most often that the panels follow the view, and the least often that they are drawn, in ms. */
const [soonest, latest] = [100, 500];

const axes = ["walk", "side", "turn"];

interface Props extends StageProps {
  /** Whether the page's own sound is on. */
  isAudible(): boolean;
}

export function Stage({ scene: anyScene, moment, held, hands, debriefing, verdicts, onFailure, isAudible }: Props) {
  const scene = anyScene as Scene;
  const redraw = useRedraw();
  const [sitting] = useState(() => new Sitting(scene, moment(performance.now()), hands, redraw));
  const [watcher] = useState(() => new Watcher(sitting));
  const { hat, part, figure, view, news } = sitting;
  const walker = useMemo(() => new Walker(sitting, hat), [hat]);
  const seat = { sitting, walker, watcher };
  sitting.hands = hands;
  sitting.verdicts = verdicts;

  // Only the part in hand walks, and a token is moved in steps instead.
  useEffect(() => {
    const others = scene.cast.filter(({ id }) => scene.plan || id !== hat);
    hands?.rest(others.flatMap(({ id }) => axes.map((axis) => `${id}.${axis}`)));
    return () => walker.push({ walk: 0, side: 0 });
  }, [hat]);

  const [wanted, setAudible] = useState(hands ? true : undefined);
  const audible = wanted ?? isAudible();
  const sounds = useMemo(
    () =>
      audible ? new Sounds((problem) => sitting.tell(say("scenario.sound_failed", { problem }), true)) : undefined,
    [audible],
  );
  useEffect(() => () => sounds?.listener.close(), [sounds]);

  const [root, lens] = [useRef<HTMLDivElement>(null), useRef<Lens>(null)];
  const flat = scene.plan || (!part && watcher.onPlan);
  const keys = useKeys(root, hands !== undefined, keysOf(seat, flat, lens, root));
  const last = useRef({ frame: 0, drawn: 0, view }).current;
  const [broken, setBroken] = useState<string>();
  useFrames(
    (now) => {
      const seconds = Math.min(now - last.frame, 250) / 1000;
      sitting.advance(moment(now));
      const [side = 0, back = 0, right = 0, down = 0] = sitting.able && !flat ? keys.pollPad() : [];
      const up = keys.axis("ArrowDown", "ArrowUp") - down;
      if (sitting.figure) {
        const turning = hands?.push ? right : 0; // or else the stick works the control
        if (up || turning) walker.swing(120 * seconds * turning, 70 * seconds * up);
        walker.push({ walk: -back, side });
        walker.update(now, seconds, held[`${hat}.turn`] ?? 0);
      } else {
        watcher.fly(0.9 * seconds * keys.axis("KeyS", "KeyW"), 0.9 * seconds * keys.axis("KeyA", "KeyD"));
        watcher.orbit.swing(90 * seconds * keys.axis("ArrowLeft", "ArrowRight"), 50 * seconds * up);
      }
      const eye = walker.eye ?? watcher.eye;
      lens.current?.draw(eye);
      sounds?.update(eye, sitting.part?.remote ? {} : sitting.things, sitting.time, now);
      if (now - last.drawn > (sitting.view === last.view ? latest : flat ? soonest / 3 : soonest)) {
        Object.assign(last, { drawn: now, view: sitting.view });
        redraw();
      }
      last.frame = now;
    },
    (error) => {
      setBroken(String(error));
      onFailure?.(error);
    },
  );

  // A debrief has a column of its own, so the trainer's panel is put away until it is asked for.
  const [unfolded, setUnfolded] = useState(false);
  const folds = debriefing && !part;

  // Escape leaves any field.
  const onKeyDown = (event: KeyboardEvent) => {
    const target = event.target as HTMLElement;
    if (event.key === "Escape" && target.matches("input, textarea, select")) {
      root.current?.querySelector<HTMLElement>("canvas[tabindex], svg[tabindex]")?.focus();
    }
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears what its fields pass up
    <div
      class="scenario"
      ref={root}
      onKeyDown={onKeyDown}
      data-at={figure && `${figure.x.toFixed(1)} ${figure.z.toFixed(1)}`}
    >
      <div class="scene">
        {part?.remote && <p class="remote">{say("scenario.remote")}</p>}
        {flat && !part?.remote && <OnPlan {...seat} />}
        {!flat && (
          <div hidden={part?.remote}>
            <InWorld {...seat} lens={lens} onFailure={onFailure} />
          </div>
        )}
        <div class="heads-up">
          {broken && <Notice>{broken}</Notice>}
          {view.desk?.undirected && (
            <p class="warning" role="alert">
              {say("scenario.undirected")}
            </p>
          )}
          <Guidance {...seat} />
          <div role="status">
            {view.ending && <p class="flash">{say("scenario.refused.ending")}</p>}
            {news && news.until > performance.now() && <p class={news.bad ? "flash refusal" : "flash"}>{news.text}</p>}
          </div>
        </div>
        <Toolbar {...seat} flat={flat} onHold={() => lens.current?.holdPointer()} {...{ audible, setAudible }}>
          {folds && (
            <Button pressed={unfolded} onPress={() => setUnfolded(!unfolded)}>
              {say("scenario.tools.panel")}
            </Button>
          )}
        </Toolbar>
      </div>
      <Talk key={hat} sitting={sitting} />
      {(!folds || unfolded) && <Panel {...seat} debriefing={debriefing} />}
    </div>
  );
}

const wasd = { KeyW: "ArrowUp", KeyA: "ArrowLeft", KeyS: "ArrowDown", KeyD: "ArrowRight" };

function keysOf(
  { sitting, walker, watcher }: Seat,
  flat: boolean,
  lens: { current: Lens | null },
  root: { current: HTMLElement | null },
): Keys {
  const { part, figure, able, scene } = sitting;
  const focus = (selector: string) => root.current?.querySelector<HTMLElement>(selector)?.focus();
  const keys: Keys = { t: able ? () => focus(".talk input") : undefined };
  if (!part) {
    if (able) keys.b = () => sitting.give("bookmark", { text: "" }) && sitting.tell(say("scenario.desk.bookmarked"));
    if (flat) return keys;
    for (const code of Object.entries(wasd).flat()) keys[code] = "held";
    const closer = () => watcher.orbit.zoom(0.85);
    return { ...keys, "+": closer, "=": closer, "-": () => watcher.orbit.zoom(1 / 0.85) };
  }
  if (!figure || !able) return keys;

  for (const [code, arrow] of flat ? Object.entries(wasd) : []) {
    const [right, down] = arrows[arrow] ?? [0, 0];
    keys[code] = keys[arrow] = (event) =>
      walker.step(right / (event?.shiftKey ? 4 : 1), down / (event?.shiftKey ? 4 : 1));
  }
  if (!flat) Object.assign(keys, { ArrowUp: "held", ArrowDown: "held", l: () => lens.current?.holdPointer() });
  // With the pointer held or a gamepad, what is in the sights comes first.
  const target = (event?: KeyboardEvent) => {
    const aimed = lens.current?.aimed();
    sitting.set({
      chosen: event && !document.pointerLockElement ? (sitting.chosen ?? aimed) : (aimed ?? sitting.chosen),
    });
    return sitting.chosen;
  };
  keys.n = (event) => walker.chooseNext(event?.shiftKey ? -1 : 1);
  keys.g = (event) => walker.handle(target(event));
  keys.escape = () => (walker.tool ? walker.take(undefined) : sitting.set({ chosen: undefined }));
  if (!part.trainee) return keys;

  keys.e = (event) => walker.handle(target(event), "examine");
  keys.r = (event) => {
    const { actions: [action] = [], item } = sitting.things[target(event) ?? ""] ?? {};
    if (sitting.chosen && !action && !item) sitting.tell(say("scenario.refused.unfit"), true);
    else walker.handle(sitting.chosen, action ? "act" : "take", action ? { action } : {});
  };
  keys.f = () => walker.photograph();
  keys.m = () => walker.measure();
  for (const [i, { id }] of scene.items.slice(0, 9).entries())
    keys[i + 1] = keys[`Digit${i + 1}`] = () => walker.place(id);
  return keys;
}
