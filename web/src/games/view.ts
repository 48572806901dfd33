import type { FunctionComponent } from "preact";
import type { Moment } from "../play/timeline";

/** What the client needs of a game. `scene` and each frame's `view` are the game's own types. */
export interface GameView {
  /** Whether tick 0 has anything for a player to study before play. */
  hasBriefing(scene: unknown, view: unknown): boolean;
  Briefing: FunctionComponent<{ scene: unknown; view: unknown }>;
  /** Draws the game, calling `moment` once for each frame of the display. */
  Stage: FunctionComponent<StageProps>;
  /** The stage shows what agents say of themselves, so the page need not. */
  showsReports?: boolean;
  /** The keys that a player's stage takes besides the controls', by `KeyboardEvent.code`. Voice avoids them. */
  keys?: string[];
  /** Its recordings have a checklist, which staff can mark. */
  debriefed?: boolean;
}

export interface StageProps {
  scene: unknown;
  moment(now: number): Moment;
  /** The player's own controls, as they are held now. */
  held: Record<string, number>;
  /** Only a player has them. */
  hands?: Hands;
  /** The page is for staff or spectators, so the stage may offer tools of its own, and take keys for them. */
  tools?: boolean;
  /** The page has the marks and bookmarks as they finally stand, so the stage must not show its own. */
  debriefing?: boolean;
  verdicts?: Verdicts;
  /** The ID of what is picked out, if the page keeps that in its address. It is told of each change. */
  picked?: string;
  onPick?(id?: string): void;
  /** Is told if the picture has stopped for good. `advice` is for a failure that a reload cannot mend. */
  onFailure?(error: unknown, advice?: string): void;
}

/**
 * What staff judged while a run was interrupted, by task. It is kept beside the recording, so the game
 * does not know of it. Each gives way to a mark that is recorded after `until`.
 */
export type Verdicts = Record<string, { earned: boolean; until: number }>;

/** The way for a stage to give commands, which have no keys. */
export interface Hands {
  holds(control: string): boolean;
  /** Whether play is under way. */
  live: boolean;
  /** Does nothing unless the player holds the control, and it is an aside or play is under way. It says whether it did. */
  give(control: string, args: object): boolean;
  /** Has the keys and sticks of these controls do nothing, until it is called again without them. */
  rest(controls: string[]): void;
  /** Sets an axis, as `give` gives a command. There is none in a study, which chooses the devices itself. */
  push?(control: string, value: number): boolean;
}
