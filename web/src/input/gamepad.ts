import { clamp } from "../maths";
import { recall, remember } from "../storage";

/** Where an axis rests, and how far it goes each way. */
interface Travel {
  min: number;
  centre: number;
  max: number;
}

/** A pad's travel, by axis. An axis that was never moved has none. */
export type Calibration = Travel[];

const deadZone = 0.1;
/** The least movement that counts as calibrating a direction. */
export const leastTravel = 0.25;

/** The pads that are plugged in. Browsers reveal them only after a button is pressed. */
export function gamepads(): Gamepad[] {
  return (navigator.getGamepads?.() ?? []).filter((pad): pad is Gamepad => Boolean(pad?.connected));
}

export const gamepad = (index?: number) => gamepads().find((pad) => pad.index === index);

export const isPressed = (pad: Gamepad) => pad.buttons.some((button) => button.pressed);

export const isPadSource = (source: string) => /^(Button|Axis)\d/.test(source);

// Pads of one model share an id, and each wears differently.
const keyOf = (pad: Gamepad) => `pad:${pad.index}:${pad.id}`;

const calibrations = new Map<string, Calibration | undefined>();

export function calibrationOf(pad: Gamepad): Calibration | undefined {
  const key = keyOf(pad);
  if (!calibrations.has(key)) calibrations.set(key, recall(key));
  return calibrations.get(key);
}

export function saveCalibration(pad: Gamepad, calibration: Calibration): void {
  calibrations.set(keyOf(pad), calibration);
  remember(keyOf(pad), calibration);
}

interface Direction {
  axis: number;
  sign: 1 | -1;
}

/** The directions that a source such as Axis0 or Axis1- covers. Other sources have none. */
export function directions(source: string): Direction[] {
  const [, axis, half] = /^Axis(\d+)([+-]?)$/.exec(source) ?? [];
  if (axis === undefined) return [];
  const signs: Array<1 | -1> = half === "+" ? [1] : half === "-" ? [-1] : [-1, 1];
  return signs.map((sign) => ({ axis: Number(axis), sign }));
}

export function reach(calibration: Calibration | undefined, { axis, sign }: Direction): number {
  const travel = calibration?.[axis];
  return travel ? sign * ((sign > 0 ? travel.max : travel.min) - travel.centre) : 0;
}

/** Reads a button, a trigger or half of an axis, from 0 to 1; or a whole axis, from -1 to 1. */
export function readPad(pad: Gamepad, source: string): number {
  if (source.startsWith("Button")) {
    const button = pad.buttons[Number(source.slice("Button".length))];
    return button?.pressed ? button.value || 1 : 0;
  }
  const calibration = calibrationOf(pad);
  const covered = directions(source);
  let value = 0;
  for (const direction of covered) {
    const full = reach(calibration, direction);
    if (full < leastTravel) continue;
    const moved = direction.sign * ((pad.axes[direction.axis] ?? 0) - (calibration?.[direction.axis]?.centre ?? 0));
    const share = clamp((moved / full - deadZone) / (1 - deadZone), 0, 1);
    value += covered.length > 1 ? direction.sign * share : share;
  }
  return value;
}
