/** Writes a time in an exercise, such as 2:05. */
export const clock = (ms: number) =>
  `${Math.floor(ms / 60_000)}:${String(Math.floor(ms / 1000) % 60).padStart(2, "0")}`;

/** Reads one. */
export function readClock(text: string): number | undefined {
  const [, minutes, seconds] = /^\s*(\d{1,3})[:.]([0-5]\d)\s*$/.exec(text) ?? [];
  return minutes === undefined ? undefined : 60_000 * Number(minutes) + 1000 * Number(seconds);
}
