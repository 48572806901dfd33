import type { Sound } from "../../play/sound";
import type { Frame, View } from "../../wire.gen";

export const beat: Sound = { wave: "sine", from: 900, to: 800, seconds: 0.06, gain: 0.15 };

const byEvent: Record<string, Sound | undefined> = {
  "missile-fired": { wave: "square", from: 1400, to: 500, seconds: 0.09, gain: 0.05 },
  "fortress-fired": { wave: "sawtooth", from: 320, to: 110, seconds: 0.22, gain: 0.12 },
  "vlner-reset": { wave: "square", from: 160, to: 140, seconds: 0.3, gain: 0.1 },
  "bonus-taken": { wave: "triangle", from: 660, to: 1320, seconds: 0.25, gain: 0.15 },
  "gate-passed": { wave: "triangle", from: 880, to: 1100, seconds: 0.12, gain: 0.15 },
  "off-track": { wave: "square", from: 160, to: 140, seconds: 0.2, gain: 0.08 },
  "ship-stopped": { wave: "triangle", from: 660, to: 1320, seconds: 0.25, gain: 0.15 },
  "stop-missed": { wave: "square", from: 160, to: 140, seconds: 0.3, gain: 0.1 },
};

const byBlast: Record<string, Sound | undefined> = {
  mine: { wave: "noise", from: 5000, to: 900, seconds: 0.25, gain: 0.25 },
  damage: { wave: "sawtooth", from: 130, to: 55, seconds: 0.6, gain: 0.25 },
  ship: { wave: "noise", from: 1500, to: 80, seconds: 0.85, gain: 0.6 },
  fortress: { wave: "noise", from: 4000, to: 150, seconds: 0.85, gain: 0.5 },
};

export function soundsOf(frame: Frame): Sound[] {
  const events = (frame.events ?? []).map((event) => byEvent[event.name]);
  const blasts = ((frame.view as View).blasts ?? []).map((blast) => byBlast[blast.kind]);
  return [...events, ...blasts].filter((sound) => sound !== undefined);
}
