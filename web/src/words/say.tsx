// Everything that a participant reads comes through here, so that a study can replace it.

import type { ComponentChild, ComponentChildren } from "preact";
import page from "../../../internal/phrase/page.json";
import { replaced } from "./book";
import { figure } from "./format";

/** Makes the two ways to use a file of phrases. A game makes its own. */
export function phrases<Key extends string>(english: Record<Key, string>) {
  // Splitting leaves the names of blanks at the odd places.
  const split = (key: Key) => (replaced(key) ?? english[key]).split(/\{(\w+)\}/);
  const write = <T,>(value: T) => (typeof value === "number" ? figure(value) : value);
  return {
    /** Gives a phrase as plain text. */
    say: (key: Key, blanks: Record<string, string | number> = {}): string =>
      split(key)
        .map((part, i) => (i % 2 ? write(blanks[part]) : part))
        .join(""),

    /** Gives it for the page. Each blank keeps its own direction, as a Latin ID must in Arabic. */
    fill: (key: Key, blanks: Record<string, ComponentChild>): ComponentChildren =>
      split(key).map((part, i) => (i % 2 ? <bdi key={i}>{write(blanks[part])}</bdi> : part)),
  };
}

export const { say, fill } = phrases(page);

/** Names something of a game's or a study's, if the study or the platform has a word for it. */
export function nameOf(kind: "control" | "score" | "role" | "key", name: string): string | undefined {
  const key = `${kind}.${name}`;
  return replaced(key) ?? (page as Record<string, string>)[key];
}
