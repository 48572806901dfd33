import { fill, say } from "../words/say";
import type { Person } from "./person";

/** Says who someone is, and how far they have come. */
export function Place({ person: { status, scores, sitting } }: { person: Person }) {
  // By the end of a game and its scores, the status has moved on to the next.
  const behind = scores || (sitting && !status?.seat);
  const { session, sessions } = (!behind && (status?.step ?? status?.break)) || {};
  const step = !behind && status?.step;
  return (
    <span class="place">
      {session === 0 && <span>{say("place.intake")}</span>}
      {Boolean(session) && <span>{fill(sessions ? "place.session_of" : "place.session", { session, sessions })}</span>}
      {step && step.id > 0 && <span>{fill("place.game_of", { game: step.trial, games: step.trials })}</span>}
      <span>
        <bdi>{status?.participant}</bdi>
      </span>
    </span>
  );
}
