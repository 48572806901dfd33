import type { Sound } from "../../play/sound";
import type { Knowledge } from "./knowledge";
import { viewOf } from "./types";

const shot: Sound = { wave: "noise", from: 3000, to: 500, seconds: 0.07, gain: 0.06 };

const forAll: Record<string, Sound | undefined> = {
  killed: { wave: "sawtooth", from: 160, to: 50, seconds: 0.5, gain: 0.12 },
  "flag-taken": { wave: "triangle", from: 520, to: 1040, seconds: 0.5, gain: 0.18 },
  won: { wave: "triangle", from: 390, to: 780, seconds: 1, gain: 0.2 },
};

/** A spectator would hear these all the time. */
const forOne: Record<string, Sound | undefined> = {
  hit: { wave: "square", from: 140, to: 90, seconds: 0.08, gain: 0.06 },
  "pack-taken": { wave: "triangle", from: 660, to: 1320, seconds: 0.2, gain: 0.12 },
  message: { wave: "sine", from: 1200, to: 1500, seconds: 0.08, gain: 0.06 },
};

/** Each is heard once for a picture, and none from the backlog of a hidden tab. */
export function soundsOf({ moment, whole }: Knowledge): Set<Sound> {
  const sounds = moment.entered
    .slice(-3)
    .flatMap((frame) => [
      viewOf(frame).shots.length > 0 ? shot : undefined,
      ...(frame.events ?? []).map(({ name }) => forAll[name] ?? (whole ? undefined : forOne[name])),
    ]);
  return new Set(sounds.filter((sound) => sound !== undefined));
}
