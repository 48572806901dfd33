import { useMemo, useState } from "preact/hooks";
import { Notice } from "../../ui/parts";
import { arrows } from "./Plan";
import { overlooking } from "./picture";
import type { Ground, Thing, Zone } from "./types";
import { useDrag, useFrames, useWorld } from "./useWorld";
import { say } from "./words";

interface PreviewProps {
  /** The land is built again whenever this is another object. */
  ground: Ground;
  things: Record<string, Thing>;
  zones?: Zone[];
  /** It is outlined, and the camera circles it. */
  selected?: string;
  onPick?(id: string | undefined): void;
}

/** A layout in three dimensions, turned by dragging or the arrow keys. It fills its parent, which must be positioned. */
export function Preview({ ground, things, zones, selected, onPick }: PreviewProps) {
  const { canvas, world, failure, problem } = useWorld();
  const [broken, setBroken] = useState<string>();
  const orbit = useMemo(() => overlooking(Object.values(things), ground.size), [ground.layout]);
  const chosen = things[selected ?? ""];
  if (chosen) orbit.at = chosen;
  useFrames(
    () => world?.show(ground, things, { chosen, zones }, orbit.eye, 1),
    (error) => setBroken(String(error)),
  );
  const drag = useDrag(
    (right, down) => orbit.swing(right / 3, -down / 3),
    (event) => onPick?.(world?.pick(event.offsetX, event.offsetY).id),
  );
  const onKeyDown = (event: KeyboardEvent) => {
    const [right, down] = arrows[event.key] ?? [0, 0];
    if (right || down) orbit.swing(10 * right, 5 * down);
    else if (/^[-+=]$/.test(event.key) && !event.ctrlKey && !event.metaKey) orbit.zoom(event.key === "-" ? 1.25 : 0.8);
    else return;
    event.preventDefault();
  };
  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    orbit.zoom(event.deltaY > 0 ? 1.12 : 1 / 1.12);
  };
  const trouble = failure ?? broken ?? problem;
  return (
    <div class="scenario-world">
      <canvas
        ref={canvas}
        tabIndex={0}
        aria-label={say("scenario.world.title", { layout: ground.label })}
        {...drag}
        {...{ onKeyDown, onWheel }}
      />
      {trouble && <Notice>{trouble}</Notice>}
    </div>
  );
}
