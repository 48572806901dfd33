import { useEffect, useState } from "preact/hooks";
import { views } from "../games";
import type { Verdicts } from "../games/view";
import { useInterval, useRedraw } from "../ui/hooks";
import { Notice } from "../ui/parts";
import { Reports } from "../ui/Reports";
import type { Seat } from "../wire.gen";
import { Spectator } from "./spectator";

/** Watches one trial, for as long as the component lasts. */
export function useSpectator(askForSeat: () => Promise<Seat>): Spectator {
  const redraw = useRedraw();
  const [spectator] = useState(() => new Spectator(askForSeat, redraw));
  useEffect(() => () => spectator.close(), [spectator]);
  return spectator;
}

/** The game as a spectator sees it, once there is anything to see. */
export function Spectacle({ spectator, verdicts }: { spectator: Spectator; verdicts?: Verdicts }) {
  const { welcome, timeline, problem } = spectator.seen;
  if (problem) return <Notice>You cannot watch this game: {problem}</Notice>;
  if (!welcome || !timeline) return null;
  const game = views[welcome.game];
  if (!game) return <Notice>This page cannot draw the game “{welcome.game}”.</Notice>;
  return (
    <>
      <game.Stage scene={welcome.scene} moment={(now) => timeline.at(now)} held={{}} verdicts={verdicts} tools />
      {!game.showsReports && <LatestReports spectator={spectator} />}
    </>
  );
}

function LatestReports({ spectator }: { spectator: Spectator }) {
  useInterval(useRedraw(), 200);
  return <Reports reports={spectator.latest?.reports} />;
}
