import { useCallback, useEffect, useRef, useState } from "preact/hooks";

/** Gives long-lived listeners the value from the latest render. */
export function useLatest<T>(value: T): { readonly current: T } {
  const ref = useRef(value);
  ref.current = value;
  return ref;
}

/** For a component that shows something outside its own state. */
export function useRedraw(): () => void {
  const [, setCount] = useState(0);
  return useCallback(() => setCount((count) => count + 1), []);
}

export function useInterval(callback: () => void, ms: number): void {
  const latest = useLatest(callback);
  useEffect(() => {
    const timer = setInterval(() => latest.current(), ms);
    return () => clearInterval(timer);
  }, [latest, ms]);
}
