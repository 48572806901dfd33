import { cell, expect, inspect, live, pass, photograph, scoresOnScreen, soloStudy, test } from "./harness";

test("a part task has its own panel and measures", async ({ server, visit }) => {
  // A ship that flies to the right, facing left, is stopped by thrust alone.
  const start = { start_speed: 0.65, start_spread: 0, start_course: 90, start_angle: 270 };
  const set = { duration: "3s", ship: { ...start, acceleration: 0.05 }, stop: { for: 2 } };
  await server.serveStudy(soloStudy({ preset: "stopping", set }));
  const page = await visit(server.links[0]);
  await pass(page, "Solo flight");
  await pass(page, "Test, on your own");
  await live(page);
  await expect(page.locator(".panel dt")).toHaveText(["PNTS", "PACE", "STOPS"]);
  await page.keyboard.down("KeyW");
  await expect(cell(page, "stops")).not.toHaveText("0");
  await page.keyboard.up("KeyW");
  const scores = await scoresOnScreen(page);
  await inspect(page, "part-task-scores");
  const { score_stops, score_total } = scores;
  expect(Number(score_total)).toBe(100 * Number(score_stops));
  expect(server.table("trials")).toMatchObject([{ preset: "stopping", score_stops, score_total }]);
});

for (const preset of ["youturn", "aiming"]) {
  test(`${preset} plays without a briefing`, async ({ server, visit }) => {
    await server.serveStudy(soloStudy({ preset, set: { duration: "2s" } }));
    const page = await visit(server.links[0]);
    await pass(page, "Solo flight");
    await pass(page, "Test, on your own");
    await live(page);
    await page.keyboard.press("Space");
    await photograph(page, preset);
    const scores = await scoresOnScreen(page);
    expect(scores.score_missiles_fired).toBe("1");
    expect(server.table("trials")).toMatchObject([{ preset, ...scores }]);
  });
}
