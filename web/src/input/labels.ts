// What people call devices, keys and buttons.

import type { Device } from "./devices";

export const deviceNames: Record<Device, string> = {
  keyboard: "keyboard",
  mouse: "mouse",
  joystick: "joystick or gamepad",
  tapper: "pedal or tapper",
};

const names: Record<string, string> = {
  Any: "not chosen yet",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  MouseLeft: "Left click",
  MouseMiddle: "Middle click",
  MouseRight: "Right click",
  MouseBack: "Back button",
  MouseForward: "Forward button",
  Axis0: "Stick left or right",
  "Axis0-": "Stick left",
  "Axis0+": "Stick right",
  Axis1: "Stick forward or back",
  "Axis1-": "Stick forward",
  "Axis1+": "Stick back",
};

// Keys are bound by position. Where the browser tells, show what this keyboard prints there.
let layout: ReadonlyMap<string, string> | undefined;
(navigator as { keyboard?: { getLayoutMap(): Promise<ReadonlyMap<string, string>> } }).keyboard?.getLayoutMap().then(
  (map) => {
    layout = map;
  },
  () => {},
);

export function sourceName(source: string): string {
  return (
    names[source] ??
    layout?.get(source)?.toUpperCase() ??
    source
      .replace(/^(Button|Axis)(\d+)/, (_, kind, n) => `${kind} ${Number(n) + 1}`)
      .replace(/^(Key|Digit)/, "")
      .replace(/([a-z])([A-Z\d])/g, "$1 $2")
  );
}
