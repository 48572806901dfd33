import { useEffect, useRef, useState } from "preact/hooks";
import { views } from "../games";
import type { GameView } from "../games/view";
import { requestJSON } from "../net/http";
import { useInterval, useRedraw } from "../ui/hooks";
import { LinkButton, Notice, Wait } from "../ui/parts";
import type { Demonstration as Recording } from "../wire.gen";
import { duration } from "../words/format";
import { fill, say } from "../words/say";
import { Reel } from "./reel";
import { allowSound } from "./sound";

/** A recorded game among the instructions. */
export function Demonstration({ name, caption }: { name: string; caption?: string }) {
  const [recording, setRecording] = useState<Recording>();
  const [failed, setFailed] = useState(false);
  useEffect(() => {
    if (failed) return;
    requestJSON<Recording>(`api/demonstration/${encodeURIComponent(name)}`).then(setRecording, () => setFailed(true));
  }, [name, failed]);

  const game = recording && views[recording.game];
  return (
    <figure aria-label={caption || say("demonstration.title")}>
      {failed ? (
        <Notice>
          {say("demonstration.failed")} <LinkButton onClick={() => setFailed(false)}>{say("page.retry")}</LinkButton>
        </Notice>
      ) : !recording ? (
        <Wait>{say("demonstration.loading")}</Wait>
      ) : game ? (
        <Player recording={recording} game={game} />
      ) : (
        <Notice>{fill("trial.unknown_game", { game: recording.game })}</Notice>
      )}
      {caption && <figcaption class="quiet">{caption}</figcaption>}
    </figure>
  );
}

function Player({ recording, game }: { recording: Recording; game: GameView }) {
  const [reel] = useState(() => new Reel(recording));
  const redraw = useRedraw();
  const shown = useRef(0);
  useInterval(() => shown.current === reel.time || redraw(), 100);
  shown.current = reel.time;

  const toggle = () => {
    allowSound();
    reel.toggle();
    redraw();
  };
  // A step is the share of the whole that is nearest to a second, so that End reaches the end.
  const steps = Math.max(Math.round(reel.length / 1000), 1);
  return (
    <>
      <game.Stage scene={recording.scene} moment={(now) => reel.at(now)} held={{}} />
      <div class="row">
        <button type="button" onClick={toggle}>
          {say(reel.playing ? "demonstration.pause" : "demonstration.play")}
        </button>
        <input
          type="range"
          dir="ltr"
          max={steps}
          value={Math.round((reel.time / reel.length) * steps)}
          onInput={(event) => reel.seek((event.currentTarget.valueAsNumber / steps) * reel.length)}
          aria-label={say("demonstration.position")}
          aria-valuetext={duration(reel.time)}
        />
        <span class="quiet countdown">
          {fill("demonstration.time", { time: duration(reel.time), length: duration(reel.length) })}
        </span>
      </div>
    </>
  );
}
