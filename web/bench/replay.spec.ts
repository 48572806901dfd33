import { expect, test } from "../tests/harness";

test("seeking in half an hour of play", async ({ server, visit }) => {
  const link = await server.replay(server.record("long", "fortress", "--set", "duration=30m"));
  const began = performance.now();
  const page = await visit(link);
  await expect(page.locator(".screen")).toHaveAttribute("data-tick", "0");
  console.log(`first picture, in a new browser: ${Math.round(performance.now() - began)} ms`);

  // From moving the slider to the picture after the one in which the frame arrives. Every place is a new one.
  const waits = await page.evaluate(async () => {
    const [slider, pane] = [document.querySelector("[type=range]"), document.querySelector(".screen")];
    const picture = () => new Promise(requestAnimationFrame);
    const all = [];
    for (let i = 1; i <= 40; i++) {
      const [before, start] = [pane.dataset.tick, performance.now()];
      slider.value = (((i * 17) % 41) / 41) * slider.max;
      slider.dispatchEvent(new Event("input"));
      while (pane.dataset.tick === before) await picture();
      all.push(performance.now() - start);
      await new Promise((resolve) => setTimeout(resolve, 200));
    }
    return all.sort((a, b) => a - b);
  });
  console.log(`seek: median ${Math.round(waits[20])} ms, worst ${Math.round(waits[39])} ms`);
});
