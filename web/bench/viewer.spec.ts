import { expect, test } from "../tests/harness";

/** Times the page's own work for each picture. What the graphics card then does is not counted. */
function timePictures() {
  const request = requestAnimationFrame;
  const spent = new Map();
  globalThis.spent = spent;
  globalThis.requestAnimationFrame = (work) =>
    request((now) => {
      const began = performance.now();
      work(now);
      spent.set(now, (spent.get(now) ?? 0) + performance.now() - began);
    });
}

for (const side of [10, 100]) {
  test(`drawing ${2 * side} troops as they meet`, async ({ server, visit }) => {
    const settings = [`allied.count=${side}`, `axis.count=${side}`, "duration=90s"].flatMap((s) => ["--set", s]);
    const file = server.record("match", "ctf", ...settings, "--agent", "stock");
    const page = await visit(`${await server.replay(file)}?tick=900`, timePictures);
    await expect(page.locator("[data-camera]")).toBeVisible();
    await page.keyboard.type("s ");
    await page.waitForTimeout(8000);
    await page.evaluate(() => globalThis.spent.clear());
    await page.waitForTimeout(10_000);
    const spent = await page.evaluate(() => [...globalThis.spent.values()].sort((a, b) => a - b));
    const workload = (await page.locator(".workload").innerText()).replace(/\s+/g, " ");
    console.log(
      `${2 * side} troops: median ${spent[spent.length >> 1].toFixed(1)} ms of script a picture. ${workload}`,
    );
  });
}
