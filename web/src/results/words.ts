// How the results page writes things.

import type { Curve, CurvePoint, Estimate, Variable } from "../wire.gen";

// Scores may be in thousands or in thousandths, so small ones keep three figures.
const small = new Intl.NumberFormat("en-GB", { maximumSignificantDigits: 3, signDisplay: "negative" });
const large = new Intl.NumberFormat("en-GB", { maximumFractionDigits: 1 });

export const number = (value: number) => (Math.abs(value) < 100 ? small : large).format(value).replace("-", "−");

export const percent = (share: number) => `${large.format(100 * share)}%`;

export const interval = ({ low, high }: Estimate) =>
  low === undefined || high === undefined ? "no interval" : `${number(low)} to ${number(high)}`;

export const scoreName = (score: Variable) => (score.unit ? `${score.label} (${score.unit})` : score.label);

export const curveName = ({ trial, kind, game, preset }: Curve) =>
  game ? `${trial}, ${kind} (${game}, ${preset})` : `${trial}, ${kind}`;

export function placeName({ session, trial }: Pick<CurvePoint, "session" | "trial">): string {
  const name = session === 0 ? "Intake" : `Session ${session}`;
  return trial ? `${name}, trial ${trial}` : name;
}

const moments = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeStyle: "short", timeZone: "UTC" });

export const utc = (time: string) => `${moments.format(new Date(time))} UTC`;
