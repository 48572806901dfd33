import type { Look } from "./types";

/** What each built-in model has if the scenario gives it none. */
const usual: Record<string, [colour: string, accent?: string] | undefined> = {
  barrel: ["#35618f"],
  barrier: ["#f4f4f0", "#d2281e"],
  bench: ["#96693c"],
  building: ["#c2ab8d", "#4b4f57"],
  bush: ["#4d7a38"],
  camera: ["#e6e8ea"],
  car: ["#9aa3ad"],
  cone: ["#f75c12", "#f7f7f2"],
  crate: ["#b98f5a"],
  debris: ["#cfe6ee", "#1c1e22"],
  desk: ["#c9a877"],
  door: ["#7a5637"],
  extinguisher: ["#cf2018"],
  fence: ["#8d7658"],
  fire: ["#ff7a1a"],
  forklift: ["#e8a513"],
  lamp: ["#69727a"],
  marker: ["#ffd21f"],
  panel: ["#8b949c"],
  person: ["#5b7ba6", "#33394a"],
  shelf: ["#2c5c9c", "#e8781a"],
  sign: ["#1f5fb0"],
  signal: ["#23262b"],
  smoke: ["#55575c"],
  stain: ["#2b2620"],
  tracks: ["#0d0d0f"],
  tree: ["#57853b"],
  triangle: ["#e5261b"],
  truck: ["#d9dcdf"],
  van: ["#e9ebec"],
  wall: ["#c6c2b8"],
};

export const colourOf = (look: Look) => look.colour ?? usual[look.model]?.[0] ?? "#a9adb3";

export const accentOf = (look: Look) => look.accent ?? usual[look.model]?.[1];

/** Of what the stage itself draws. They differ in lightness too, for every kind of colour vision. */
export const inks = { chosen: "#00a3e8", guide: "#ffb300", tape: "#ffe14a", zone: "#9b4dff", pen: "#262c36" };
