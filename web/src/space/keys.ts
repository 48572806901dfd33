import { useLayoutEffect } from "preact/hooks";
import { useLatest } from "../ui/hooks";
import type { Stick } from "./rig";
import type { Action } from "./studio";

const takesKeys = "textarea, select, input:not([type=range], [type=checkbox])";

const sticks: Record<string, [keyof Stick, number] | undefined> = {
  i: ["ahead", 1],
  m: ["ahead", -1],
  j: ["right", -1],
  k: ["right", 1],
  ArrowLeft: ["right", -1],
  ArrowRight: ["right", 1],
  ArrowUp: ["up", 1],
  ArrowDown: ["up", -1],
};

/** The pictures on the page. The first takes the keys, and one comes first when it is pointed at or focused. */
let pictures: HTMLElement[] = [];

/** Gives a picture its keys, wherever the focus has no use of its own for them. */
export function useKeys(root: HTMLElement, actions: Action[], stick: Stick, run: (action: Action) => void): void {
  const latest = useLatest({ actions, run });
  // A later effect would wait for the first picture, which is slow, and miss keys that the bar already offers.
  useLayoutEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    const claim = () => {
      pictures = [root, ...pictures.filter((other) => other !== root)];
    };
    pictures.push(root);
    for (const type of ["pointerenter", "focusin"]) root.addEventListener(type, claim, { signal });

    const onPress = (event: KeyboardEvent) => {
      const { key, target, ctrlKey, metaKey, altKey } = event;
      const within = (selector: string) => (target instanceof Element ? target.closest(selector) : null);
      const shortcut = (ctrlKey || metaKey || altKey) && !/^[[\]]$/.test(key); // which some keyboards type with Alt
      // After a choice from the picture's own list, its letters and digits still work.
      const field = within(takesKeys);
      const ownList = field instanceof HTMLSelectElement && root.contains(field) && /^\S$/.test(key);
      if (pictures[0] !== root || shortcut || (field && !ownList) || within("dialog")?.contains(root) === false) return;
      const { actions, run } = latest.current;
      const [axis, way = 0] = sticks[key] ?? [];
      const action = actions.find((a) => a.key === key);
      const spare = actions.find((a) => a.spare === key && !(key === " " && within("button, summary, input")));
      // By the time that this runs, the rest of the page has had its chance.
      const unlessTaken = (work: () => void) => setTimeout(() => event.defaultPrevented || work());
      if (action) {
        event.preventDefault();
        if (!event.repeat || /^[[\]]$/.test(key)) run(action);
      } else if (spare) {
        unlessTaken(() => run(spare));
      } else if (axis && /Left|Right/.test(key)) {
        unlessTaken(() => Object.assign(stick, { [axis]: way }));
      } else if (axis && !within("input, [data-scrolls]")) {
        event.preventDefault();
        stick[axis] = way;
      }
    };
    const onRelease = ({ key }: KeyboardEvent) => {
      const [axis] = sticks[key] ?? sticks[key.toLowerCase()] ?? [];
      if (axis) setTimeout(() => Object.assign(stick, { [axis]: 0 })); // after any press that is waiting
    };
    addEventListener("keydown", onPress, { signal });
    addEventListener("keyup", onRelease, { signal });
    addEventListener("blur", () => Object.assign(stick, { ahead: 0, right: 0, up: 0 }), { signal });
    return () => {
      stop.abort();
      pictures = pictures.filter((other) => other !== root);
    };
  }, [root, stick, latest]);
}
