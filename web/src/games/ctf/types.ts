import type { CtfScene, CtfView, Frame } from "../../wire.gen";

export type Scene = CtfScene;
export type View = CtfView;
export type Field = Scene["map"];
export type Point = Field["flag"];
export type Troop = View["troops"][number];
export type Message = View["messages"][number];

export const viewOf = (frame: Frame) => frame.view as View;

/** Blue and orange differ to every kind of colour vision. So do the shapes of the sides' badges. */
export const colours = {
  allied: "#1f6fff",
  axis: "#f25c05",
  flag: "#ffd21f",
  medic: "#089a68",
  ammo: "#33291a",
  ink: "#0f141f",
};

export const colourOf = (side: string) => (side === "allied" ? colours.allied : colours.axis);
