import { useEffect, useState } from "preact/hooks";
import { views } from "../../games";
import { useRedraw } from "../../ui/hooks";
import { Notice } from "../../ui/parts";
import type { Seat } from "../../wire.gen";
import { call, path } from "../api";
import { Modal } from "../Modal";
import { Spectator } from "./spectator";

interface Props {
  study: string;
  attempt: string;
  title: string;
  onClose(): void;
}

/** A running game. It is silent, since the console never allows sound. */
export function Watch({ study, attempt, title, onClose }: Props) {
  return (
    <Modal title={title} look="broad" onClose={onClose}>
      {() => <Game route={path("studies", study, "watch", attempt)} />}
    </Modal>
  );
}

function Game({ route }: { route: string }) {
  const redraw = useRedraw();
  const [spectator] = useState(() => new Spectator(() => call<Seat>(route, "POST"), redraw));
  useEffect(() => () => spectator.close(), [spectator]);
  const { welcome, timeline, problem } = spectator.seen;
  if (problem) return <Notice>You cannot watch this game: {problem}</Notice>;
  if (!welcome || !timeline) return <p role="status">{caption(spectator)}</p>;
  const game = views[welcome.game];
  if (!game) return <Notice>This page cannot draw the game “{welcome.game}”.</Notice>;
  return (
    <>
      <game.Stage scene={welcome.scene} moment={(now) => timeline.at(now)} held={{}} />
      <p role="status">{caption(spectator)}</p>
    </>
  );
}

function caption({ seen: { welcome, end, lost, moving, muster } }: Spectator): string {
  if (end)
    return end.status === "completed" || end.status === "unknown" ? "The game is over." : "The game was stopped.";
  if (lost) return "Your connection to the game was lost. Trying again…";
  if (!welcome) return "Connecting to the game…";
  if (muster?.held) return "Paused by staff.";
  if (muster?.covered) return "An agent is standing in for someone who lost their connection.";
  if (muster?.absent) return moving ? "Playing, but someone is not connected." : "Waiting for someone to connect.";
  if (muster?.unready) return "Waiting for the players to say that they are ready.";
  return moving ? "Playing. They are not told that you are watching, but it is logged." : "Play is about to start.";
}
