import type { Lobby } from "../net/lobby";
import { Confirm } from "../ui/Dialog";
import { say } from "../words/say";

export function Leave({ lobby }: { lobby: Lobby }) {
  return (
    <Confirm
      action={say("leave.action")}
      title={say("leave.title")}
      yes={say("leave.yes")}
      no={say("leave.no")}
      disabled={!lobby.free}
      onConfirm={() => lobby.send({ leave: {} })}
    >
      <p>{say("leave.text")}</p>
    </Confirm>
  );
}
