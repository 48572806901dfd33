import type { Message } from "../wire.gen";
import { hour } from "../words/format";
import { fill, say } from "../words/say";
import type { Person } from "./person";

/** A click here must neither work a control nor take the focus, where a later Space would land. */
function keepOut(event: Event) {
  event.preventDefault();
  event.stopPropagation();
}

/** What staff have said to anyone at this computer. It never takes the focus, since a game may be running. */
export function Messages({ people }: { people: Person[] }) {
  const show = ({ lobby, status, token }: Person, { id, at, text }: Message) => (
    <div key={`${token}.${id}`} class="card message">
      <p class="quiet">
        {people.length > 1 && <bdi class="name">{status?.participant}</bdi>}
        {fill("message.from", { time: hour(at) })}
      </p>
      <p dir="auto">{text}</p>
      <button type="button" aria-disabled={lobby.state.lost} onMouseDown={keepOut} onClick={() => lobby.read(id)}>
        {say("message.dismiss")}
      </button>
    </div>
  );
  return (
    <div class="messages" aria-live="assertive">
      {people.flatMap((person) => person.status?.messages?.map((message) => show(person, message)))}
    </div>
  );
}
