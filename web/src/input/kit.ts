import { useState } from "preact/hooks";
import { recall, remember } from "../storage";
import { useInterval } from "../ui/hooks";
import type { Control } from "../wire.gen";
import { type Arrangement, type Assignment, arrange, type Device, type Equipment, padOf } from "./devices";
import { gamepads, isPadSource, isPressed } from "./gamepad";
import { isWheelPart } from "./wheel";

/** Someone at the same computer who is in the same trial. */
export interface Neighbour {
  participant: string;
  assignments: Assignment[];
}

/** Keys or mouse buttons that a neighbour took first. */
export interface Clash {
  participant: string;
  sources: string[];
  /** The device that they are on, and another that the study allows in its place. */
  device: Device;
  instead?: Device;
}

export interface Kit extends Arrangement {
  controls: Control[];
  equipment: Equipment;
  change(equipment: Partial<Equipment>): void;

  clash?: Clash;
  /** The devices that are left to a neighbour, for this trial only. */
  yielded: Device[];
  yield(device: Device): void;
}

/**
 * Follows which devices a participant has, as they are plugged in, set up or declined.
 * `neighbours` is absent if nobody shares their computer.
 */
export function useKit(token: string, controls: Control[], neighbours?: Neighbour[]): Kit {
  const key = `equipment:${token}`;
  const [told, setTold] = useState<Equipment>(() => recall(key) ?? { lacking: [] });
  const [yielded, setYielded] = useState<Device[]>([]);
  const change = (part: Partial<Equipment>) => {
    remember(key, { ...told, ...part });
    setTold({ ...told, ...part });
  };
  const equipment = { ...told, pad: usePad(told.pad, (pad) => change({ pad }), neighbours) };

  const arranged = arrange(controls, { ...equipment, lacking: [...told.lacking, ...yielded] });
  const clash = neighbours?.map((n) => clashWith(n, arranged.assignments)).find(Boolean);
  return {
    ...arranged,
    complete: arranged.complete && !clash,
    ...{ controls, equipment, change, clash, yielded },
    yield: (device) => setYielded([...yielded, device]),
  };
}

/** Finds a participant's pad. Wherever there could be doubt, they claim it by pressing one of its buttons. */
function usePad(claimed: number | undefined, claim: (index: number) => void, neighbours?: Neighbour[]) {
  const free = () => gamepads().filter((pad) => !neighbours?.some((n) => padOf(n.assignments) === pad.index));
  const find = () => {
    const pads = free();
    return (pads.length === 1 && !neighbours ? pads[0] : pads.find((pad) => pad.index === claimed))?.index;
  };
  const [, setFound] = useState<string>();
  useInterval(() => {
    const pressed = find() === undefined && free().find(isPressed);
    if (pressed) claim(pressed.index);
    setFound(`${find()} of ${gamepads().length}`); // a wheel is not claimed, but its coming must be noticed
  }, 30);
  return find();
}

function clashWith({ participant, assignments }: Neighbour, mine: Assignment[]): Clash | undefined {
  const theirs = assignments.flatMap((a) => a.sources);
  // Each has a pad or a wheel of their own.
  const taken = (source: string) => theirs.includes(source) && !isPadSource(source) && !isWheelPart(source);
  const first = mine.find((a) => a.sources.some(taken));
  if (!first) return undefined;
  const { device, control } = first;
  const instead = control.means?.[0]?.device === device ? control.means[1]?.device : undefined;
  return { participant, sources: mine.flatMap((a) => a.sources).filter(taken), device, instead };
}
