import type { ComponentChildren } from "preact";
import type { TrialClient } from "../net/trial";
import { Countdown } from "../ui/Countdown";
import { Wait } from "../ui/parts";
import { figure } from "../words/format";
import { fill, say } from "../words/say";
import { Deadline } from "./Deadline";

interface Props {
  client: TrialClient;
  /** The seconds until play, if that is known. */
  count?: number;
  /** What the page knows of why the game stopped early, and what to do. */
  whyStopped?: string;
}

/** Says, over the field, why nothing is moving. */
export function Overlay({ client, count, whyStopped }: Props) {
  const { welcome, review, end, lost, seated, paused, muster, start } = client.state;
  let content: ComponentChildren;
  if (end?.status === "completed") {
    content = <p class="big">{say("trial.over")}</p>;
  } else if (end) {
    content = (
      <div>
        <p class="big">{say("trial.stopped")}</p>
        {whyStopped && <p role="alert">{whyStopped}</p>}
      </div>
    );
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
        {(paused || muster?.held) && <p class="big">{say("trial.paused")}</p>}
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
  return content ? (
    <div class="overlay" data-held={muster?.held}>
      {content}
    </div>
  ) : null;
}
