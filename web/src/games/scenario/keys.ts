import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useLatest } from "../../ui/hooks";

const takesKeys = "input:not([type=checkbox]), textarea, .sidebar select, dialog";

/** What keys do, by `KeyboardEvent.key` in lower case, or else by `code`. One that is "held" is only noted. */
export type Keys = Record<string, ((event?: KeyboardEvent) => void) | "held" | undefined>;

/** The key that each button of a standard gamepad stands for. */
const padKeys = ["e", "n", "r", "f", "m", "1"];

/**
 * Gives the stage its keys: anywhere on a player's page, and elsewhere only while it has the focus.
 * The result has those that are down, and must be polled for the gamepad.
 */
export function useKeys(root: RefObject<HTMLElement | null>, everywhere: boolean, keys: Keys) {
  const latest = useLatest(keys);
  const { down, pressed } = useRef({ down: new Set<string>(), pressed: new Set<number>() }).current;
  useEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    const onPress = (event: KeyboardEvent) => {
      const within = (selector: string) => event.target instanceof Element && event.target.closest(selector);
      const work = latest.current[event.key.toLowerCase()] ?? latest.current[event.code];
      const scrolling = event.key.startsWith("Arrow") && within(".sidebar, [role=log], select");
      if (!work || event.ctrlKey || event.metaKey || event.altKey || scrolling || within(takesKeys)) return;
      event.preventDefault();
      event.stopPropagation();
      if (work === "held") down.add(event.code);
      else if (!event.repeat || /^(Arrow|Key[WASD]|Minus|Equal)/.test(event.code)) work(event);
    };
    (everywhere ? document.body : root.current)?.addEventListener("keydown", onPress, { signal });
    addEventListener("keyup", ({ code }) => down.delete(code), { signal });
    addEventListener("blur", () => down.clear(), { signal });
    return () => stop.abort();
  }, [root, everywhere, latest, down]);

  return {
    axis: (less: string, more: string) => Number(down.has(more)) - Number(down.has(less)),

    /** Acts on the pad's buttons, and gives its sticks: right and down on the left one, then on the right. */
    pollPad(): number[] {
      const pad = navigator.getGamepads?.().find((found) => found?.mapping === "standard");
      for (const [i, key] of padKeys.entries()) {
        const work = latest.current[key];
        if (!pad?.buttons[i]?.pressed) pressed.delete(i);
        else if (!pressed.has(i) && pressed.add(i) && typeof work === "function") work();
      }
      return pad?.axes.map((lean) => (Math.abs(lean) > 0.2 ? Math.round(20 * lean) / 20 : 0)) ?? [];
    },
  };
}
