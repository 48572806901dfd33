import { useEffect, useRef, useState } from "preact/hooks";
import { play } from "../../play/sound";
import { everyFrame } from "../../ui/frames";
import { useInterval, useLatest } from "../../ui/hooks";
import type { Panel, Scene, View } from "../../wire.gen";
import { figure } from "../../words/format";
import type { GameView, StageProps } from "../view";
import { Field } from "./field";
import { beat, soundsOf } from "./sounds";
import { say } from "./words";
import "./style.css";

function Stage({ scene: anyScene, moment, held }: StageProps) {
  const scene = anyScene as Scene;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [panel, setPanel] = useState<Panel>();
  const latest = useLatest(moment);

  useEffect(() => {
    if (!canvas.current) return;
    const field = new Field(canvas.current, scene);
    return everyFrame((now) => {
      const shown = latest.current(now);
      // After a spell in a hidden tab there is a backlog, which is not worth hearing.
      for (const frame of shown.entered.slice(-3)) {
        field.enter(frame, now);
        for (const sound of soundsOf(frame)) play(sound);
      }
      field.draw(shown, now);
      setPanel((shown.from.view as View).panel);
    });
  }, [scene, latest]);

  const read = (cell: keyof Panel) => {
    const value = panel?.[cell] ?? (cell === "iff" || cell === "interval" ? "" : 0);
    return typeof value === "number" ? figure(value) : value;
  };
  return (
    <div class="shaped fortress" dir="ltr" style={{ "--aspect": scene.width / scene.height }}>
      <canvas ref={canvas} role="img" aria-label={say("fortress.field")} />
      {scene.tap_interval && "tapper.tap" in held && (
        <span class={held["tapper.tap"] ? "tap lit" : "tap"}>{say("fortress.tap")}</span>
      )}
      <dl class="panel">
        {(scene.panel as Array<keyof Panel>).map((cell) => (
          <div key={cell} data-cell={cell}>
            <dt>{say(`fortress.panel.${cell}`)}</dt>
            <dd>{read(cell)}</dd>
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
          <p>{say("fortress.briefing.foes")}</p>
          <ul class="bare foes" aria-label={say("fortress.briefing.letters")}>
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
      <span class="beat" key={beats} /> {say("fortress.briefing.beat")}
    </p>
  );
}

export const fortress: GameView = {
  hasBriefing: (scene, view) => Boolean((view as View).foes || (scene as Scene).tap_interval),
  Briefing,
  Stage,
};
