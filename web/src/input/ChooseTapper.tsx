import { useEffect, useRef, useState } from "preact/hooks";
import { useInterval, useLatest } from "../ui/hooks";
import { fill, say } from "../words/say";
import { gamepad } from "./gamepad";
import { sourceName } from "./labels";
import { listenToButtons } from "./listen";

interface Props {
  pad?: number;
  taken: string[];
  onChosen(source: string): void;
}

/** Waits for any key or button that no other control has. A foot pedal appears as one of those. */
export function ChooseTapper({ pad, taken, onChosen }: Props) {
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
    const index = gamepad(pad)?.buttons.findIndex((button) => button.pressed) ?? -1;
    if (index >= 0) offer.current(`Button${index}`);
  }, 20);

  return (
    <div class="task" ref={surface}>
      <p>{say("tapper.choose")}</p>
      {refused && <p role="alert">{fill("tapper.taken", { key: sourceName(refused) })}</p>}
    </div>
  );
}
