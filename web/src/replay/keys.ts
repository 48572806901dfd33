import { useEffect } from "preact/hooks";
import { useLatest } from "../ui/hooks";

const takesSigns = "dialog, textarea, .state, input:not([type=range], [type=checkbox])";
const takesKeys = `${takesSigns}, select`; // a list keeps the focus after a choice, and has no use for signs
const takesSpace = `${takesKeys}, button, summary, [type=checkbox]`;

/** Acts on keys, by their `KeyboardEvent.key`, wherever the focus has no use of its own for them. */
export function useKeys(actions: Record<string, (shifted: boolean) => void>): void {
  const latest = useLatest(actions);
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const taken = event.key === " " ? takesSpace : /^\W$/.test(event.key) ? takesSigns : takesKeys;
      const action = latest.current[event.key];
      const elsewhere = event.target instanceof Element && event.target.closest(taken);
      if (!action || elsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action(event.shiftKey);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [latest]);
}
