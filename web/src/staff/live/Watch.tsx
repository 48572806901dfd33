import { Spectacle, useSpectator } from "../../stand/Spectacle";
import type { Seat } from "../../wire.gen";
import { call, path } from "../api";
import { Modal } from "../Modal";

interface Props {
  study: string;
  attempt: string;
  title: string;
  onClose(): void;
}

/** A running game. It is silent, since the console never allows sound. */
export function Watch({ study, attempt, title, onClose }: Props) {
  return (
    <Modal title={title} look="broad" onClose={onClose}>
      {() => <Game route={path("studies", study, "watch", attempt)} />}
    </Modal>
  );
}

function Game({ route }: { route: string }) {
  const spectator = useSpectator(() => call<Seat>(route, "POST"));
  return (
    <>
      <Spectacle spectator={spectator} />
      {!spectator.seen.problem && (
        <p role="status">
          {spectator.caption ?? "Playing. They are not told that you are watching, but it is logged."}
        </p>
      )}
    </>
  );
}
