// The clock and the timeline, on made-up times.

import { expect, test } from "@playwright/test";
import { Clock } from "../src/net/clock";
import { Timeline } from "../src/play/timeline";

/** Runs a round of probes against a worker whose clock is `offset` ahead. Each trip is [out, back]. */
function round(clock, offset, trips) {
  return trips.map(([out, back], i) =>
    clock.add({ client: 100 * i, worker: 100 * i + out + offset }, 100 * i + out + back),
  );
}
const slow = Array(7).fill([40, 2]);

test("the clock keeps the probe with the shortest round trip", () => {
  const clock = new Clock();
  const results = round(clock, 5000, [...slow.slice(0, 3), [1, 1], ...slow.slice(3)]);
  expect(results).toEqual([...Array(7).fill(undefined), { offset: 5000, round_trip: 2 }]);
  expect(clock.toWorker(10)).toBe(5010);
});

test("the clock ignores a poor round, yet follows drift", () => {
  const clock = new Clock();
  round(clock, 5000, [...slow, [1, 1]]);
  round(clock, 5000, [...slow, [30, 2]]);
  expect(clock.toWorker(0)).toBe(5000);
  for (let i = 0; i < 3; i++) round(clock, 5003, [...slow, [2, 2]]);
  expect(clock.toWorker(0)).toBe(5003);
});

/** Shows 100 frames at 125 Hz, and returns the tick on screen at each refresh, with its fraction. */
function watch({ interpolate, lag, holdAt = 1000, lag_ms = 0 }) {
  const timeline = new Timeline({ frame: { tick: 0, time: 0 }, tick_ms: 46, interpolate, lag_ms });
  const frames = Array.from({ length: 100 }, (_, i) => ({
    tick: i + 1,
    time: 46 * (i + 1) + (i + 1 > holdAt ? 800 : 0),
  }));
  const shown = [];
  for (let now = 0; frames.length > 0; now += 8) {
    while (frames.length > 0 && frames[0].time + lag(frames[0].tick) <= now)
      timeline.add(frames[0], lag(frames.shift().tick));
    const { from, to, alpha } = timeline.at(now);
    shown.push(from.tick + alpha * (to.tick - from.tick));
  }
  return shown;
}
const steps = (shown) => shown.slice(1).map((x, i) => x - shown[i]);

test("an interpolated picture moves evenly although frames arrive unevenly", () => {
  const settled = steps(watch({ interpolate: true, lag: (tick) => 50 + ((tick * 7) % 20) })).slice(150);
  expect(Math.min(...settled)).toBeGreaterThan(0.8 * (8 / 46));
  expect(Math.max(...settled)).toBeLessThan(1.2 * (8 / 46));
});

test("it stands still through a hold", () => {
  const shown = watch({ interpolate: true, lag: () => 1, holdAt: 50 });
  expect(shown.filter((x) => x === 50).length).toBeGreaterThanOrEqual(800 / 8);
  expect(Math.max(...steps(shown))).toBeLessThan(1.2 * (8 / 46));
});

test("without interpolation each frame shows as it arrives", () => {
  const shown = watch({ interpolate: false, lag: () => 2 });
  expect(shown).toEqual(shown.map((_, i) => Math.max(Math.floor((8 * i - 2) / 46), 0)));
});

test("with an equalising delay, a quick connection shows what a slow one does", () => {
  for (const interpolate of [true, false]) {
    const [quick, slow] = [() => 1, (tick) => 50 + ((tick * 7) % 20)].map((lag) =>
      watch({ interpolate, lag, lag_ms: 150 }),
    );
    expect(quick).toEqual(slow.slice(0, quick.length));
    expect(quick).not.toEqual(watch({ interpolate, lag: () => 1 }));
  }
});
