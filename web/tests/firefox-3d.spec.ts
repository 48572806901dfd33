// Three dimensions in Firefox, which has WebGL only where there is a display. Xvfb gives it one.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { onPath } from "../playwright.config";
import { test as base, expect, live, photograph, press } from "./harness";
import { small } from "./troops";

const test = base.extend({
  launchOptions: async ({ launchOptions }, use) => {
    const screen = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"], { stdio: ["ignore", "pipe", "ignore"] });
    const env = { ...process.env, DISPLAY: `:${Number((await once(screen.stdout, "data"))[0])}` };
    const firefoxUserPrefs = { ...launchOptions.firefoxUserPrefs, "webgl.disabled": false };
    await use({ ...launchOptions, env, firefoxUserPrefs });
    screen.kill();
  },
});

test.skip(!onPath("Xvfb") && !process.env.CI, "Xvfb is not on the PATH");
test.skip(({ launchOptions }) => !launchOptions.executablePath && !process.env.CI, "Firefox is not on the PATH");

/** Counts the colours that are on the screen where an element is. */
async function coloursAt(locator) {
  return locator.evaluate(
    async (_, png) => {
      const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (c) => c.charCodeAt(0))]));
      const copy = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
      copy.drawImage(picture, 0, 0);
      return new Set(new Uint32Array(copy.getImageData(0, 0, picture.width, picture.height).data.buffer)).size;
    },
    (await locator.screenshot()).toString("base64"),
  );
}

const isDrawn = (locator) => expect.poll(() => coloursAt(locator)).toBeGreaterThan(2500);

test("a trainee walks through a scenario, and a troop fires", async ({ server, visit }) => {
  const scenario = await server.run("scenario", "--set", "scenario=warehouse", "--agent", "warden.1=human");
  const page = await visit(scenario.play, undefined, { viewport: { width: 900, height: 480 } });
  await press(page, "I am ready");
  await live(page);
  await isDrawn(page.getByLabel(/^View: /));
  const start = await page.locator(".scenario").getAttribute("data-at");
  await page.keyboard.down("w");
  await expect(page.locator(".scenario")).not.toHaveAttribute("data-at", start);
  await page.keyboard.up("w");
  await photograph(page, "firefox-scenario");
  await server.stop();

  const match = await server.run("ctf", "--set", "map=yard", "--agent", "allied.1=human", "--agent", "axis=idle");
  await page.setViewportSize(small.viewport);
  await page.goto(match.play);
  await press(page, "I am ready");
  await live(page);
  const field = page.getByRole("img", { name: "The field, with" });
  await isDrawn(field);
  await field.click({ button: "right" });
  await expect(page.getByRole("definition").nth(1), "the ammo").toHaveText(/^\d\d$/);
  await photograph(page, "firefox-ctf");
});
