import { useState } from "preact/hooks";
import { Trial } from "../play/Trial";
import { Membership } from "../station/Membership";
import { People } from "../station/People";
import { useTurn } from "../station/turns";
import { Leave } from "../study/Leave";
import { Messages } from "../study/Messages";
import { Place } from "../study/Place";
import { Person } from "../study/person";
import { Screen } from "../study/Screen";
import { useRedraw } from "../ui/hooks";
import { Heading, Notice, Page, Wait } from "../ui/parts";
import { say } from "../words/say";

/** The whole way through a study, for everyone at this computer. The hub's status decides what it shows. */
export function Participant({ tokens }: { tokens: string[] }) {
  const redraw = useRedraw();
  const [people] = useState(() => tokens.map((token) => new Person(token, redraw)));

  const [first, ...rest] = people;
  if (first && people.every(({ lobby }) => lobby.state.status || lobby.state.refused)) {
    return <Study people={[first, ...rest]} />;
  }
  const { lost, problem } = first?.lobby.state ?? {};
  return (
    <Page title="drillhall">
      <Heading>{say("page.loading")}</Heading>
      <Wait>{say(lost ? "lobby.unreachable" : "lobby.loading")}</Wait>
      {problem && <p class="quiet">{problem.message}</p>}
    </Page>
  );
}

function Study({ people }: { people: [Person, ...Person[]] }) {
  const [person, choose] = useTurn(people);
  const title = person.status?.title ?? "drillhall";
  const aside = <Place person={person} people={people} />;

  const attempt = person.status && person.sitting?.seat.attempt;
  if (attempt) {
    // The server's troubles must not distract from a game that is going on regardless.
    const { lost, end } = person.sitting?.client.state ?? {};
    const trouble = (lost || end) && person.status?.trouble;
    return (
      <Page title={title} aside={aside} layout="stage">
        <Messages people={people} />
        {trouble && <Notice>{say(`trouble.${trouble}`)}</Notice>}
        <Trial key={attempt} attempt={attempt} people={people} />
      </Page>
    );
  }
  const footer = (
    <>
      <Membership person={person} people={people} />
      {person.status && !person.status.exit && <Leave key={person.token} lobby={person.lobby} />}
    </>
  );
  return (
    <Page title={title} aside={aside} footer={footer} layout="wide">
      {people.length > 1 && <People people={people} current={person} onChoose={choose} />}
      <Messages people={people} />
      <Screen key={person.token} person={person} people={people} />
    </Page>
  );
}
