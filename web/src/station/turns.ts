// Who may do what, when several people share one screen.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Neighbour } from "../input/kit";
import type { Person } from "../study/person";
import { useLatest } from "../ui/hooks";

/** Whether the study can go on for someone only once they have had a turn. */
export function hasTask({ status, scores }: Person): boolean {
  return Boolean(scores) || !status || !["resting", "waiting", "playing", "paused", "finished"].includes(status.phase);
}

/** Follows whose turn it is. The newest arrival begins, and it passes on when someone has only to wait. */
export function useTurn(people: [Person, ...Person[]]): [Person, (person: Person) => void] {
  const [chosen, choose] = useState(() => people.findLast(hasTask) ?? people[0]);
  const person = chosen.sitting ? chosen : (people.find((p) => p.sitting) ?? chosen);
  useLayoutEffect(() => choose(person), [person]);

  const { vacant = 0, offline = 0, busy = 0 } = person.status?.waiting ?? {};
  const next = useLatest(vacant + offline + busy > 0 && !hasTask(person) && people.find(hasTask));
  // Only a change of phase passes it, so that anyone can go back to look at their wait.
  const phases = people.map((p) => p.status?.phase).join();
  useLayoutEffect(() => {
    if (phases && next.current) choose(next.current);
  }, [phases, next]);
  return [person, choose];
}

/** The others here who are committed to a trial, or playing one. */
function committed(person: Person, people: Person[]): Person[] {
  return people.filter((p) => p !== person && p.status?.step?.id && (p.status.waiting || p.status.seat));
}

/** How many steps ahead another is, if theirs is a trial for the team that the two are in. */
function lead({ status: mine }: Person, { status: theirs }: Person): number | undefined {
  const team = mine?.station?.team;
  if (!team || team !== theirs?.station?.team || !mine.step || !theirs.step?.partners) return undefined;
  return theirs.step.id - mine.step.id;
}

/** The others here who are committed to the same trial, with the controls that they have taken. */
export function neighbours(person: Person, people: Person[]): Neighbour[] {
  return committed(person, people)
    .filter((other) => lead(person, other) === 0)
    .map((other) => ({ participant: other.status?.participant ?? "", assignments: other.assignments ?? [] }));
}

/**
 * Finds anyone whose trial could need the screen during this person's. A teammate who is ahead is
 * no danger: they are waiting for this person to catch up.
 */
export function blocker(person: Person, people: Person[]): Person | undefined {
  return committed(person, people).find((other) =>
    other.status?.seat ? lead(person, other) !== 0 : (lead(person, other) ?? -1) < 0,
  );
}
