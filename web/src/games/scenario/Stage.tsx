import { useState } from "preact/hooks";
import type { StageProps } from "../view";
import { Plan } from "./Plan";
import { Preview } from "./Preview";
import { type Scene, type View, viewOf } from "./types";
import { useFrames } from "./useWorld";

export function Stage({ scene, moment, onFailure }: StageProps) {
  const [view, setView] = useState<View>();
  useFrames(
    (now) => setView(viewOf(moment(now).from)),
    (error) => onFailure?.(error),
  );
  const Picture = (scene as Scene).plan ? Plan : Preview;
  return view ? <Picture ground={view.ground} things={{ ...view.objects, ...view.people }} /> : null;
}
