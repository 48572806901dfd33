// Measures what docs/timing.md reports. It prints its figures and judges none of them.

import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, heading, live, pass, soloStudy, test } from "../tests/harness";

function spread(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.ceil(share * sorted.length) - 1].toFixed(3);
  return `median ${at(0.5)}, p99 ${at(0.99)}, max ${at(1)} (n = ${sorted.length})`;
}

/** Notes each time that the field is sized up for a picture. That happens even if it then has nothing new to draw. */
function timePictures() {
  window.pictures = [];
  const { get } = Object.getOwnPropertyDescriptor(Element.prototype, "clientWidth");
  Object.defineProperty(HTMLCanvasElement.prototype, "clientWidth", {
    get() {
      window.pictures.push(document.timeline.currentTime);
      return get.call(this);
    },
  });
}

test("three minutes of classic in a browser", async ({ server, visit }) => {
  await server.serveStudy(soloStudy({}));
  const page = await visit(server.links[0], timePictures);
  for (const screen of ["Solo flight", "Test, on your own", "Before you start"]) await pass(page, screen);
  await live(page);
  for (let i = 0; await page.locator("[data-live]").count(); i++) {
    await page.keyboard.press(["KeyD", "KeyW", "Space", "KeyA", "Space"][i % 5], { delay: 90 });
    await page.waitForTimeout(110);
  }
  await heading(page, "Your scores");

  const [trial] = server.table("trials");
  expect(trial.status).toBe("completed");
  const path = join(server.data, trial.recording);
  const text = execFileSync("zstd", ["-dc", path], { encoding: "utf8", maxBuffer: 1 << 26 });
  const ticks = text.trim().split("\n").slice(2, -1).map(JSON.parse);
  const errors = ticks.flatMap((t) => t.notes ?? []).flatMap((n) => (n.clock ? [n.clock.round_trip / 2] : []));
  const pictures = await page.evaluate(() => window.pictures);
  console.log(`lateness of a tick, ms: ${spread(ticks.map((t) => t.late))}`);
  console.log(`bound on the clock's error, ms: ${spread(errors)}`);
  console.log(`between pictures, ms: ${spread(pictures.slice(1).map((t, i) => t - pictures[i]))}`);
  console.log(`recording: ${statSync(path).size} bytes, ${ticks.flatMap((t) => t.inputs ?? []).length} inputs`);
});

test("the demo, from starting the server to the downloaded results", async ({ server, visit }) => {
  const began = performance.now();
  await server.start("--demo");
  const page = await visit(server.links[0]);
  await pass(page, "A first flight");
  for (const game of ["Practice", "Practice", "Test"]) {
    for (const screen of [game, "Before you start", "Your scores"]) await pass(page, screen);
  }
  const staff = await visit(server.staff);
  await expect(staff.getByText("3 completed trials")).toBeVisible();
  await staff.getByRole("link", { name: "A first flight" }).click();
  await staff.getByRole("link", { name: "Data and links" }).click();
  await Promise.all([staff.waitForEvent("download"), staff.getByText("Download results").click()]);
  console.log(`the demo, with no time for reading: ${((performance.now() - began) / 1000).toFixed(1)} s`);
});
