import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { GameView } from "../games/view";
import { ControlList } from "../input/Controls";
import type { Assignment } from "../input/devices";
import { isPadSource, listen } from "../input/listen";
import type { TrialClient, TrialState } from "../net/trial";
import { useLatest } from "../ui/hooks";
import { capitalise, Notice, Wait } from "../ui/parts";
import type { Welcome } from "../wire.gen";
import { Deadline } from "./Deadline";
import { useHindrances } from "./hindrances";
import { allowSound } from "./sound";
import type { Timeline } from "./timeline";

export interface SeatedProps {
  client: TrialClient;
  state: TrialState;
  welcome: Welcome;
  timeline: Timeline;
  game: GameView;
  assignments: Assignment[];
}

/** The field, with the player's controls wired to the trial. */
export function Playing({ client, state, welcome, timeline, game, assignments }: SeatedProps) {
  const [held, setHeld] = useState(() => Object.fromEntries(assignments.map((a) => [a.control.name, 0])));
  const [count, setCount] = useState<number>();
  const latest = useLatest({ held, live: state.seated && count === 0 && !state.end });

  useEffect(() => {
    const send = (control: string, value: number, at: number) => {
      allowSound(); // after a reload, this is the first press
      if (latest.current.live) client.input(control, value, at);
      latest.current.held = { ...latest.current.held, [control]: value };
      setHeld(latest.current.held);
    };
    return listen(assignments, send, { surface: window });
  }, [client, assignments, latest]);
  useEffect(() => () => document.exitPointerLock(), []);

  const hindrances = useHindrances(assignments.some((a) => a.sources.some(isPadSource)));
  useLayoutEffect(() => {
    if (state.seated) client.hindered(hindrances);
  }, [client, state.seated, hindrances]);

  // The countdown is set by the worker's clock, so that partners start together.
  useEffect(() => {
    if (state.start === undefined || !state.seated) return;
    let timer = 0;
    const tick = () => {
      const left = -client.trialTime(performance.now());
      setCount(Math.max(Math.ceil(left / 1000), 0));
      if (left > 0) timer = setTimeout(tick, Math.ceil(left % 1000));
    };
    tick();
    return () => clearTimeout(timer);
  }, [client, state.start, state.seated]);

  // What is already held when play begins, or resumes, counts from then.
  const { live } = latest.current;
  useLayoutEffect(() => {
    if (!live) return;
    for (const [control, value] of Object.entries(latest.current.held)) {
      if (value !== 0) client.input(control, value, performance.now());
    }
  }, [client, live, latest]);

  return (
    <div class="playing" data-live={live ? "" : undefined}>
      <h1 class="hidden">The game</h1>
      <div class="field">
        <game.Stage scene={welcome.scene} moment={(now) => timeline.at(client.trialTime(now))} held={held} />
        <Overlay client={client} state={state} count={count} />
      </div>
      <aside aria-label="Your controls">
        <h2>{capitalise(welcome.roles.join(" and "))}</h2>
        <ControlList assignments={assignments} values={held} />
        {hindrances.includes("unfocused") && <Notice>Click on this page, or your keys will not reach the game.</Notice>}
        {hindrances.includes("unplugged") && <Notice>Connect your joystick, and press one of its buttons.</Notice>}
        {state.problem && <Notice>{state.problem}</Notice>}
        {live && state.muster?.until && (
          <div class="notice" role="alert">
            Your partner has lost their connection. Play on.
            <Deadline client={client} until={state.muster.until} />
          </div>
        )}
      </aside>
    </div>
  );
}

function Overlay({ client, state, count }: { client: TrialClient; state: TrialState; count?: number }) {
  let content: ComponentChildren;
  if (state.end) {
    content = <p class="big">{state.end.status === "completed" ? "Game over" : "Game stopped"}</p>;
  } else if (state.lost) {
    content = <Wait>The connection was lost. Trying again…</Wait>;
  } else if (!state.seated) {
    content = <Wait>Setting the clock…</Wait>;
  } else if (count === undefined) {
    const { absent = 0, unready = 0, until } = state.muster ?? {};
    const whom = absent ? "your partner to connect" : unready ? "your partner to press Start" : "the start";
    content = (
      <div>
        <Wait>Waiting for {whom}…</Wait>
        {absent + unready > 0 && <Deadline client={client} until={until} />}
      </div>
    );
  } else if (count > 0) {
    content = (
      <p class="big count" role="timer">
        {count}
      </p>
    );
  }
  return content ? <div class="overlay">{content}</div> : null;
}
