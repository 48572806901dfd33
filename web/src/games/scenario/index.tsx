import { useEffect, useState } from "preact/hooks";
import { isAudible } from "../../play/sound";
import { Notice } from "../../ui/parts";
import { withStyles } from "../../ui/styles";
import { allowance } from "../../words/format";
import { Fetched } from "../Fetched";
import type { GameView, StageProps } from "../view";
import { hasWebGL } from "../webgl";
import type { Scene, View } from "./types";
import { say } from "./words";

let fetched: Promise<typeof import("./Stage")> | undefined;

/** The stage is fetched only by a page that needs it, and three.js only if it is not played on the plan. */
function fetchStage({ plan }: Scene) {
  if (!plan) import("./world/World").catch(() => {}); // the stage asks again, and reports a failure
  fetched ??= withStyles(import("./Stage"), "assets/scenario.css");
  return fetched;
}

function Stage(props: StageProps) {
  return (
    <Fetched
      fetch={() => fetchStage(props.scene as Scene)}
      waiting={say("scenario.loading")}
      onFailure={props.onFailure}
    >
      {(chunk) => <chunk.Stage {...props} isAudible={isAudible} />}
    </Fetched>
  );
}

function Briefing({ scene: anyScene, view: anyView }: { scene: unknown; view: unknown }) {
  const [scene, view] = [anyScene as Scene, anyView as View];
  const [able] = useState(() => scene.plan || hasWebGL());
  useEffect(() => void fetchStage(scene).catch(() => {}), [scene]); // so that it is here before the countdown ends
  const time = allowance(scene.duration);
  const parts = view.desk ? [] : scene.cast.filter(({ id }) => view.mine.some((self) => self.id === id));
  return (
    <>
      {!able && <Notice>{say("scenario.no_webgl")}</Notice>}
      <p class="lead">
        <strong>{scene.title}.</strong> {scene.about}
      </p>
      {parts.map(({ id, label }) => (
        <p key={id}>
          <strong>{label}.</strong> {view.mine.find((self) => self.id === id)?.brief}
        </p>
      ))}
      {view.desk && <p>{say("scenario.briefing.trainer")}</p>}
      <p>{say("scenario.briefing.time", { time })}</p>
      {parts.some((part) => !part.remote) && <p>{say(scene.plan ? "scenario.help.plan" : "scenario.help.walk")}</p>}
    </>
  );
}

const keys = [..."WASDTBLNGERFM"].map((letter) => `Key${letter}`);

export const scenario: GameView = { hasBriefing: () => true, Briefing, Stage, debriefed: true, keys };
