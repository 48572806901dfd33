import { useEffect, useState } from "preact/hooks";
import type { GameView } from "../games/view";
import { Seating } from "../play/Seating";
import { useSeat } from "../play/seat";
import { useTask } from "../staff/task";
import { Copyable } from "../ui/Copyable";
import { Heading, Notice } from "../ui/parts";
import type { Replay, Seat, Still, Welcome } from "../wire.gen";
import { useAnswer } from "./answer";
import { link, readSpot, routeOf, type Shelf } from "./shelf";

interface Props {
  shelf: Shelf;
  parent: string;
  branch: string;
}

/** A person's seat in a branch, from setting up the controls to the end of the game. */
export function PlayOn(props: Props) {
  const { shelf, parent, branch } = props;
  const [{ tick, seat }] = useState(readSpot);
  const taken = useSeat(`${branch}/${seat}`, () => shelf.ask<Seat>(`${routeOf(branch)}/seats/${seat}`, "POST"));
  const task = useTask();

  const { start, end } = taken.client?.state ?? {};
  const leave = (played: boolean) => location.replace(link(shelf, played ? [parent, branch] : [parent], { tick }));
  useEffect(() => {
    if (!end || end.status === "cancelled") return;
    const timer = setTimeout(() => leave(true), 1200); // so that a late press does not land on the replay
    return () => clearTimeout(timer);
  }, [end]);

  const stop = () =>
    task.run("Stopping…", () => shelf.ask(`${routeOf(branch)}/stop`, "POST").then(() => start || leave(false)));
  const over =
    taken.problem ?? (end?.status === "cancelled" && "This branch ended before play began, so nothing was kept.");
  return (
    <>
      <div class="bar">
        <Heading>Playing on from tick {tick}</Heading>
        <span class="quiet grows">{parent}</span>
        {!over && !end && (
          <button type="button" onClick={stop}>
            {start ? "Stop, and keep what was played" : "Cancel"}
          </button>
        )}
      </div>
      {task.report}
      {over ? (
        <Notice>
          {over} <a href={link(shelf, [parent], { tick })}>Back to the replay</a>
        </Notice>
      ) : (
        <div class="playing-on">
          <Seating seat={taken} kit="branch">
            {(welcome, game) => <Briefing {...props} welcome={welcome} game={game} />}
          </Seating>
        </div>
      )}
    </>
  );
}

function Briefing({ shelf, parent, branch, welcome, game }: Props & { welcome: Welcome; game: GameView }) {
  const { tick, others = [] } = readSpot();
  const briefing = useAnswer("", async () => {
    const { viewpoints } = await shelf.ask<Replay>(routeOf(parent));
    const view = viewpoints.findLastIndex((v) => v.controls.includes(welcome.controls[0]?.name ?? ""));
    return (await shelf.ask<Still[]>(`${routeOf(parent)}/frames?page=0&view=${view}`))[0];
  });
  return (
    <>
      <p>Play resumes after a countdown, once everyone is ready. You have three minutes to get ready.</p>
      {briefing.report}
      {briefing.value && game.hasBriefing(welcome.scene, briefing.value.view) && (
        <game.Briefing scene={welcome.scene} view={briefing.value.view} />
      )}
      {others.map((seat, i) => (
        <Copyable
          key={seat}
          label={`The link for person ${i + 2}, to open within two minutes`}
          text={new URL(link(shelf, [parent, branch], { tick, seat }), location.href).href}
        />
      ))}
    </>
  );
}
