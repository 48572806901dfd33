import { capitalise, figure, Heading, Primary } from "../ui/parts";
import type { Played, Score } from "../wire.gen";

/** The scores of a trial, as the hub has stored them. */
export function Scores({ scores, onContinue }: { scores: Score[]; onContinue(): void }) {
  const list = (style: string, chosen: Score[]) => (
    <dl class={style}>
      {chosen.map((score) => (
        <div key={score.name} data-score={score.name}>
          <dt>{score.label}</dt>
          <dd>
            {figure(score.value)}
            {score.unit && ` ${score.unit}`}
          </dd>
        </div>
      ))}
    </dl>
  );
  const goals = scores.filter((score) => !score.measure);
  const measures = scores.filter((score) => score.measure);
  return (
    <div class="centre">
      <Heading>Your scores</Heading>
      {list("scores", goals)}
      <Primary onPress={onContinue}>Continue</Primary>
      {list("measures", measures)}
    </div>
  );
}

export function Finished({ history }: { history: Played[] }) {
  return (
    <div class="centre">
      <Heading>You have finished</Heading>
      <p>Thank you for taking part. Every game is saved, and you can close this page.</p>
      <table>
        <thead>
          <tr>
            <th>Session</th>
            <th>Game</th>
            <th>Kind</th>
            <th class="number">Total</th>
          </tr>
        </thead>
        <tbody>
          {history.map((game) => (
            <tr key={`${game.session}.${game.trial}`}>
              <td>{game.session}</td>
              <td>{game.trial}</td>
              <td>{capitalise(game.kind)}</td>
              <td class="number">{figure(game.total)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
