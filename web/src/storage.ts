// What this browser remembers. Storage may be switched off, which costs only convenience.

export function recall<T>(key: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(`drillhall:${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: unknown): void {
  try {
    localStorage.setItem(`drillhall:${key}`, JSON.stringify(value));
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
