import { useState } from "preact/hooks";
import { PersonalLink } from "../study/keepsakes";
import type { Person } from "../study/person";
import { Confirm, Dialog } from "../ui/Dialog";
import { Field, submitted } from "../ui/Field";
import { Notice } from "../ui/parts";
import { fill, say } from "../words/say";
import { joinBeside, mostPeople, pageOf, tokenOf } from "./address";
import { nameOfPerson } from "./People";

/** Adds someone to this computer, or takes off the one whose turn it is. Either loads the page afresh. */
export function Membership({ person, people }: { person: Person; people: Person[] }) {
  const tokens = people.map((p) => p.token);
  const station = person.status?.station;
  const remove = fill("station.remove.action", { participant: nameOfPerson(person) });
  return (
    <>
      {station && people.length < mostPeople && (
        <Dialog action={say("station.add.action")} title={say("station.add.action")}>
          {(close) => <Add tokens={tokens} invitation={station.invitation} onCancel={close} />}
        </Dialog>
      )}
      {people.length > 1 && (
        <Confirm
          key={person.token}
          action={remove}
          title={remove}
          yes={say("station.remove.yes")}
          no={say("station.remove.no")}
          onConfirm={() => location.replace(pageOf(tokens.filter((token) => token !== person.token)))}
        >
          <p>{say("station.remove.text")}</p>
          {person.status && <PersonalLink token={person.token} />}
        </Confirm>
      )}
    </>
  );
}

function Add({ tokens, invitation, onCancel }: { tokens: string[]; invitation?: string; onCancel(): void }) {
  const [problem, setProblem] = useState<string>();
  const submit = submitted((read) => {
    const token = tokenOf(read("link"));
    if (!token) setProblem(say("station.add.bad_link"));
    else if (tokens.includes(token)) setProblem(say("station.add.present"));
    else location.replace(pageOf([...tokens, token]));
  });
  return (
    <form onSubmit={submit}>
      <Field name="link" label={say("station.add.label")} />
      {problem && <Notice>{problem}</Notice>}
      <div class="actions">
        <button type="submit" class="primary">
          {say("station.add.submit")}
        </button>
        <button type="button" onClick={onCancel}>
          {say("station.add.cancel")}
        </button>
      </div>
      {invitation && (
        <p>
          <a href={joinBeside(invitation, tokens)}>{say("station.add.join")}</a>
        </p>
      )}
    </form>
  );
}
