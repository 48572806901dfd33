// The chunk that holds all of this game's drawing.

import { useEffect, useState } from "preact/hooks";
import { Wait } from "../../ui/parts";
import type { StageProps } from "../view";
import { type Art, fetchArt } from "./land";
import type { Props } from "./layers";
import { Playing } from "./Playing";
import type { Scene } from "./types";
import { Watching } from "./Watching";
import { say } from "./words";
import "./style.css";

export function Viewer(props: StageProps & Pick<Props, "play">) {
  // A lost connection brings the same scene again, which is no reason to build it afresh.
  const [scene] = useState(props.scene as Scene);
  const [art, setArt] = useState<Art>();
  useEffect(() => void fetchArt(scene.map).then(setArt), [scene]);
  if (!art) return <Wait>{say("ctf.loading")}</Wait>;
  const { hands } = props;
  return hands ? (
    <Playing {...props} scene={scene} art={art} hands={hands} />
  ) : (
    <Watching {...props} scene={scene} art={art} />
  );
}
