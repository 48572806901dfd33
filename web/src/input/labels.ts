// What people call devices, keys and buttons.

import { nameOf, say } from "../words/say";
import type { Device } from "./devices";

export const deviceName = (device: Device) => say(`device.${device}`);

// Keys are bound by position. Where the browser tells, show what this keyboard prints there.
let layout: ReadonlyMap<string, string> | undefined;
(navigator as { keyboard?: { getLayoutMap(): Promise<ReadonlyMap<string, string>> } }).keyboard?.getLayoutMap().then(
  (map) => {
    layout = map;
  },
  () => {},
);

export function sourceName(source: string): string {
  const named = nameOf("key", source) ?? layout?.get(source)?.toUpperCase();
  if (named) return named;
  const [, kind, index, direction = ""] = /^(Button|Axis)(\d+)([+-]?)$/.exec(source) ?? [];
  if (kind) return say(kind === "Axis" ? "pad.axis" : "pad.button", { number: Number(index) + 1, direction });
  return source.replace(/^(Key|Digit)/, "").replace(/([a-z])([A-Z\d])/g, "$1 $2");
}
