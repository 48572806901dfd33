import { useEffect, useState } from "preact/hooks";
import { play } from "../../play/sound";
import { Notice } from "../../ui/parts";
import { withStyles } from "../../ui/styles";
import { allowance } from "../../words/format";
import { Fetched } from "../Fetched";
import type { GameView, StageProps } from "../view";
import { hasWebGL } from "../webgl";
import type { Scene, View } from "./types";
import { rankName, say, sayAny, sideName } from "./words";

let fetched: Promise<typeof import("./Viewer")> | undefined;

/** The drawing, with three.js, is fetched only by a page that needs it. */
function fetchViewer() {
  fetched ??= withStyles(import("./Viewer"), "assets/ctf.css");
  return fetched;
}

function Stage(props: StageProps) {
  return (
    <Fetched fetch={fetchViewer} waiting={say("ctf.loading")} onFailure={props.onFailure}>
      {(chunk) => <chunk.Viewer {...props} play={play} />}
    </Fetched>
  );
}

function Briefing({ scene: anyScene, view }: { scene: unknown; view: unknown }) {
  const [scene, [self]] = [anyScene as Scene, (view as View).troops];
  const [able] = useState(hasWebGL);
  useEffect(() => void fetchViewer().catch(() => {}), []); // so that it is here before the countdown ends
  if (!self) return null;
  const time = allowance(scene.duration);
  const makes = sayAny(`ctf.briefing.makes.${scene.ranks.find(({ name }) => name === self.rank)?.packs}`);
  return (
    <>
      {!able && <Notice>{say("ctf.no_webgl")}</Notice>}
      <p class="lead">{say(self.team === "allied" ? "ctf.briefing.allied" : "ctf.briefing.axis", { time })}</p>
      <p>
        {say("ctf.briefing.you", { name: self.name, side: sideName(self.team), rank: rankName(self.rank) })} {makes}
      </p>
      <p>{say("ctf.briefing.sight")}</p>
      <p>{say("ctf.mouse")}</p>
    </>
  );
}

export const ctf: GameView = {
  hasBriefing: (scene, view) => (view as View).troops.length < Math.max((scene as Scene).troops.length, 2),
  Briefing,
  Stage,
  showsReports: true,
};
