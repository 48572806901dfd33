// Where the console is. That is kept in the hash, so that Reload and Back work.

import { useLayoutEffect } from "preact/hooks";
import { useRedraw } from "../ui/hooks";
import { path } from "./api";

/** A bare hash would lead to the page's base, which is the root. */
export const href = (...parts: string[]) => `${location.pathname}#/${path(...parts)}`;

export const go = (...parts: string[]) => location.assign(href(...parts));

export function useRoute(): string[] {
  const redraw = useRedraw();
  useLayoutEffect(() => {
    addEventListener("hashchange", redraw);
    return () => removeEventListener("hashchange", redraw);
  }, [redraw]);
  try {
    return location.hash.replace(/\?.*/, "").split("/").slice(1).filter(Boolean).map(decodeURIComponent);
  } catch {
    return []; // a mangled address
  }
}
