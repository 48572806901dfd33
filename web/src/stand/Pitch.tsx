import { useEffect } from "preact/hooks";
import { views } from "../games";
import type { GameView } from "../games/view";
import { Controls } from "../input/Controls";
import type { Assignment } from "../input/devices";
import { useKit } from "../input/kit";
import { Playing } from "../play/Playing";
import { useSeat } from "../play/seat";
import { Heading, Notice, Page, Primary, Wait } from "../ui/parts";
import type { Welcome } from "../wire.gen";
import { askForSeat, useBill } from "./bill";
import { total } from "./Stand";

/** A player's page of the run command. */
export function Pitch() {
  const { attempt, problem, ended } = useBill();
  if (attempt) return <Game key={attempt} onEnd={ended} />;
  return (
    <Page title="drillhall" layout="stage">
      <h1 class="hidden">Playing</h1>
      {problem ? <Notice>{problem}</Notice> : <Wait>Waiting for the other players to open their links…</Wait>}
    </Page>
  );
}

function Game({ onEnd }: { onEnd(): void }) {
  const { client, problem, assignments, setAssignments } = useSeat("", askForSeat);
  const { welcome, timeline, end } = client?.state ?? {};
  useEffect(() => {
    if (!end) return;
    document.exitPointerLock();
    onEnd();
  }, [end]);
  const game = welcome && views[welcome.game];
  return (
    <Page title={welcome ? `${welcome.game} · ${welcome.attempt}` : "drillhall"} layout="stage" aside={total(end)}>
      {problem || (end && !assignments) ? (
        <Notice>{problem ?? "The game has ended without you, or its link is open in another window."}</Notice>
      ) : !client || !welcome || !timeline ? (
        <Wait>Connecting to the game…</Wait>
      ) : !game ? (
        <Notice>This page cannot draw the game “{welcome.game}”.</Notice>
      ) : assignments ? (
        <Playing players={[{ client, welcome, timeline, game, assignments }]} />
      ) : (
        <SetUp welcome={welcome} game={game} onReady={setAssignments} />
      )}
    </Page>
  );
}

function SetUp({ welcome, game, onReady }: { welcome: Welcome; game: GameView; onReady(chosen: Assignment[]): void }) {
  const kit = useKit("run", welcome.controls);
  const { scene, frame, roles } = welcome;
  return (
    <div class="columns modest">
      <div>
        <Heading>You are {roles.join(" and ")}</Heading>
        {game.hasBriefing(scene, frame.view) && <game.Briefing scene={scene} view={frame.view} />}
        <p class="quiet">Play begins after a countdown, once everyone is ready. You have three minutes to get ready.</p>
      </div>
      <div class="sticky">
        <Controls kit={kit} />
        <Primary onPress={() => onReady(kit.assignments)} disabled={!kit.complete}>
          I am ready
        </Primary>
      </div>
    </div>
  );
}
