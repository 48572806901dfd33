import type { Lobby } from "../net/lobby";
import { Countdown } from "../ui/Countdown";
import { Notice } from "../ui/parts";
import type { Error as Refusal, Status } from "../wire.gen";
import { moment } from "../words/format";
import { fill, say } from "../words/say";
import { Code, PersonalLink } from "./keepsakes";
import { Leave } from "./Leave";
import type { Person } from "./person";

/** What someone must know, whichever screen they are on. */
export function Notices({ person, status }: { person: Person; status: Status }) {
  const { lobby } = person;
  const { lost, uncommitted, problem } = lobby.state;
  const { awaited, change, lapsed, code, step, waiting } = status.exit ? ({} as Partial<Status>) : status;
  return (
    <div class="notices">
      {lost ? <Notice>{say("lobby.lost")}</Notice> : uncommitted && <Notice>{say("lobby.uncommitted")}</Notice>}
      {problem && <Problem key={problem} problem={problem} />}
      {change && <Notice>{say(`change.${change}`)}</Notice>}
      {awaited && (
        <Notice>
          {fill("awaited.text", deadline(lobby, awaited.until))} {awaited.out && say("awaited.out")}
        </Notice>
      )}
      {step?.closes && <p class="notice calm">{fill("step.closes", deadline(lobby, step.closes))}</p>}
      {lapsed && !waiting && <Lapsed person={person} />}
      {code && <Code code={code} label={code.session ? "code.session" : "code.lapsed"} />}
    </div>
  );
}

/** Fills the blanks of a phrase that tells a deadline. */
export const deadline = (lobby: Lobby, time: string) => ({
  time: moment(time),
  left: <Countdown left={() => lobby.until(time)} />,
});

// The button that met the problem may be a long way down the page.
const reveal = (element: HTMLElement | null) => void element?.scrollIntoView({ block: "center" });

function Problem({ problem }: { problem: Refusal }) {
  return (
    <div class="notice" role="alert" ref={reveal}>
      {problem.code !== "taken" && <div>{say("server.advice")}</div>}
      <div dir="auto">{problem.message}</div>
    </div>
  );
}

function Lapsed({ person }: { person: Person }) {
  return (
    <div class="card lapsed">
      <p role="alert">
        <strong>{say("lapsed.text")}</strong>
      </p>
      <ul>
        <li>{say("lapsed.again")}</li>
        <li>{say("lapsed.later")}</li>
        <li>
          {say("lapsed.leave")} <Leave lobby={person.lobby} />
        </li>
      </ul>
      <PersonalLink token={person.token} />
    </div>
  );
}
