import { Heading } from "../ui/parts";
import type { Exit as Ending, Played, Receipt } from "../wire.gen";
import { figure } from "../words/format";
import { say } from "../words/say";
import { Code } from "./keepsakes";
import { Prose } from "./Prose";

/** The last page. The debrief comes before the code, since people leave once they have that. */
export function Exit({ exit, code, history }: { exit: Ending; code?: Receipt; history: Played[] }) {
  return (
    <div class="sheet">
      <Heading>{say(`exit.${exit.ending}.title`)}</Heading>
      <p class="lead">{say(`exit.${exit.ending}.text`)}</p>
      {exit.debrief && <Prose html={exit.debrief} />}
      {code && <Code code={code} label="code.final" />}
      {code?.earlier && <Code code={code.earlier} label="code.session" />}
      {history.length > 0 && <History history={history} />}
    </div>
  );
}

function History({ history }: { history: Played[] }) {
  return (
    <>
      <h2 id="history">{say("history.title")}</h2>
      <table aria-labelledby="history">
        <thead>
          <tr>
            <th>{say("history.session")}</th>
            <th>{say("history.game")}</th>
            <th>{say("history.kind")}</th>
            <th class="number">{say("history.total")}</th>
          </tr>
        </thead>
        <tbody>
          {history.map((game) => (
            <tr key={`${game.session}.${game.trial}`}>
              <td>{game.session ? figure(game.session) : say("place.intake")}</td>
              <td>{figure(game.trial)}</td>
              <td>{say(game.kind === "test" ? "history.test" : "history.practice")}</td>
              <td class="number">
                <bdi>{figure(game.total)}</bdi>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
