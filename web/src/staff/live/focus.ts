import { useLayoutEffect, useRef } from "preact/hooks";

/**
 * A browser drops the focus from an element that is moved or removed, as a poll may do at any time.
 * This gives it back, or else to the element that takes the ref.
 */
export function useFocusKept<T extends HTMLElement>() {
  const region = useRef<T>(null);
  const before = document.activeElement;
  const within = before instanceof HTMLElement && region.current?.contains(before);
  useLayoutEffect(() => {
    if (!within || document.activeElement !== document.body) return;
    (before.isConnected ? before : region.current)?.focus({ preventScroll: true });
  });
  return region;
}
