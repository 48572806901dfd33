import type { Person } from "../study/person";
import { fill, say } from "../words/say";
import { hasTask } from "./turns";

export const nameOfPerson = ({ status }: Person) => status?.participant ?? say("station.stranger");

interface Props {
  people: Person[];
  current: Person;
  onChoose(person: Person): void;
}

/** Shows whose turn it is, and hands it to another. It stays in view however long the page is. */
export function People({ people, current, onChoose }: Props) {
  const state = (person: Person) =>
    person === current ? "current" : hasTask(person) ? "wanted" : person.status?.exit ? "finished" : "idle";
  return (
    <nav class="people" aria-label={say("station.title")}>
      {people.map((person) => (
        <button key={person.token} type="button" aria-current={person === current} onClick={() => onChoose(person)}>
          <bdi>{nameOfPerson(person)}</bdi> <span>{say(`station.${state(person)}`)}</span>
        </button>
      ))}
      <span class="hidden" role="status">
        {say("station.turn", { participant: nameOfPerson(current) })}
      </span>
    </nav>
  );
}

/** Shows whose turn it is where it cannot be handed on. */
export function Turn({ person }: { person: Person }) {
  return (
    <p class="lead" role="status">
      {fill("station.turn", { participant: <strong>{nameOfPerson(person)}</strong> })}
    </p>
  );
}
