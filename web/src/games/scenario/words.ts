import english from "../../../../games/scenario/phrases.json";
import { language } from "../../words/book";
import { list } from "../../words/format";
import { phrases } from "../../words/say";
import type { Entry } from "./types";

export const { say } = phrases(english);

type Phrase = keyof typeof english;

/** Gives a phrase whose key comes from the game. */
export const sayAny = (key: string) => (key in english ? say(key as Phrase) : key);

export const metres = (length: number, digits = 0) =>
  new Intl.NumberFormat(language, { style: "unit", unit: "meter", maximumFractionDigits: digits }).format(length);

/** Puts an entry of a notebook into words. */
export function written({ kind, labels = [], text, metres: length = 0 }: Entry): [title: string, text?: string] {
  if (kind === "measurement") return [say("scenario.notes.measured", { length: metres(length, 2) }), list(labels)];
  if (kind === "photograph") return [say("scenario.notes.photograph"), list(labels)];
  return [labels.join(" · "), text ?? say(kind === "finding" ? "scenario.notes.nothing" : "scenario.notes.done")];
}
