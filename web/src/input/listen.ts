// Turns keys, mouse buttons and pads into changes of controls.

import type { Assignment } from "./devices";
import { gamepad, isPadSource, readPad } from "./gamepad";
import { mouseX, readPointer } from "./pointer";
import { isWheelPart, readPart } from "./wheel";

const mouseButtons = ["MouseLeft", "MouseMiddle", "MouseRight", "MouseBack", "MouseForward"];
const pollEvery = 4; // ms; pads raise no events

// An axis has so many steps each way. On a stick, finer would send a message for every tremor.
const stepsOn = (device: Assignment["device"]) => (device === "joystick" ? 20 : 100);

// An axis that keeps moving is reported at most this often, in ms, to keep within the server's limit.
const glideEvery = 7;

// An axis that works a button must come back some way to let go, or a stick resting at the
// threshold would press it again and again.
const pressAt = 0.5;
const releaseAt = 0.35;

// Keys that are pressed in these belong to the page, even if they work a control.
const takesKeys = "input, textarea, dialog, .demonstration";

interface Options {
  /** Where mouse buttons count. */
  surface: EventTarget;
  /** Keys that keep their usual meaning as well. */
  passThrough?: string[];
}

/**
 * Reports each press and release of the wanted keys and mouse buttons, with the time at which the
 * browser says it happened. Keys go by position, so they are the same under any layout.
 */
export function listenToButtons(
  wanted: (source: string) => boolean,
  changed: (source: string, down: boolean, at: number) => void,
  { surface, passThrough = [] }: Options,
): () => void {
  const down = new Set<string>();
  const set = (source: string, pressed: boolean, at: number) => {
    if (down.has(source) === pressed) return;
    if (pressed) down.add(source);
    else down.delete(source);
    changed(source, pressed, at);
  };
  const onKey = (event: KeyboardEvent) => {
    const pressed = event.type === "keydown";
    const shortcut = (event.ctrlKey || event.metaKey) && ![...down, event.code].some((s) => /^(Control|Meta)/.test(s));
    const typed = event.target instanceof Element && event.target.closest(takesKeys);
    if (!wanted(event.code) || (pressed ? shortcut || typed : !down.has(event.code))) return;
    if (!passThrough.includes(event.code)) event.preventDefault();
    set(event.code, pressed, event.timeStamp);
  };
  const onMouse = (event: Event) => {
    const source = mouseButtons[(event as MouseEvent).button] ?? "";
    const pressed = event.type === "mousedown";
    if (!wanted(source) || (!pressed && !down.has(source))) return;
    event.preventDefault();
    set(source, pressed, event.timeStamp);
  };
  // A window that loses focus is never told of the release.
  const onBlur = (event: Event) => {
    for (const source of [...down]) set(source, false, event.timeStamp);
  };

  const stop = new AbortController();
  const { signal } = stop;
  addEventListener("keydown", onKey, { signal });
  addEventListener("keyup", onKey, { signal });
  addEventListener("blur", onBlur, { signal });
  addEventListener("mouseup", onMouse, { signal });
  surface.addEventListener("mousedown", onMouse, { signal });
  for (const type of ["contextmenu", "auxclick"]) surface.addEventListener(type, (e) => e.preventDefault(), { signal });
  return () => stop.abort();
}

/** Reports each change of the assigned controls, until the function that it returns is called. */
export function listen(
  assignments: Assignment[],
  changed: (control: string, value: number, at: number) => void,
  options: Options,
): () => void {
  const sources = assignments.flatMap((a) => a.sources);
  const levels = new Map<string, number>();
  const values = new Map<string, number>();
  const times = new Map<string, number>();
  const update = (at: number) => {
    for (const { control, device, sources: own } of assignments) {
      const axisSteps = stepsOn(device);
      const [first = 0, second] = own.map((source) => levels.get(source) ?? 0);
      const before = values.get(control.name) ?? 0;
      const value =
        control.kind === "axis"
          ? Math.round((second === undefined ? first : second - first) * axisSteps) / axisSteps
          : Number(Math.abs(first) >= (before ? releaseAt : pressAt));
      const gliding = !Number.isInteger(value) && at - (times.get(control.name) ?? 0) < glideEvery;
      if (value === before || gliding) continue;
      times.set(control.name, at);
      values.set(control.name, value);
      changed(control.name, value, at);
    }
  };

  const onButton = (source: string, down: boolean, at: number) => {
    levels.set(source, Number(down));
    update(at);
  };
  const stopButtons = listenToButtons((source) => sources.includes(source), onButton, options);

  const polled = assignments.flatMap((a) => a.sources.map((source) => ({ source, read: readerOf(a, source) })));
  const poll = () => {
    for (const { source, read } of polled) if (read) levels.set(source, read());
    update(performance.now());
  };
  const timer = polled.some(({ read }) => read) ? setInterval(poll, pollEvery) : 0;
  return () => {
    stopButtons();
    clearInterval(timer);
  };
}

/** Returns the way to read a source, unless it raises events. */
function readerOf({ pad: index, wheel }: Assignment, source: string): (() => number) | undefined {
  if (source === mouseX) return readPointer;
  if (isWheelPart(source)) return () => readPart(source, wheel?.[source]);
  if (!isPadSource(source)) return undefined;
  return () => {
    const pad = gamepad(index);
    return pad ? readPad(pad, source) : 0;
  };
}
