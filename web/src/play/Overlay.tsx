import type { ComponentChildren } from "preact";
import type { TrialClient } from "../net/trial";
import { Countdown } from "../ui/Countdown";
import { Wait } from "../ui/parts";
import { figure } from "../words/format";
import { fill, say } from "../words/say";
import { Deadline } from "./Deadline";

/** Says, over the field, why nothing is moving. `count` is the seconds until it will, if that is known. */
export function Overlay({ client, count }: { client: TrialClient; count?: number }) {
  const { welcome, review, end, lost, seated, paused, muster, start } = client.state;
  let content: ComponentChildren;
  if (end) {
    content = <p class="big">{say(end.status === "completed" ? "trial.over" : "trial.stopped")}</p>;
  } else if (!seated) {
    content = <Wait>{say(lost ? "trial.lost" : "trial.clock")}</Wait>;
  } else if (review) {
    const left = <Countdown left={() => review.until - client.now()} />;
    content = (
      <div>
        <p class="big">{say("trial.over")}</p>
        {!welcome?.coaching?.controls && <Wait>{fill("coached.awaiting", { left })}</Wait>}
      </div>
    );
  } else if (count === undefined) {
    const whom = muster?.held ? "staff" : muster?.absent ? "absent" : muster?.unready ? "unready" : "start";
    content = (
      <div>
        {paused && <p class="big">{say("trial.paused")}</p>}
        <Wait>{say(`trial.awaiting.${whom}`)}</Wait>
        {whom !== "start" && whom !== "staff" && <Deadline client={client} />}
      </div>
    );
  } else if (count > 0) {
    content = (
      <div>
        {start?.resume && <p>{say("trial.resuming")}</p>}
        <p class="big count" role="timer">
          {figure(count)}
        </p>
      </div>
    );
  }
  return content ? <div class="overlay">{content}</div> : null;
}
