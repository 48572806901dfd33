import type { Frame } from "../wire.gen";

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Applies a JSON Merge Patch. The target stays as it was, and shares with the result whatever has not changed. */
function merged(target: unknown, patch: unknown): unknown {
  if (!isObject(patch)) return patch;
  const changes = Object.entries(patch);
  if (changes.length === 0 && isObject(target)) return target;
  const members = new Map(isObject(target) ? Object.entries(target) : []);
  for (const [key, value] of changes) {
    if (value === null) members.delete(key);
    else members.set(key, merged(members.get(key), value));
  }
  return Object.fromEntries(members);
}

/** Gives its view to a frame that came as a change from the one before. */
export function completeView(frame: Frame, before?: Frame): void {
  if (frame.change === undefined) return;
  [frame.view, frame.change] = [merged(before?.view, frame.change), undefined];
}
