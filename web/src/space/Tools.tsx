import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useInterval, useRedraw } from "../ui/hooks";
import { useKeys } from "./keys";
import { type Action, actionsOn, cameraActions, type Subject } from "./studio";
import type { Viewport } from "./viewport";
import "./style.css";

interface Props {
  subject: Subject;
  /** The game's own actions, and anything that it adds to the bar and to the help. */
  actions: Action[];
  children?: ComponentChildren;
  legend?: ComponentChildren;
}

/** A spectator's keys, with a bar and help that offer the same. It lies over the picture, in the canvas's parent. */
export function Tools({ subject, actions, children, legend }: Props) {
  const { viewport, cameras } = subject;
  const root = viewport.canvas.parentElement as HTMLElement;
  const [help, setHelp] = useState(false);
  const [figures, setFigures] = useState(false);
  const [said, setSaid] = useState<{ text?: string }>({});
  useEffect(() => {
    const timer = setTimeout(() => said.text && setSaid({}), 4000);
    return () => clearTimeout(timer);
  }, [said]);

  const run = async (action: Action) => {
    const text = await (async () => action.run())().catch((error: Error) => error.message);
    viewport.invalidate();
    setSaid({ text });
  };
  const enlarge = async () => {
    await (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen());
    return "";
  };
  const choices = cameraActions(cameras);
  const onBar: Action[] = [
    { key: "f", label: "Full screen", run: enlarge },
    { key: "h", spare: "?", label: "Help", run: () => void setHelp(!help) },
  ];
  const listed: Action[] = [
    ...actions,
    { key: "s", label: "Statistics of drawing", run: () => void setFigures(!figures) },
    ...actionsOn(subject),
  ];
  const options = (["a", "q"] as const).map((key) => ({ key, label: "", run: () => cameras.rig.option?.(key) }));
  const escapes = help ? [{ key: "Escape", label: "", run: () => void setHelp(false) }] : [];
  useKeys(root, [...escapes, ...choices, ...onBar, ...listed, ...options], cameras.stick, run);

  const button = (action: Action, more = {}) => (
    <button key={action.key} type="button" aria-keyshortcuts={action.key} onClick={() => run(action)} {...more}>
      <b aria-hidden="true">{action.key === "Escape" ? "Esc" : action.key}</b> <span>{action.label}</span>
    </button>
  );
  return (
    <>
      {figures && <Figures viewport={viewport} />}
      <p class="toast" role="status">
        {said.text ? <span class="glass">{said.text}</span> : null}
        {cameras.reel?.is === "recording" && <span class="glass recording">Recording the camera. Z stops.</span>}
      </p>
      <div class="toolbar">
        <fieldset class="glass" aria-label="Camera">
          {choices.map((c) => button(c, { "aria-pressed": c.label === cameras.kind.name, title: c.label }))}
        </fieldset>
        <div class="glass">
          {children}
          {onBar.map((a) => button(a, { title: a.label, "aria-expanded": a.key === "h" ? help : undefined }))}
        </div>
      </div>
      {help && (
        <div class="help glass" data-scrolls>
          <p>
            <strong>{cameras.kind.name}.</strong> {cameras.kind.mouse}
            <br />
            <span class="quiet">{cameras.kind.keys}</span>
          </p>
          <div class="keys">{listed.map((action) => button(action))}</div>
          {legend}
        </div>
      )}
    </>
  );
}

function Figures({ viewport: { renderer, interval, canvas } }: { viewport: Viewport }) {
  useInterval(useRedraw(), 500);
  const { calls, triangles } = renderer.info.render;
  const rows = {
    "Frames a second": Math.round(1000 / interval),
    "Draw calls": calls,
    Triangles: triangles.toLocaleString("en-GB"),
    Textures: renderer.info.memory.textures,
    Pixels: `${canvas.width} × ${canvas.height}`,
  };
  return (
    <dl class="workload glass">
      {Object.entries(rows).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
