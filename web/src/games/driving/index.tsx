import { useEffect, useRef, useState } from "preact/hooks";
import { play, type Sound } from "../../play/sound";
import { everyFrame } from "../../ui/frames";
import { useLatest } from "../../ui/hooks";
import type { DrivingScene as Scene, DrivingView as View } from "../../wire.gen";
import { figure } from "../../words/format";
import type { GameView, StageProps } from "../view";
import { decisionColours, Field } from "./field";
import { say } from "./words";
import "./style.css";

const sounds: Record<string, Sound | undefined> = {
  bounced: { wave: "sine", from: 180, to: 90, seconds: 0.08, gain: 0.15 },
  collided: { wave: "noise", from: 1800, to: 80, seconds: 0.4, gain: 0.3 },
  arrived: { wave: "triangle", from: 520, to: 1040, seconds: 0.35, gain: 0.2 },
  timed_out: { wave: "square", from: 220, to: 110, seconds: 0.4, gain: 0.08 },
};

function Stage({ scene: anyScene, moment, held, tools }: StageProps) {
  const scene = anyScene as Scene;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [view, setView] = useState<View>();
  const [vector, setVector] = useState("");
  const [measures, setMeasures] = useState(false);
  const latest = useLatest({ moment, measures });

  useEffect(() => {
    if (!canvas.current) return;
    const field = new Field(canvas.current, scene);
    return everyFrame((now) => {
      const shown = latest.current.moment(now);
      // After a spell in a hidden tab there is a backlog, which is not worth hearing.
      for (const { name } of shown.entered.slice(-10).flatMap((frame) => frame.events ?? [])) {
        const sound = sounds[name];
        if (sound) play(sound);
      }
      field.draw(shown, latest.current.measures);
      if (latest.current.measures) setVector(field.vector(shown.from.tick));
      setView(shown.from.view as View);
    });
  }, [scene, latest]);

  // A player's own controls show at once, and during the countdown. A partner's come with the frame.
  const [steer, pedal] = [held["car.steer"] ?? view?.steer ?? 0, held["car.pedal"] ?? view?.pedal ?? 0];
  const ticks = view?.ticks_left ?? scene.ticks;
  const ending = view?.ending as "arrived" | "collided" | "timed_out" | undefined;
  return (
    <div class="shaped driving" dir="ltr" style={{ "--aspect": scene.width / scene.height }}>
      <canvas ref={canvas} role="img" aria-label={say("driving.field")} />
      {ending && !tools && <p class={`ending ${ending}`}>{say(`driving.${ending}`)}</p>}
      <dl class="dashboard">
        <Gauge label={say("driving.time")} from={0} to={ticks / scene.ticks} text={figure(Math.ceil(ticks / 100))} />
        <Gauge label={say("driving.steering")} from={0.5} to={0.5 + steer / 2} />
        <Gauge label={say("driving.pedal")} from={0.5} to={0.5 + pedal / 2} />
      </dl>
      {tools && (
        <div class="readout">
          <label>
            <input type="checkbox" checked={measures} onChange={() => setMeasures(!measures)} /> Show the measures
          </label>
          {measures && view && <Measures view={view} vector={vector} threshold={scene.threshold} />}
        </div>
      )}
    </div>
  );
}

/** A bar between two shares of its length. */
function Gauge({ label, from, to, text }: { label: string; from: number; to: number; text?: string }) {
  return (
    <div>
      <dt>{label}</dt>
      <dd>
        <span class={from > 0 ? "track centred" : "track"}>
          <span style={{ left: `${100 * Math.min(from, to)}%`, width: `${100 * Math.abs(to - from)}%` }} />
        </span>
        {text && <span class="seconds">{text}</span>}
      </dd>
    </div>
  );
}

function Measures({ view, vector, threshold }: { view: View; vector: string; threshold: number }) {
  const { danger, safety, current, group } = view.measures;
  const rows = [
    ["Danger", `${danger.toFixed(3)} ${danger >= threshold ? "≥" : "<"} ${threshold}`],
    ["Safety", safety.toFixed(3)],
    ["Path danger, E", view.path_danger.toFixed(1)],
    ["Current obstacle", current ?? "none"],
    ["Current group", group?.join(" ") ?? "none"],
    ["Decision", view.decision ? `${view.decision}, ${view.rational ? "rational" : "filtered"}` : "none yet"],
  ];
  return (
    <dl>
      {rows.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
      <div class="vector">
        <dt>Decision vector</dt>
        <dd>
          {[...vector].map((mark, i) => (
            <span key={i} style={{ color: decisionColours[mark] }}>
              {mark}
            </span>
          ))}
        </dd>
      </div>
    </dl>
  );
}

/** There is no briefing: the field is on show during the countdown, for the same time in every game. */
export const driving: GameView = { hasBriefing: () => false, Briefing: () => null, Stage };
