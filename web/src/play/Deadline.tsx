import type { TrialClient } from "../net/trial";
import { Countdown } from "../ui/Countdown";
import { fill, say } from "../words/say";

/** Says how long the wait for a partner can last, and what happens then. */
export function Deadline({ client }: { client: TrialClient }) {
  const { until, then = "redo" } = client.state.muster ?? {};
  if (!until) return null;
  return (
    <p class="quiet">
      {fill("trial.left", { left: <Countdown left={() => until - client.now()} /> })}{" "}
      {say(`trial.then.${then === "pause" ? "redo" : then}`)}
    </p>
  );
}
