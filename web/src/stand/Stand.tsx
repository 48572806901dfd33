import { useEffect } from "preact/hooks";
import { figure, Notice, Page, Wait } from "../ui/parts";
import type { End } from "../wire.gen";
import { askForSeat, useBill } from "./bill";
import { Spectacle, useSpectator } from "./Spectacle";
import "./style.css";

/** The spectators' page of the run command. */
export function Stand() {
  const { attempt, problem, ended } = useBill();
  if (attempt) return <Game key={attempt} onEnd={ended} />;
  return (
    <Page title="drillhall" layout="stage">
      <h1 class="hidden">Watching</h1>
      {problem ? <Notice>{problem}</Notice> : <Wait>Waiting for the players…</Wait>}
    </Page>
  );
}

function Game({ onEnd }: { onEnd(): void }) {
  const spectator = useSpectator(askForSeat);
  const { welcome, end } = spectator.seen;
  useEffect(() => {
    if (end) onEnd();
  }, [end]);
  const caption = (
    <span role="status">
      {spectator.caption ?? "Live"} {total(end)}
    </span>
  );
  return (
    <Page title={welcome ? `${welcome.game} · ${welcome.attempt}` : "drillhall"} layout="stage" aside={caption}>
      <h1 class="hidden">Watching</h1>
      <div class="stand">
        <Spectacle spectator={spectator} />
      </div>
    </Page>
  );
}

export const total = (end?: End) => end?.scores?.total !== undefined && `Total: ${figure(end.scores.total)}.`;
