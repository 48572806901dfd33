import { useEffect, useRef, useState } from "preact/hooks";
import { play } from "../../play/sound";
import { useInterval, useLatest } from "../../ui/hooks";
import type { Panel, Scene, View } from "../../wire.gen";
import type { GameView, StageProps } from "../view";
import { Field } from "./field";
import { beat, soundsOf } from "./sounds";
import "./style.css";

const labels: Record<keyof Panel, string> = {
  points: "PNTS",
  control: "CNTRL",
  velocity: "VLCTY",
  vulnerability: "VLNER",
  iff: "IFF",
  interval: "INTRVL",
  speed: "SPEED",
  shots: "SHOTS",
  mines: "MINES",
  score: "SCORE",
};

function Stage({ scene: anyScene, moment, held }: StageProps) {
  const scene = anyScene as Scene;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [panel, setPanel] = useState<Panel>();
  const latest = useLatest(moment);

  useEffect(() => {
    if (!canvas.current) return;
    const field = new Field(canvas.current, scene);
    let request = requestAnimationFrame(function draw(now) {
      request = requestAnimationFrame(draw);
      const shown = latest.current(now);
      // After a spell in a hidden tab there is a backlog, which is not worth hearing.
      for (const frame of shown.entered.slice(-3)) {
        field.enter(frame, now);
        for (const sound of soundsOf(frame)) play(sound);
      }
      field.draw(shown, now);
      setPanel((shown.from.view as View).panel);
    });
    return () => cancelAnimationFrame(request);
  }, [scene, latest]);

  const blank = (cell: keyof Panel) => (cell === "iff" || cell === "interval" ? "" : 0);
  return (
    <div class="fortress" style={{ "--aspect": scene.width / scene.height }}>
      <canvas ref={canvas} role="img" aria-label="The field, with the ship and the fortress" />
      {scene.tap_interval && "tapper.tap" in held && <span class={held["tapper.tap"] ? "tap lit" : "tap"}>TAP</span>}
      <dl class="panel">
        {(scene.panel as Array<keyof Panel>).map((cell) => (
          <div key={cell} data-cell={cell}>
            <dt>{labels[cell]}</dt>
            <dd>{panel?.[cell] ?? blank(cell)}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

function Briefing({ scene, view }: { scene: unknown; view: unknown }) {
  const { foes } = view as View;
  const interval = (scene as Scene).tap_interval;
  return (
    <>
      {foes && (
        <>
          <p>Mines with these letters are foes. Remember them: they are not shown again.</p>
          <ul class="foes" aria-label="Foe letters">
            {[...foes].map((letter) => (
              <li key={letter}>{letter}</li>
            ))}
          </ul>
        </>
      )}
      {interval && <Metronome interval={interval} />}
    </>
  );
}

function Metronome({ interval }: { interval: number }) {
  const [beats, setBeats] = useState(0);
  useInterval(() => {
    play(beat);
    setBeats(beats + 1);
  }, interval);
  return (
    <p>
      <span class="beat" key={beats} /> This is the beat for the tapper. It stops when play begins, and the tapping goes
      on.
    </p>
  );
}

export const fortress: GameView = {
  hasBriefing: (scene, view) => Boolean((view as View).foes || (scene as Scene).tap_interval),
  Briefing,
  Stage,
};
