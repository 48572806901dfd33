import type { Frame, ScenarioScene, ScenarioView } from "../../wire.gen";

export type Scene = ScenarioScene;
export type View = ScenarioView;
export type Ground = View["ground"];
export type Surface = Ground["surfaces"][number];
export type Thing = Ground["scenery"][number];
export type Look = Pick<Thing, "model" | "size" | "colour" | "accent" | "text" | "dents">;
export type Figure = View["people"][string];
export type Point = NonNullable<Figure["tape"]>;
export type Self = View["mine"][number];
export type Entry = NonNullable<Self["entries"]>[number];
export type Question = NonNullable<Self["script"]>[number];
export type Line = View["lines"][number];
export type Desk = NonNullable<View["desk"]>;
export type Zone = Desk["zones"][number];
export type Part = Scene["cast"][number];

/** Objects and figures together, by ID. */
export type Things = Record<string, Figure>;

export const viewOf = (frame: Frame) => frame.view as View;
