import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { follow } from "./console";
import {
  byRole,
  cell,
  downloaded,
  expect,
  heading,
  inspect,
  lit,
  live,
  pass,
  photograph,
  press,
  pseudonym,
  readCSV,
  scoresOnScreen,
  shows,
  test,
  together,
} from "./harness";

/** Counts the sounds that the page starts. */
function countSounds() {
  window.sounds = 0;
  const start = AudioScheduledSourceNode.prototype.start;
  AudioScheduledSourceNode.prototype.start = function (...args) {
    window.sounds++;
    return start.apply(this, args);
  };
}

async function downloadResults(staff) {
  await follow(staff, "Data and links");
  return readCSV(await downloaded(staff, () => press(staff, "Download results (CSV)")));
}

test("a newcomer plays the demo with an agent, by keyboard alone, and staff download the scores", async ({
  server,
  visit,
}) => {
  await server.start("--demo");
  const page = await visit(server.links[0], countSounds);
  await heading(page, "A first flight");
  await inspect(page, "join");
  await page.keyboard.press("Enter");

  await heading(page, "Practice, with a partner");
  await shows(page, "You are the pilot");
  await page.keyboard.down("KeyW");
  await expect(lit(page, "ship.thrust")).toBeVisible();
  await inspect(page, "instructions");
  await page.keyboard.up("KeyW");
  await page.keyboard.press("Enter");

  await heading(page, "Before you start");
  await expect(page.getByRole("list", { name: "Foe letters" }).getByRole("listitem")).toHaveCount(3);
  await inspect(page, "briefing");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("timer")).toBeVisible();
  await photograph(page, "countdown");
  await live(page);
  await page.keyboard.press("Space");
  await expect(cell(page, "shots")).toHaveText("99");
  expect(await page.evaluate(() => window.sounds)).toBeGreaterThan(0);
  await inspect(page, "pilot");
  const screens = [await scoresOnScreen(page)];
  expect(screens[0].score_missiles_fired).toBe("1");
  await inspect(page, "scores");
  await page.keyboard.press("Enter");

  await shows(page, "You are the manager");
  await pass(page, "Practice, with a partner");
  await pass(page, "Before you start");
  await live(page);
  await page.waitForFunction(() => /[A-Z]/.test(document.querySelector("[data-cell=iff] dd").textContent));
  await photograph(page, "manager");
  screens.push(await scoresOnScreen(page));
  expect(Number(screens[1].score_missiles_fired)).toBeGreaterThan(5); // by the agent
  await page.keyboard.press("Enter");

  await pass(page, "Test, on your own");
  await pass(page, "Before you start");
  screens.push(await scoresOnScreen(page));
  await page.keyboard.press("Enter");
  await heading(page, "You have finished");
  await inspect(page, "finished");

  const staff = await visit(server.staff);
  await shows(staff, "3 completed trials");
  expect(staff.url()).not.toContain("key=");
  await inspect(staff, "staff");
  await staff.getByRole("link", { name: "A first flight" }).click();
  const rows = await downloadResults(staff);
  const common = {
    participant: "P0001",
    condition: "agent-partner",
    status: "completed",
    device: "keyboard",
    pilot: "0",
  };
  expect(rows.filter((row) => row.held_by === "human")).toMatchObject([
    { ...common, ...screens[0], trial: "1", kind: "practice", role: "pilot", interpolate: "1", absent_ms: "0" },
    { ...common, ...screens[1], trial: "2", kind: "practice", role: "manager" },
    { ...common, ...screens[2], trial: "3", kind: "test", role: "player" },
  ]);
  expect(rows.filter((row) => row.held_by === "agent").map((row) => row.role)).toEqual(["manager", "pilot"]);
  expect(server.verify()).toContain("3 recordings: 3 verified");

  // The demo's other link is for two people.
  const other = await visit(server.links[1]);
  await pass(other, "A first flight");
  await heading(other, "Looking for a partner");
});

test("two browsers share one ship in practice, and each has its own in the test", async ({ server, visit }) => {
  // It is the demo's study with people alone, and shorter games.
  const demo = parse(readFileSync("../examples/demo.yaml", "utf8").replace("duration: 8s", "duration: 3s"));
  await server.serveStudy({ ...demo, conditions: { pair: demo.conditions["human-partner"] } });
  const early = await visit(server.links[0]);
  await pass(early, "A first flight");
  await heading(early, "Looking for a partner");
  await inspect(early, "queue");
  const late = await visit(server.links[0]);
  await pass(late, "A first flight");
  const [first, second] = await byRole([early, late]);
  const [one, two] = await together([first, second], pseudonym);
  await pass(first, "Practice, with a partner");
  await shows(first, "Your partner is still reading");
  await expect(second.getByRole("alert")).toContainText("Your partner is waiting for you");
  await inspect(first, "waiting");
  await inspect(second, "awaited");
  await pass(second, "Practice, with a partner");

  const both = [first, second];
  const foes = (page) => page.getByRole("list", { name: "Foe letters" }).textContent();
  expect(await foes(first)).toBe(await foes(second));
  await pass(first, "Before you start");
  await shows(first, "Waiting for your partner to press Start");
  await photograph(first, "muster");
  await pass(second, "Before you start");
  await together(both, live);

  // Space fires for the pilot only, and the manager sees the shot.
  await second.keyboard.press("Space");
  await first.keyboard.press("Space");
  await expect(cell(second, "shots")).toHaveText("99");
  await second.keyboard.press("KeyL");
  const [practice, partners] = await together(both, scoresOnScreen);
  expect(partners).toEqual(practice);
  expect(practice.score_missiles_fired).toBe("1");

  for (const page of both) {
    await pass(page, "Your scores");
    await pass(page, "Practice, with a partner");
  }
  for (const page of both) await pass(page, "Before you start");
  await live(second);
  await second.keyboard.press("Space");
  await expect(cell(first, "shots")).toHaveText("99");
  const [swapped] = await together(both, scoresOnScreen);

  for (const page of both) {
    await pass(page, "Your scores");
    await pass(page, "Test, on your own");
    await pass(page, "Before you start");
  }
  await live(first);
  await first.keyboard.press("Space");
  const tests = await together(both, scoresOnScreen);
  expect(tests.map((scores) => scores.score_missiles_fired)).toEqual(["1", "0"]);

  const rows = await downloadResults(await visit(server.staff));
  expect(rows).toMatchObject([
    { participant: one, team: "T0001", role: "pilot", ...practice },
    { participant: two, team: "T0001", role: "manager", ...practice },
    { participant: two, role: "pilot", ...swapped },
    { participant: one, role: "manager", ...swapped },
    { participant: one, kind: "test", ...tests[0] },
    { participant: two, kind: "test", ...tests[1] },
  ]);
  expect(new Set(rows.map((row) => row.recording)).size).toBe(4);
  expect(server.verify()).toContain("4 recordings: 4 verified");
});
