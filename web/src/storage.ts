// What this browser remembers. Storage may be switched off, which costs only convenience.

/** How long a thing is kept: for good, or for as long as this tab is open. */
type Store = "localStorage" | "sessionStorage";

export function recall<T>(key: string, store: Store = "localStorage"): T | undefined {
  try {
    return JSON.parse(window[store].getItem(`drillhall:${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: unknown, store: Store = "localStorage"): void {
  try {
    window[store].setItem(`drillhall:${key}`, JSON.stringify(value));
  } catch {
    // It will be asked for again.
  }
}

export function forget(key: string): void {
  try {
    localStorage.removeItem(`drillhall:${key}`);
  } catch {
    // Then it was never kept.
  }
}
