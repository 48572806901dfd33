// The address of a page holds the token of everyone at it, as p/FIRST+SECOND.

import { address } from "../net/http";

export const mostPeople = 4;

export function tokensIn(text: string): string[] {
  return [...new Set(text.split(/\+|%2B/i))].slice(0, mostPeople);
}

export const pageOf = (tokens: string[]) => address(`p/${[...new Set(tokens)].join("+")}`);

/** Finds the token in a personal link that has been pasted. */
export const tokenOf = (link: string) => /\/p\/([\w-]+)\/?([?#].*)?$/.exec(link.trim())?.[1];

// While someone joins, the others' tokens wait in the fragment, which no server is sent.

export const joinBeside = (invitation: string, tokens: string[]) =>
  address(`join/${invitation}#beside=${tokens.join("+")}`);

export const waitingBeside = () => /^#beside=([\w+-]+)$/.exec(location.hash)?.[1]?.split("+") ?? [];
