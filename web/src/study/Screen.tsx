import { Heading, Notice, Primary } from "../ui/parts";
import type { Error as Refusal, Status } from "../wire.gen";
import { say } from "../words/say";
import { Break } from "./Break";
import { Check } from "./Check";
import { Consent } from "./Consent";
import { Exit } from "./Exit";
import { Form } from "./Form";
import { Instructions } from "./Instructions";
import { Notices } from "./Notices";
import { Paused } from "./Paused";
import type { Person } from "./person";
import { Scores } from "./Scores";
import { OutOfQueue, Troubled, WaitingRoom } from "./Waiting";

interface Props {
  person: Person;
  /** Everyone at this computer. */
  people: Person[];
}

/** What someone sees between trials. */
export function Screen({ person, people }: Props) {
  const { status, refused } = person.lobby.state;
  if (!status) return refused ? <Refused refusal={refused} /> : null;
  if (people.length > 1 && !status.station) {
    return (
      <div class="sheet">
        <Heading>{say("station.forbidden.title")}</Heading>
        <Notice>{say("station.forbidden.text")}</Notice>
      </div>
    );
  }
  return (
    <>
      <Notices person={person} status={status} />
      {phase(person, people, status)}
    </>
  );
}

function phase(person: Person, people: Person[], status: Status) {
  const { lobby, scores } = person;
  const { consent, check, form, step, waiting, exit } = status;
  if (scores && status.last) return <Scores outcome={status.last} onContinue={() => person.dismissScores()} />;
  if (exit) return <Exit exit={exit} code={status.code} history={status.history} />;
  if (status.phase === "paused") return <Paused halt={status.halt} token={person.token} />;
  if (consent) return <Consent key={consent.version} lobby={lobby} consent={consent} />;
  if (check) return <Check lobby={lobby} check={check} />;
  if (form) return <Form key={form.step} person={person} form={form} />;
  if (status.break) return <Break person={person} rest={status.break} />;
  if (status.trouble) return <Troubled lobby={lobby} trouble={status.trouble} />;
  if (waiting) return <WaitingRoom lobby={lobby} waiting={waiting} queueing={!step?.id} />;
  if (!step?.id) return <OutOfQueue lobby={lobby} />;
  return <Instructions key={step.id} person={person} people={people} step={step} />;
}

function Refused({ refusal }: { refusal: Refusal }) {
  const replaced = refusal.code === "replaced";
  return (
    <div class="sheet">
      <Heading>{say(replaced ? "lobby.replaced" : "page.bad_link")}</Heading>
      <Notice>{refusal.message}</Notice>
      {replaced && <Primary onPress={() => location.reload()}>{say("lobby.take_back")}</Primary>}
    </div>
  );
}
