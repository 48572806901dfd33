import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { binary } from "../tests/build";
import { expect, test } from "../tests/harness";

const models = ["car", "cone", "crate", "barrel", "van", "barrier", "tree", "sign", "bench", "lamp"];
const colours = ["#b3261e", "#2a62b8", "#e8a513", "#3f7d6b", "#d9d9d2", "#7a3f8f", "#30343b"];

/** Writes a scenario of 16 people and 500 objects. */
function crowded(server) {
  const object = (i) => ({
    model: models[i % 10],
    colour: colours[i % 7],
    label: `Thing ${i}`,
    at: [10 + 7 * (i % 25), 20 + 6 * Math.floor(i / 25)],
  });
  const objects = Object.fromEntries(Array.from({ length: 500 }, (_, i) => [`thing_${i}`, object(i)]));
  const scenario = {
    title: "Crowded",
    roles: { visitor: { kind: "trainee", count: 16 } },
    layouts: { field: { size: [190, 150], objects, starts: { visitor: { at: [95, 10], heading: 90 } } } },
    checklist: { walk: { label: "Walk", tasks: { far: { text: "Goes far", earn: { examine: "thing_499" } } } } },
  };
  mkdirSync(server.file("crowded"), { recursive: true });
  writeFileSync(join(server.file("crowded"), "scenario.yaml"), JSON.stringify(scenario));
  return server.file("crowded");
}

/** Notes when the first picture has been drawn to its last pixel, and counts the calls that draw it. */
function timeFirstPicture() {
  let calls = 0;
  for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
    const draw = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...args) {
      if (calls++ === 0) {
        queueMicrotask(() => {
          const issued = performance.now();
          this.readPixels(0, 0, 1, 1, this.RGBA, this.UNSIGNED_BYTE, new Uint8Array(4));
          globalThis.first = { issued, drawn: performance.now(), calls };
        });
      }
      return draw.apply(this, args);
    };
  }
}

const median = (values) => Math.round(values.sort((a, b) => a - b)[values.length >> 1]);

for (const [name, settings] of Object.entries({
  "the junction": () => ["scenario=accident"],
  "the country road": () => ["scenario=accident", "layout=country"],
  "the warehouse": () => ["scenario=warehouse"],
  "500 objects": (server) => [`scenario=${crowded(server)}`],
})) {
  test(`loading ${name}`, async ({ server, visit }) => {
    const { watch } = await server.run(
      "scenario",
      "--watch",
      ...settings(server).flatMap((setting) => ["--set", setting]),
    );
    const loads = [];
    for (let i = 0; i < 3; i++) {
      const page = await visit(watch, timeFirstPicture); // with an empty cache
      loads.push(await (await page.waitForFunction(() => globalThis.first, undefined, { polling: 200 })).jsonValue());
      await page.close();
    }
    const [issued, drawn, calls] = ["issued", "drawn", "calls"].map((key) => median(loads.map((load) => load[key])));
    console.log(
      `${name}: first picture issued ${issued} ms after opening the link, and drawn after ${drawn} ms, in ${calls} calls with its shadows`,
    );
  });
}

test("seeking in a replay of 500 objects", async ({ server, visit }) => {
  const file = server.file("crowded.jsonl.zst");
  const settings = ["--set", `scenario=${crowded(server)}`, "--set", "duration=2m", "--agent", "random"];
  execFileSync(binary, ["run", "scenario", "--preset", "plan", ...settings, "--record", file]);
  const page = await visit(await server.replay(file));
  await expect(page.locator(".scenario-plan")).toBeVisible();
  await page.keyboard.press("End");
  await expect(page.locator("[data-tick]")).not.toHaveAttribute("data-tick", "0");
  const pages = await page.evaluate(() =>
    performance
      .getEntriesByType("resource")
      .filter(({ name }) => name.includes("/frames?"))
      .map(({ duration, decodedBodySize }) => [duration, decodedBodySize]),
  );
  console.log(
    `a page of frames: median ${median(pages.map(([ms]) => ms))} ms and ${median(pages.map(([, bytes]) => bytes / 1000))} kB`,
  );
});
