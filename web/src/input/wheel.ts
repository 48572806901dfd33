// Wheels and pedals share no layout, and may be several devices. So each part is
// found by having the player work it.

import { clamp } from "../maths";
import { gamepads } from "./gamepad";

export const wheelParts = ["WheelLeft", "WheelRight", "Accelerator", "Brake"] as const;
type WheelPart = (typeof wheelParts)[number];

export const isWheelPart = (source: string): source is WheelPart => wheelParts.some((part) => part === source);

/** Some sets have one pedal. */
export const isOptional = (part: WheelPart) => part === "Brake";

/** An axis or button of a device, with its value at some moment. */
export interface Reading {
  id: string;
  index: number;
  /** Counts through the device's axes, and then its buttons. */
  channel: number;
  value: number;
}

/** Where a part is: its reading at rest, and its value when it is worked fully. */
export interface Fitting extends Reading {
  full: number;
}

export type Fittings = Partial<Record<WheelPart, Fitting>>;

/** A wheel that turns 900° moves this far in a quarter turn. */
const leastMove = 0.15;

const channelsOf = (pad: Gamepad) => [...pad.axes, ...pad.buttons.map((button) => button.value ?? 0)];

export const readAll = (): Reading[] =>
  gamepads().flatMap((pad) =>
    channelsOf(pad).map((value, channel) => ({ id: pad.id, index: pad.index, channel, value })),
  );

/** Devices can come back under other indices, so the name counts for more. */
export function deviceOf({ id, index }: Reading): Gamepad | undefined {
  const alike = gamepads().filter((pad) => pad.id === id);
  return alike.find((pad) => pad.index === index) ?? alike[0];
}

function valueNow(reading: Reading): number | undefined {
  const pad = deviceOf(reading);
  return pad && channelsOf(pad)[reading.channel];
}

const travel = (f: Fitting) => f.full - f.value;

/** Returns what has moved furthest from rest, in a direction that no other part has. */
export function furthest(rest: Reading[], taken: Fittings): Fitting | undefined {
  const same = (a: Fitting, b: Fitting) => a.index === b.index && a.channel === b.channel && travel(a) * travel(b) > 0;
  return rest
    .map((reading) => ({ ...reading, full: valueNow(reading) ?? reading.value }))
    .filter((f) => Math.abs(travel(f)) >= leastMove && !Object.values(taken).some((other) => same(f, other)))
    .sort((a, b) => Math.abs(travel(b)) - Math.abs(travel(a)))[0];
}

// Many pedals report 0, which is half way down, until they are first touched.
const woken = new Set<string>();

/** Reads a part, from 0 at rest to 1. */
export function readPart(part: WheelPart, fitting?: Fitting): number {
  const value = fitting && valueNow(fitting);
  if (!fitting || value === undefined) return 0;
  const key = `${fitting.id} ${fitting.channel}`;
  if (value !== 0) woken.add(key);
  if (!woken.has(key)) return 0;
  const slack = part.startsWith("Wheel") ? 0.01 : 0.04;
  return clamp(((value - fitting.value) / travel(fitting) - slack) / (1 - 2 * slack), 0, 1);
}
