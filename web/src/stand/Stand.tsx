import { useEffect } from "preact/hooks";
import { Page } from "../ui/parts";
import { askForSeat, useBill } from "./bill";
import { Interval, titleOf, total } from "./parts";
import { Spectacle, useSpectator } from "./Spectacle";
import "./style.css";

/** The spectators' page of the run command. */
export function Stand() {
  const { attempt, problem, ended } = useBill();
  if (attempt) return <Game key={attempt} onEnd={ended} />;
  return <Interval heading="Watching" problem={problem} wait="Waiting for the players…" />;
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
    <Page title={titleOf(welcome)} layout="stage" aside={caption}>
      <h1 class="hidden">Watching</h1>
      <div class="stand">
        <Spectacle spectator={spectator} />
      </div>
    </Page>
  );
}
