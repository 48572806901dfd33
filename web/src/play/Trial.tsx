import { useEffect, useState } from "preact/hooks";
import { views } from "../games";
import { Controls, useKit } from "../input/Controls";
import { type Assignment, devicesOf } from "../input/devices";
import { TrialClient, type TrialState } from "../net/trial";
import { useLatest } from "../ui/hooks";
import { Heading, Notice, Primary, Wait } from "../ui/parts";
import type { Seat, Welcome } from "../wire.gen";
import { Deadline } from "./Deadline";
import { Playing, type SeatedProps } from "./Playing";
import { allowSound } from "./sound";

interface Props {
  participant: string;
  seat: Seat;
  needTicket(): void;
  /** The controls as they were set up for this trial, unless that was on another computer. */
  assignments?: Assignment[];
  onAssign(assignments: Assignment[]): void;
}

/** One attempt, from taking the seat to the last tick. */
export function Trial(props: Props) {
  const [state, setState] = useState<TrialState>({});
  const latest = useLatest(props);
  const [client] = useState(
    () =>
      new TrialClient({
        seat: () => latest.current.seat,
        needTicket: () => latest.current.needTicket(),
        changed: setState,
      }),
  );
  useEffect(() => () => client.close(), [client]);

  const { welcome, timeline } = state;
  if (!welcome || !timeline) {
    return <Wait>{state.lost ? "The game cannot be reached. Trying again…" : "Connecting to the game…"}</Wait>;
  }
  const game = views[welcome.game];
  if (!game) return <Notice>This page cannot show the game “{welcome.game}”. Please tell the researcher.</Notice>;
  if (!props.assignments) return <SetUp {...props} welcome={welcome} />;
  return <Seated {...{ client, state, welcome, timeline, game }} assignments={props.assignments} />;
}

function SetUp({ participant, welcome, onAssign }: Props & { welcome: Welcome }) {
  const kit = useKit(participant, welcome.controls);
  return (
    <div class="centre">
      <Heading>Your game is waiting</Heading>
      <Controls kit={kit} />
      <Primary onPress={() => onAssign(kit.assignments)} disabled={!kit.complete}>
        Take your seat
      </Primary>
    </div>
  );
}

function Seated(props: SeatedProps) {
  const { client, state, welcome, game, assignments } = props;
  const [briefed, setBriefed] = useState(false);
  const briefing = !briefed && state.start === undefined && game.hasBriefing(welcome.scene, welcome.frame.view);
  useEffect(() => {
    if (!briefing && state.connected) client.ready(devicesOf(assignments));
  }, [client, briefing, state.connected, assignments]);

  if (!briefing) return <Playing {...props} />;
  const ready = () => {
    allowSound();
    // With the pointer held, a hurried click cannot land outside the page. Play works without it.
    if (assignments.some((a) => a.device === "mouse")) document.body.requestPointerLock()?.catch(() => {});
    setBriefed(true);
  };
  return (
    <div class="centre">
      <Heading>Before you start</Heading>
      <game.Briefing scene={welcome.scene} view={welcome.frame.view} />
      <Primary onPress={ready}>Start</Primary>
      <Deadline client={client} until={state.connected ? state.muster?.until : undefined} />
    </div>
  );
}
