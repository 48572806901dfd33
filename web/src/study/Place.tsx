import { fill, say } from "../words/say";
import type { Person } from "./person";

/** Says how far someone has come, and who they are, with any others in their game. */
export function Place({ person, people }: { person: Person; people: Person[] }) {
  const { status, scores, sitting } = person;
  const here = people.filter((p) => p === person || (sitting && p.sitting?.seat.attempt === sitting.seat.attempt));
  // By the end of a game and its scores, the status has moved on to the next.
  const behind = scores || (sitting && !status?.seat);
  const { step, break: rest, form } = (!behind && status) || {};
  const session = (step ?? rest ?? form)?.session;
  const sessions = (step ?? rest)?.sessions;
  return (
    <span class="place">
      {session === 0 && <span>{say("place.intake")}</span>}
      {Boolean(session) && <span>{fill(sessions ? "place.session_of" : "place.session", { session, sessions })}</span>}
      {step && step.id > 0 && <span>{fill("place.game_of", { game: step.trial, games: step.trials })}</span>}
      {here.map((p) => (
        <span key={p.token}>
          <bdi>{p.status?.participant}</bdi>
        </span>
      ))}
    </span>
  );
}
