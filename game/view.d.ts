// What the browser asks of a game that brings its own view. docs/adding-a-game.md explains it.
//
// Later releases may add members, and will take none away. `Scene` and `View` are the JSON of the
// game's Spec.Scene and State.View.

/** The exports of view.js. */
export interface ViewModule<Scene = unknown, View = unknown> {
  /** The picture's width over its height, by default 4/3. The page decides its size. */
  aspect?: number;

  /** Builds a picture inside `root`, which fills it. A page may have several at once, so keep no state outside. */
  stage(root: HTMLElement, context: Context<Scene>): Stage<View>;

  /** Makes what a player studies before play, from their view at tick 0, or nothing. It may be called often. */
  briefing?(view: View, context: Context<Scene>): Node | undefined;
}

export interface Context<Scene> {
  scene: Scene;

  /** Gives one of the game's phrases as plain text, in the study's wording, with its {blanks} filled. */
  say(key: string, blanks?: Record<string, string | number>): string;
}

export interface Stage<View> {
  /** Is called once for each frame of the display. In a replay, time may stand still, leap or go back. */
  draw(moment: Moment<View>): void;

  /** Is called last, to free anything that outlives `root`. */
  close?(): void;
}

/** What to draw: `from`, moved the fraction `alpha` of the way to `to`. */
export interface Moment<View> {
  from: Frame<View>;
  to: Frame<View>;
  alpha: number;

  /** The frames that have come on screen since the last moment, oldest first, for sounds and effects. */
  entered: Array<Frame<View>>;

  /** The values of the player's own controls, by name. It may be empty for someone who only watches. */
  held: Record<string, number>;
}

export interface Frame<View> {
  tick: number;
  /** When it fell due, in milliseconds on the trial's clock. */
  time: number;
  view: View;
  /** Those that the role heard during the tick. */
  events?: Array<{ name: string; value?: unknown }>;
}
