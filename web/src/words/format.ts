// Numbers, lists and times, in the study's language and the browser's time zone.

import { language } from "./book";

const numbers = (maximumFractionDigits: number) =>
  new Intl.NumberFormat(language, { maximumFractionDigits, signDisplay: "negative", useGrouping: "min2" });
const rounded = numbers(1);
const exact = numbers(8);

/** Writes a number for reading, with a true minus sign. */
export const figure = (value: number) => rounded.format(value).replace("-", "−");

/** Likewise, for a number that someone chose and must see unrounded. */
export const exactFigure = (value: number) => exact.format(value).replace("-", "−");

export const quantity = (value: number, unit: string) =>
  new Intl.NumberFormat(language, { style: "unit", unit, maximumFractionDigits: 1 }).format(value);

export const list = (items: string[]) => new Intl.ListFormat(language).format(items);

/** Writes a length of time in its two largest units. */
export function duration(ms: number): string {
  const s = Math.max(Math.ceil(ms / 1000), 0);
  const counts = { day: s / 86_400, hour: (s / 3600) % 24, minute: (s / 60) % 60, second: s % 60 };
  const units = Object.entries(counts);
  const first = units.findIndex(([unit, count]) => count >= 1 || unit === "second");
  const parts = units.slice(first, first + 2).map(([unit, count]) => quantity(Math.floor(count), unit));
  return new Intl.ListFormat(language, { type: "unit", style: "narrow" }).format(parts);
}

/** Writes the time that a game allows, in minutes alone if they are whole. */
export const allowance = (ms: number) => (ms % 60_000 ? duration(ms) : quantity(ms / 60_000, "minute"));

/** Writes a time on a game's clock, such as 2:05. */
export const clock = (ms: number) =>
  `${Math.floor(ms / 60_000)}:${String(Math.floor(ms / 1000) % 60).padStart(2, "0")}`;

const dates = (options: Intl.DateTimeFormatOptions) => new Intl.DateTimeFormat(language, options);
const dayParts = { weekday: "long", day: "numeric", month: "long" } as const;
const days = dates(dayParts);
const hours = dates({ timeStyle: "short" });
const moments = dates({ ...dayParts, hour: "2-digit", minute: "2-digit", timeZoneName: "short" });

export const day = (time: string) => days.format(new Date(time));

/** Writes a time of day, for a place that gives the day and the zone. */
export const hour = (time: string) => hours.format(new Date(time));

export const moment = (time: string) => moments.format(new Date(time));

export const period = (from: string, to: string) => moments.formatRange(new Date(from), new Date(to));

/** Names the zone as it is on each of these dates, between which the clocks may change. */
export function zones(times: string[]): string {
  const named = dates({ timeZoneName: "long" });
  const parts = times.flatMap((time) => named.formatToParts(new Date(time)));
  return list([...new Set(parts.filter((part) => part.type === "timeZoneName").map((part) => part.value))]);
}
