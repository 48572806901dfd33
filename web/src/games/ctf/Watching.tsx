import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { usePicture } from "../../space/picture";
import type { Action } from "../../space/studio";
import { Tools } from "../../space/Tools";
import { useInterval } from "../../ui/hooks";
import { Notice } from "../../ui/parts";
import { Broken } from "../carried";
import { Inspector } from "./Inspector";
import { Layers, type Props, useKnowledge } from "./layers";
import { Plan } from "./Plan";
import { Badge, Scoreboard } from "./Scoreboard";
import { Spectacle } from "./spectacle";
import type { Point, Scene } from "./types";
import { rankName, say, sideName } from "./words";
import { World } from "./world";

/** The match for someone who does not play in it. */
export function Watching(props: Props) {
  const { scene, art, tools, onPick } = props;
  const picked = scene.troops.find(({ id }) => id === props.picked)?.id;
  const { known, learn, overlay } = useKnowledge(props);
  const [chosen, choose] = useState(picked);
  useLayoutEffect(() => choose(picked), [picked]);
  useLayoutEffect(() => onPick?.(chosen), [chosen]);
  const { ref, picture, failure } = usePicture(
    (viewport) =>
      new Spectacle(new World(viewport, overlay.current as HTMLCanvasElement, scene, art), scene, learn, choose),
  );
  useLayoutEffect(() => picture?.emphasise({ chosen }), [picture, chosen]);

  // One troop's view is there to explain that troop, if there is room to.
  useLayoutEffect(() => {
    if (!chosen && !known.whole && picture && picture.viewport.size.x > 850) choose(known.view.troops[0]?.id);
  }, [picture]);

  const step = (by: number) => () => {
    const ids = known.figures.map(({ id }) => id);
    return void choose(ids.at(chosen ? (ids.indexOf(chosen) + by) % ids.length : Math.min(by, 0)));
  };
  const toggle = (what: "allCones" | "names") => () => void picture?.emphasise({ [what]: !picture.emphasis[what] });
  const actions: Action[] = [
    { key: "n", label: "Pick the next troop", run: step(1) },
    { key: "N", label: "Pick the one before", run: step(-1) },
    ...(chosen ? [{ key: "Escape", label: "Pick none", run: () => void choose(undefined) }] : []),
    { key: "v", label: "Every troop's sight", run: toggle("allCones") },
    { key: "x", label: "Names", run: toggle("names") },
  ];
  const nearest = ({ x, z }: Point) => choose(known.figures.find((f) => Math.hypot(f.x - x, f.z - z) < 5)?.id);
  const picker = <Picker scene={scene} chosen={chosen} onChoose={choose} />;
  return (
    <div class="space ctf" data-tick={known.moment.from.tick} data-camera={picture?.cameras.kind.name}>
      {failure ? (
        <div class="flat">
          <Ticker tick={learn} />
          <Plan scene={scene} known={known} chosen={chosen} onPoint={nearest} />
          {failure.noWebGL ? <Notice>{say("ctf.no_webgl")}</Notice> : <Broken problem={String(failure.error)} />}
          {tools && picker}
        </div>
      ) : (
        <Layers canvas={ref} overlay={overlay} />
      )}
      <Scoreboard scene={scene} known={known} />
      {tools && chosen && <Inspector scene={scene} known={known} id={chosen} onClose={() => choose(undefined)} />}
      {tools && picture && !failure && (
        <Tools subject={picture} actions={actions} legend={<Legend />}>
          {picker}
        </Tools>
      )}
    </div>
  );
}

/** Keeps the plan moving, where there is no picture to. */
function Ticker({ tick }: { tick(now: number): unknown }) {
  useInterval(() => tick(performance.now()), 40);
  return null;
}

function Picker({ scene, chosen, onChoose }: { scene: Scene; chosen?: string; onChoose(id?: string): void }) {
  const options = useMemo(
    () =>
      scene.troops.map(({ id, name, rank }) => (
        <option key={id} value={id}>
          {name} ({rankName(rank)})
        </option>
      )),
    [scene],
  );
  // It is drawn afresh only when the choice changes, since setting its value would disturb a list that is open.
  return useMemo(
    () => (
      <select aria-label="Troop" value={chosen ?? ""} onChange={(e) => onChoose(e.currentTarget.value || undefined)}>
        <option value="">Pick a troop</option>
        {options}
      </select>
    ),
    [options, chosen, onChoose],
  );
}

function Legend() {
  return (
    <p class="meanings">
      {["allied", "axis"].map((team) => (
        <span key={team}>
          <Badge team={team} /> {sideName(team)}
        </span>
      ))}
      {["soldier", "medic", "fieldop"].map((like) => (
        <span key={like}>
          <Badge team="allied" like={like} /> {rankName(like)}
        </span>
      ))}
      <span>White boxes heal, and dark ones hold ammo.</span>
    </p>
  );
}
