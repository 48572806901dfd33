import english from "../../../../games/scenario/phrases.json";
import { phrases } from "../../words/say";

export const { say } = phrases(english);

export type Phrase = keyof typeof english;

/** Gives a phrase whose key comes from the game. */
export const sayAny = (key: string) => (key in english ? say(key as Phrase) : key);

/** Writes a time in the exercise as minutes and seconds. */
export const clock = (ms: number) =>
  `${Math.floor(ms / 60_000)}:${String(Math.floor(ms / 1000) % 60).padStart(2, "0")}`;
