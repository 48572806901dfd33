import { useState } from "preact/hooks";
import type { TrialClient } from "../net/trial";
import { useInterval } from "../ui/hooks";

/** Says how long a wait can last, and what happens then. `until` is on the worker's clock. */
export function Deadline({ client, until }: { client: TrialClient; until?: number }) {
  const [, redraw] = useState(0);
  useInterval(() => redraw(performance.now()), 500);
  if (until === undefined) return <p class="quiet deadline" />;
  const seconds = Math.max(Math.ceil((until - client.now()) / 1000), 0);
  const left = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return (
    <p class="quiet deadline" aria-live="off">
      After {left} more of waiting, this game is called off and you can start it again.
    </p>
  );
}
