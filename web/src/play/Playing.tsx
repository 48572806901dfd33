import { useEffect, useState } from "preact/hooks";
import { Desk } from "../coach/Desk";
import { Said } from "../coach/Said";
import { Broken } from "../games/carried";
import type { GameView, Verdicts } from "../games/view";
import type { Assignment } from "../input/devices";
import type { TrialClient } from "../net/trial";
import { Company } from "../study/Company";
import { Heading, Notice } from "../ui/parts";
import { VoicePanel } from "../voice/Panel";
import type { Step, Welcome } from "../wire.gen";
import { say } from "../words/say";
import { Deadline } from "./Deadline";
import { Hands } from "./Hands";
import { Overlay } from "./Overlay";
import type { Timeline } from "./timeline";

/** Someone who is ready to play at this computer. */
export interface Player {
  /** Their pseudonym, if there is anyone here to tell them from. */
  name?: string;
  step?: Step;
  client: TrialClient;
  welcome: Welcome;
  timeline: Timeline;
  game: GameView;
  assignments: Assignment[];
}

const sourcesOf = ({ assignments }: Player) => assignments.flatMap((a) => a.sources);

/** Whether they have their seat in a game that is not over, even if its clock is stopped. */
const isInGame = ({ client: { state } }: Player) => Boolean(state.seated && !state.review && !state.end);

interface Props {
  players: [Player, ...Player[]];
  whyStopped?: string;
  verdicts?: Verdicts;
}

/** The field, as the first player sees it, and each player's controls. */
export function Playing({ players, whyStopped, verdicts }: Props) {
  const [first, ...rest] = players;
  const [held, setHeld] = useState<Record<string, number>>({});
  const [resting, setResting] = useState<string[]>([]);
  const [failure, setFailure] = useState<{ problem: string; advice?: string }>();
  useEffect(() => () => document.exitPointerLock(), []);

  const count = useCount(first.client);
  const isLive = (player: Player) => isInGame(player) && count === 0;
  const live = players.every(isLive);
  const moment = (now: number) => {
    // The others' timelines keep pace, since their inputs say which tick was on the screen.
    for (const { timeline, client } of rest) timeline.at(client.trialTime(now));
    const shown = first.timeline.at(first.client.trialTime(now));
    // Only a coach's frames have inputs.
    const moves = shown.entered.flatMap((frame) => frame.inputs ?? []);
    if (moves.length > 0) setHeld((all) => ({ ...all, ...Object.fromEntries(moves.map((m) => [m.control, m.value])) }));
    return shown;
  };
  // Someone who cannot see leaves their seat, so that they are absent, and the study's rules for that apply.
  const leave = (error: unknown, advice?: string) => {
    for (const { client } of players) client.close();
    document.exitPointerLock();
    setFailure({ problem: String(error), advice });
  };
  if (failure) {
    return (
      <div class="centre">
        <Heading>{say(failure.advice ? "trial.unfit" : "trial.stopped")}</Heading>
        {failure.advice ? <Notice>{failure.advice}</Notice> : <Broken problem={failure.problem} />}
      </div>
    );
  }
  const { client } = players.find((player) => !player.client.state.seated) ?? first;
  const trainee = players.find(({ welcome: { coaching } }) => coaching?.during && !coaching.controls);
  const holds = (control: string) => first.welcome.controls.some(({ name }) => name === control);
  const give = (control: string, args: object) => {
    const able = first.welcome.asides?.includes(control) ? isInGame(first) : isLive(first) && holds(control);
    if (able) first.client.command(control, args);
    return able;
  };
  const push = (control: string, value: number) => {
    if (isLive(first)) first.client.input(control, value, performance.now());
    return isLive(first);
  };
  const hands = first.welcome.coaching?.controls
    ? undefined
    : { holds, live: isLive(first), give, rest: setResting, push: first.step ? undefined : push };
  const { covered, until } = client.state.muster ?? {};
  return (
    <div class="playing" data-live={live ? "" : undefined}>
      <h1 class="hidden">{say("trial.title")}</h1>
      <div class="field">
        <first.game.Stage
          scene={first.welcome.scene}
          moment={moment}
          held={held}
          hands={hands}
          verdicts={verdicts}
          onFailure={leave}
        />
        <Overlay client={client} count={count} whyStopped={whyStopped} />
      </div>
      <aside aria-label={say("controls.title")}>
        {players.map((player) =>
          player.welcome.coaching?.controls ? (
            <Desk
              key={player.client}
              player={player}
              coaching={player.welcome.coaching}
              live={isLive(player)}
              held={held}
            />
          ) : (
            <Hands
              key={player.client}
              player={player}
              live={isLive(player)}
              resting={resting}
              onChange={(values) => setHeld((all) => ({ ...all, ...values }))}
            />
          ),
        )}
        <Company step={first.step} style="quiet" />
        {trainee && <Said title={say("coached.title")} advice={trainee.client.state.advice ?? []} />}
        {live && Boolean(covered || until) && (
          <div class="notice" role="alert">
            {say(covered ? "trial.covered" : "trial.partner_lost")}
            <Deadline client={client} />
          </div>
        )}
      </aside>
      <VoicePanel client={first.client} taken={[...(first.game.keys ?? []), ...players.flatMap(sourcesOf)]} />
    </div>
  );
}

/**
 * Counts the seconds until play begins or resumes, if that is known. It goes by the worker's clock,
 * so that partners start together.
 */
function useCount(client: TrialClient): number | undefined {
  const { start, paused, seated } = client.state;
  const begins = seated && !paused ? (start?.resume ?? start?.at) : undefined;
  const [counted, setCounted] = useState<{ begins: number; count: number }>();
  useEffect(() => {
    if (begins === undefined) return;
    let timer = 0;
    const tick = () => {
      const left = begins - client.now();
      setCounted({ begins, count: Math.max(Math.ceil(left / 1000), 0) });
      if (left > 0) timer = setTimeout(tick, Math.ceil(left % 1000));
    };
    tick();
    return () => clearTimeout(timer);
  }, [client, begins]);
  return counted?.begins === begins ? counted?.count : undefined;
}
