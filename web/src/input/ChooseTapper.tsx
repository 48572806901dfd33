import { useEffect, useRef, useState } from "preact/hooks";
import { useInterval, useLatest } from "../ui/hooks";
import { gamepad } from "./gamepad";
import { sourceName } from "./labels";
import { listenToButtons } from "./listen";

/** Waits for any key or button that no other control has. A foot pedal appears as one of those. */
export function ChooseTapper({ taken, onChosen }: { taken: string[]; onChosen(source: string): void }) {
  const surface = useRef<HTMLDivElement>(null);
  const [refused, setRefused] = useState<string>();
  const offer = useLatest((source: string) => (taken.includes(source) ? setRefused(source) : onChosen(source)));

  useEffect(() => {
    // Tab and Enter stay free, so that the page can still be worked by keyboard.
    const wanted = (source: string) => !["Tab", "Enter", "ShiftLeft", "ShiftRight", ""].includes(source);
    return listenToButtons(wanted, (source, down) => down && offer.current(source), {
      surface: surface.current ?? document,
    });
  }, [offer]);
  useInterval(() => {
    const index = gamepad()?.buttons.findIndex((button) => button.pressed) ?? -1;
    if (index >= 0) offer.current(`Button${index}`);
  }, 20);

  return (
    <div class="task" ref={surface}>
      <p>
        <strong>Press your pedal now</strong>, or any key or button that you will tap with. If it acts as a mouse, point
        here first.
      </p>
      {refused && <p role="alert">{sourceName(refused)} works another control. Choose something else.</p>}
    </div>
  );
}
