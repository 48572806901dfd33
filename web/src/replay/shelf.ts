/** What an address says besides its recordings. */
interface Spot {
  /** Of the first recording. */
  tick?: number;
  /** Each pane's viewpoint: its index, or "table". */
  views?: string[];
  /** What is picked out in each pane, such as a troop, or "". */
  picks?: string[];
  /** The seat to take in the second recording, a branch that is being played, and those that others take. */
  seat?: number;
  others?: number[];
}

/** A set of recordings: a study's in the console, or the files that the replay command was given. */
export interface Shelf {
  /** Makes a request, of a route that goes after `recordings`. */
  ask<T>(route: string, method?: string, content?: object): Promise<T>;
  /** Where such a route is, for an element that fetches it itself. */
  address(route: string): string;
  /** The address that shows some recordings, or with none the list. */
  href(ids: string[]): string;
  /** The address of a recording's debrief, where there can be one. */
  debrief?(id: string): string;
}

export function link(shelf: Shelf, ids: string[], spot: Spot = {}): string {
  const given = Object.entries(spot).filter(([, value]) => value !== undefined && String(value) !== "");
  const query = given.map(([name, value]) => `${name}=${value}`).join("&");
  return shelf.href(ids) + (query && `?${query}`);
}

export function readSpot(): Spot {
  const query = new URLSearchParams(location.hash.split("?")[1]);
  const numbers = (name: string) => query.get(name)?.match(/\d+/g)?.map(Number);
  return {
    tick: numbers("tick")?.[0],
    views: query.get("views")?.split(","),
    picks: query
      .get("picks")
      ?.match(/^[\w.,-]+$/)?.[0]
      .split(","),
    seat: numbers("seat")?.[0],
    others: numbers("others"),
  };
}

/** A recording's own routes begin with this. */
export const routeOf = (id: string) => `/${encodeURIComponent(id)}`;
