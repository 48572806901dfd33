import { useCallback, useEffect, useState } from "preact/hooks";
import { gamepad } from "../input/gamepad";
import { useInterval } from "../ui/hooks";
import type { Hindered } from "../wire.gen";

/** Follows what keeps the player from playing. The result is the same array until that changes. */
export function useHindrances(pad?: number): Hindered["by"] {
  const [by, setBy] = useState<Hindered["by"]>([]);
  const check = useCallback(() => {
    const now: Hindered["by"] = [];
    if (document.hidden) now.push("hidden");
    if (!document.hasFocus()) now.push("unfocused");
    if (pad !== undefined && !gamepad(pad)) now.push("unplugged");
    setBy((before) => (before.join() === now.join() ? before : now));
  }, [pad]);
  useInterval(check, 100);
  // A hidden page's timers are slowed, but it is still told of this.
  useEffect(() => {
    document.addEventListener("visibilitychange", check);
    return () => document.removeEventListener("visibilitychange", check);
  }, [check]);
  return by;
}
