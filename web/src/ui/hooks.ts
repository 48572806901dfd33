import { useEffect, useRef } from "preact/hooks";

/** Gives long-lived listeners the value from the latest render. */
export function useLatest<T>(value: T): { readonly current: T } {
  const ref = useRef(value);
  ref.current = value;
  return ref;
}

export function useInterval(callback: () => void, ms: number): void {
  const latest = useLatest(callback);
  useEffect(() => {
    const timer = setInterval(() => latest.current(), ms);
    return () => clearInterval(timer);
  }, [latest, ms]);
}
