import { useState } from "preact/hooks";
import type { TrialClient } from "../net/trial";
import { useInterval } from "../ui/hooks";

/** Says how long a wait can last, and what happens then. */
export function Deadline({ client, until, what }: { client: TrialClient; until?: number; what: string }) {
  const [, redraw] = useState(0);
  useInterval(() => redraw(performance.now()), 500);
  if (until === undefined) return <p class="quiet deadline" />;
  const seconds = Math.max(Math.ceil((until - client.now()) / 1000), 0);
  return (
    <p class="quiet deadline" aria-live="off">
      Unless everyone is ready within {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}, this game{" "}
      {what} and you can start it again.
    </p>
  );
}
