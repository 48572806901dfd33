// Decides which of a control's means a participant will use, from what they have.

import type { Control, Means } from "../wire.gen";
import { calibrationOf, directions, gamepad, gamepads, isPadSource, leastTravel, reach } from "./gamepad";
import { deviceOf, type Fittings, isOptional, isWheelPart } from "./wheel";

export type Device = Means["device"];
/** A device for each control. */
type Devices = Record<string, Device>;

/** What a participant has told us of their equipment. */
export interface Equipment {
  lacking: Device[];
  /** The key or button that they chose as their tapper. */
  tapper?: string;
  /** The index of the pad that is theirs. */
  pad?: number;
  wheel?: Fittings;
}

/** `unset` is there, but needs calibrating or choosing first. */
type Readiness = "ready" | "unset" | "missing";

export interface Assignment {
  control: Control;
  device: Device;
  sources: string[];
  /** The index of the pad that its sources are on, if they are on one. */
  pad?: number;
  wheel?: Fittings;
}

export interface Arrangement {
  assignments: Assignment[];
  /** The state of each device that the study prescribes, or that stands in for one. */
  devices: Map<Device, Readiness>;
  /** The keys and buttons that a tapper cannot have, since other controls do. */
  taken: string[];
  /** Whether every control can be worked. */
  complete: boolean;
}

export function arrange(controls: Control[], equipment: Equipment): Arrangement {
  const devices = new Map<Device, Readiness>();
  const check = (device: Device) => {
    const state = readiness(device, sourcesOn(device, controls), equipment);
    devices.set(device, state);
    return state;
  };
  const assignments = controls.flatMap((control): Assignment[] => {
    const means = control.means?.find(({ device }) => check(device) !== "missing") ?? control.means?.[0];
    if (!means) return [];
    const sources = means.binding.map((source) => (source === "Any" ? (equipment.tapper ?? source) : source));
    if (means.device === "wheel") {
      const { wheel } = equipment;
      const fitting = sources
        .filter(isWheelPart)
        .map((part) => wheel?.[part])
        .find(Boolean);
      return [{ control, device: means.device, sources, wheel, pad: fitting && deviceOf(fitting)?.index }];
    }
    return [{ control, device: means.device, sources, pad: sources.some(isPadSource) ? equipment.pad : undefined }];
  });
  // A tapper that was chosen for another trial may be a key that this one needs.
  const taken = assignments.filter((a) => a.device !== "tapper").flatMap((a) => a.sources);
  if (devices.get("tapper") === "ready" && equipment.tapper && taken.includes(equipment.tapper)) {
    devices.set("tapper", "unset");
  }
  return { assignments, devices, taken, complete: assignments.every((a) => devices.get(a.device) === "ready") };
}

export function sourcesOn(device: Device, controls: Control[]): string[] {
  return controls.flatMap((control) => control.means?.find((means) => means.device === device)?.binding ?? []);
}

function readiness(device: Device, sources: string[], equipment: Equipment): Readiness {
  if (equipment.lacking.includes(device)) return "missing";
  const pad = gamepad(equipment.pad);
  switch (device) {
    case "keyboard":
      return "ready";
    case "mouse":
      return matchMedia("(any-pointer: fine)").matches ? "ready" : "missing";
    case "tapper":
      if (!sources.includes("Any")) return sources.some(isPadSource) && !pad ? "missing" : "ready";
      return equipment.tapper && (pad || !isPadSource(equipment.tapper)) ? "ready" : "unset";
    case "wheel": {
      if (gamepads().length === 0) return "missing";
      const fitted = sources.filter(isWheelPart).every((part) => {
        const fitting = equipment.wheel?.[part];
        return fitting ? deviceOf(fitting) : isOptional(part);
      });
      return fitted ? "ready" : "unset";
    }
    case "joystick": {
      if (!pad) return "missing";
      const calibrated = sources.flatMap(directions).every((d) => reach(calibrationOf(pad), d) >= leastTravel);
      return calibrated ? "ready" : "unset";
    }
  }
}

export const padOf = (assignments: Assignment[]) => assignments.find((a) => a.pad !== undefined)?.pad;

export function devicesOf(assignments: Assignment[]): Devices {
  return Object.fromEntries(assignments.map((a) => [a.control.name, a.device]));
}
