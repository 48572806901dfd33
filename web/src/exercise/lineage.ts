// The server has a part for each time that a run was carried on. People are shown whole runs.

import type { Exercise, Run } from "../wire.gen";
import { clock } from "../words/format";

/** It begins as its first part does, and has the ID and the ending of its last, whose recording holds them all. */
interface Whole extends Run {
  /** A sentence for each interruption that it has outlived. */
  breaks: string[];
}

export function runsOf(x: Exercise): Whole[] {
  const runs: Whole[] = [];
  for (const part of x.runs) {
    const before = part.continues ? runs.pop() : undefined;
    if (!before) {
      runs.push({ ...part, breaks: [] });
      continue;
    }
    const { parent, from, began, reason, note } = before;
    const breaks = [...before.breaks, `Carried on from ${clock(part.from ?? 0)} (${reason})`];
    runs.push({ ...part, parent, from, began, note: part.note ?? note, breaks });
  }
  return runs;
}

/** Finds one by any of its parts. */
export function runOf(x: Exercise, part?: string): Whole | undefined {
  const number = x.runs.find(({ id }) => id === part)?.number;
  return runsOf(x).find((run) => run.number === number);
}

export const originOf = (x: Exercise, { parent, from = 0 }: Run) =>
  parent ? `Run ${runOf(x, parent)?.number} at ${clock(from)}` : "The start";
