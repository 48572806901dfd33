import { carriedViews } from "./carried";
import { ctf } from "./ctf";
import { driving } from "./driving";
import { fortress } from "./fortress";
import { scenario } from "./scenario";
import type { GameView } from "./view";

/** The view of each game, by its name. A chunk that imports this starts once those that games carry have come. */
export const views: Record<string, GameView | undefined> = {
  fortress,
  ctf,
  driving,
  scenario,
  ...(await carriedViews()),
};
