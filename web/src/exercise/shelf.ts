import type { Shelf } from "../replay/shelf";
import { call, path } from "../staff/api";
import { href } from "../staff/route";

/** An exercise's runs. */
export const shelfOfExercise = (id: string): Shelf => ({
  ask: (route, method, content) => call(`${path("exercises", id, "recordings")}${route}`, method, content),
  address: (route) => `api/staff/${path("exercises", id, "recordings")}${route}`,
  href: (runs) => (runs.length > 0 ? href("exercises", id, "replay", ...runs) : href("exercises", id)),
  debrief: (run) => href("exercises", id, "debrief", run),
});
