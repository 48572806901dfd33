import { useEffect } from "preact/hooks";
import { Seating } from "../play/Seating";
import { useSeat } from "../play/seat";
import { Heading, Notice, Page } from "../ui/parts";
import { say } from "../words/say";
import { askForSeat, useBill } from "./bill";
import { Interval, titleOf, total } from "./parts";

/** A player's page of the run command. */
export function Pitch() {
  const { attempt, problem, closed, ended } = useBill();
  if (attempt) return <Game key={attempt} closed={closed} onEnd={ended} />;
  return <Interval heading="Playing" problem={problem} wait="Waiting for the other players to open their links…" />;
}

function Game({ closed, onEnd }: { closed: boolean; onEnd(): void }) {
  const seat = useSeat("", askForSeat);
  const { welcome, end } = seat.client?.state ?? {};
  useEffect(() => {
    if (!end) return;
    document.exitPointerLock();
    onEnd();
  }, [end]);
  return (
    <Page title={titleOf(welcome)} layout="stage" aside={total(end)}>
      {seat.problem || (end && !seat.assignments) ? (
        <Notice>{seat.problem ?? "The game has ended without you, or its link is open in another window."}</Notice>
      ) : (
        <Seating seat={seat} kit="run" whyStopped={closed ? say("trial.server_gone") : undefined}>
          {({ scene, frame, roles }, game) => (
            <>
              <Heading>You are {roles.join(" and ")}</Heading>
              {game.hasBriefing(scene, frame.view) && <game.Briefing scene={scene} view={frame.view} />}
              <p class="quiet">
                Play begins after a countdown, once everyone is ready. You have three minutes to get ready.
              </p>
            </>
          )}
        </Seating>
      )}
    </Page>
  );
}
