import { fortress } from "./fortress";
import type { GameView } from "./view";

/** The view of each game, by its name. */
export const views: Record<string, GameView | undefined> = { fortress };
