import type { Lobby } from "../net/lobby";
import { Heading, Primary, Wait } from "../ui/parts";
import type { Status, Waiting } from "../wire.gen";
import { fill, say } from "../words/say";
import { deadline } from "./Notices";

interface Props {
  lobby: Lobby;
  waiting: Waiting;
  /** They have no team yet. */
  queueing: boolean;
}

/** Says what a wait is for, until when it lasts, and what happens then. */
export function WaitingRoom({ lobby, waiting, queueing }: Props) {
  const { vacant, offline, busy, until, then = "pause" } = waiting;
  if (vacant + offline + busy === 0) {
    return (
      <div class="centre">
        <Heading>{say("wait.starting.title")}</Heading>
        <Wait>{say("wait.starting.text")}</Wait>
      </div>
    );
  }
  const kind = queueing ? "queue" : "wait";
  return (
    <div class="centre">
      <Heading key={kind}>{say(`${kind}.title`)}</Heading>
      {vacant > 0 && <Wait>{fill(`${kind}.vacant`, { count: vacant })}</Wait>}
      {offline > 0 && <Wait>{fill(offline > 1 ? "wait.offline_several" : "wait.offline", { count: offline })}</Wait>}
      {busy > 0 && <Wait>{fill(busy > 1 ? "wait.busy_several" : "wait.busy", { count: busy })}</Wait>}
      <div class="card terms">
        <p>{until ? fill("wait.until", deadline(lobby, until)) : say("wait.endless")}</p>
        {until && <p>{say(`wait.then.${then}`)}</p>}
      </div>
      <p class="quiet">{say(`${kind}.help`)}</p>
      <button type="button" onClick={() => lobby.send({ cancel: {} })} aria-disabled={!lobby.free}>
        {say(`${kind}.cancel`)}
      </button>
    </div>
  );
}

/** For a team that is ready, when the server is not. */
export function Troubled({ lobby, trouble }: { lobby: Lobby; trouble: NonNullable<Status["trouble"]> }) {
  const busy = trouble === "busy";
  return (
    <div class="centre">
      <Heading key={trouble}>{say(busy ? "no_room.title" : "wait.starting.title")}</Heading>
      <Wait>{say(`trouble.${trouble}`)}</Wait>
      {busy && <p class="quiet">{say("no_room.help")}</p>}
      {busy && (
        <button type="button" onClick={() => lobby.send({ cancel: {} })} aria-disabled={!lobby.free}>
          {say("wait.cancel")}
        </button>
      )}
    </div>
  );
}

/** For someone who needs a team, and is not waiting for one. */
export function OutOfQueue({ lobby }: { lobby: Lobby }) {
  return (
    <div class="centre">
      <Heading>{say("queue.out.title")}</Heading>
      <p>{say("queue.out.text")}</p>
      <Primary onPress={() => lobby.send({ commit: { step: 0 } })} disabled={!lobby.free}>
        {say("queue.out.submit")}
      </Primary>
    </div>
  );
}
