import type { Shelf } from "../replay/shelf";
import { call, path } from "./api";
import { href } from "./route";

/** A study's recordings. */
export const shelfOf = (study: string): Shelf => ({
  ask: (route, method, content) => call(`${path("studies", study, "recordings")}${route}`, method, content),
  address: (route) => `api/staff/${path("studies", study, "recordings")}${route}`,
  href: (ids) => (ids.length > 0 ? href("replay", study, ...ids) : href("studies", study, "replay")),
  debrief: (id) => href("debrief", study, id),
});
