// How the console writes things. It is in English only.

import type { Logged, PersonSummary } from "../wire.gen";

export const roundTrip = (ms: number) => `${Math.max(Math.round(ms), 1)} ms`;

export const count = (n: number, one: string, many = `${one}s`) =>
  `${n.toLocaleString("en-GB")} ${n === 1 ? one : many}`;

const moments = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export const when = (time: string) => moments.format(new Date(time));

/** Writes a length of time roughly, since a table of ticking seconds is hard to read. */
export function span(ms: number): string {
  const s = Math.max(Math.round(ms / 1000), 0);
  if (s < 100) return `${s} s`;
  if (s < 100 * 60) return `${Math.round(s / 60)} min`;
  return s < 48 * 3600 ? `${Math.round(s / 3600)} h` : `${Math.round(s / 86_400)} days`;
}

/** What each state means, the most urgent first. */
export const states: Record<PersonSummary["state"], string> = {
  stuck: "Cannot go on without help",
  lagging: "Their connection is slow",
  due: "Ought to be here, and is not",
  waiting: "Waiting for other people",
  playing: "In a game",
  active: "Reading, answering or booking",
  paused: "Paused by staff",
  away: "Resting, or offline with no appointment",
  ended: "Has finished, or left",
};

export const endings: Record<NonNullable<PersonSummary["ending"]>, string> = {
  finished: "Finished",
  declined: "Declined consent",
  screened_out: "Screened out",
  full: "Turned away",
  unmatched: "No partner found",
  stranded: "Left without a partner",
  no_show: "Did not come",
  dropped: "Dropped out",
  withdrew: "Withdrew",
  removed: "Removed by staff",
  closed: "The study closed",
};

export const deeds: Record<Logged["action"], string> = {
  pause: "Paused",
  resume: "Resumed",
  close: "Closed",
  message: "Sent a message",
  stop: "Stopped a game",
  redo: "Ordered a redo",
  skip: "Skipped",
  start: "Started a session",
  move: "Moved",
  remove: "Removed",
  reinstate: "Reinstated",
  amend: "Amended",
  watch: "Watched",
  withdraw: "Withdrew",
};
