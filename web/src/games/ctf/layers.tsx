// What a spectator's stage and a player's have in common.

import type { RefObject } from "preact";
import { useCallback, useRef, useState } from "preact/hooks";
import type { Sound } from "../../play/sound";
import { useLatest } from "../../ui/hooks";
import type { StageProps } from "../view";
import { know } from "./knowledge";
import type { Art } from "./land";
import { soundsOf } from "./sounds";
import type { Scene } from "./types";
import { say } from "./words";

export interface Props extends StageProps {
  scene: Scene;
  art: Art;
  /** The page's own, since only the chunk that was allowed sound can make any. */
  play(sound: Sound): void;
}

/** `learn` moves on to the present, for each frame of the display. `known` follows it once a tick, for the page. */
export function useKnowledge(props: Props) {
  const latest = useLatest(props);
  const overlay = useRef<HTMLCanvasElement>(null);
  const [known, setKnown] = useState(() => know(props.scene, props.moment(performance.now())));
  const shown = useLatest(known.moment.from);
  const learn = useCallback(
    (now: number) => {
      const fresh = know(latest.current.scene, latest.current.moment(now));
      for (const sound of soundsOf(fresh)) latest.current.play(sound);
      if (fresh.moment.from !== shown.current) setKnown(fresh);
      return fresh;
    },
    [latest, shown],
  );
  return { known, learn, overlay };
}

type Canvas = RefObject<HTMLCanvasElement | null>;

export function Layers({ canvas, overlay }: { canvas: Canvas; overlay: Canvas }) {
  return (
    <>
      <canvas ref={canvas} role="img" aria-label={say("ctf.field")} />
      <canvas ref={overlay} />
    </>
  );
}
