// Play in Firefox, whose keys, timestamps and sockets owe nothing to Chromium's.

import {
  expect,
  heading,
  inputs,
  lit,
  live,
  overflow,
  pass,
  press,
  scoresOnScreen,
  shows,
  soloStudy,
  test,
} from "./harness";
import { member, pickTroop, replayMatch } from "./troops";

test.skip(({ launchOptions }) => !launchOptions.executablePath && !process.env.CI, "Firefox is not on the PATH");

/** Holds a key until its control lights, and then lets it go. */
async function work(page, key, control) {
  await page.keyboard.down(key);
  await expect(lit(page, control)).toBeVisible();
  await page.keyboard.up(key);
}

const coloursOn = (page, selector) =>
  page.locator(selector).evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;
  });

test("a person flies and drives by keyboard, and what is stored is what was pressed", async ({ server, visit }) => {
  // The goal is straight ahead, and the car turns so slowly that it arrives however long a key press takes.
  const road = { "start.x": 300, "start.y": 250, "start.heading": 0, "goal.x": 380, "goal.y": 250, "car.turn": 0.1 };
  await server.serveStudy({
    ...soloStudy({}),
    trials: {
      fly: { game: "fortress", set: { duration: "4s" } },
      drive: { game: "driving", set: { ...road, "obstacles.placed": ["200 100"] } },
    },
    sessions: { one: { seats: ["a"], steps: [{ test: "fly" }, { test: "drive" }] } },
  });
  const page = await visit(server.links[0], undefined, { viewport: { width: 1280, height: 600 } });
  expect(await page.evaluate(() => navigator.userAgent)).toContain("Firefox");
  await pass(page, "Solo flight");
  await pass(page, "Test, on your own");
  await pass(page, "Before you start");
  await live(page);
  await work(page, "a", "ship.turn");
  for (const key of ["w", "Space"]) await page.keyboard.press(key);
  expect(await coloursOn(page, ".field canvas")).toBeGreaterThan(10);
  expect(await overflow(page)).toEqual({ across: 0, down: 0 });
  const flown = await scoresOnScreen(page);
  await pass(page, "Your scores");

  await pass(page, "Test, on your own");
  await live(page);
  await work(page, "ArrowRight", "car.steer");
  expect(await coloursOn(page, ".field canvas")).toBeGreaterThan(10);
  await page.keyboard.down("ArrowUp");
  const driven = await scoresOnScreen(page);

  expect([flown.score_missiles_fired, driven.score_success]).toEqual(["1", "1"]);
  expect(server.table("trials")).toMatchObject([flown, { score_success: "1" }]);
  expect(inputs(server)).toEqual([
    ...["ship.turn=-1", "ship.turn=0", "ship.thrust=1", "ship.thrust=0", "missile.fire=1", "missile.fire=0"],
    ...["car.steer=1", "car.steer=0", "car.pedal=1"],
  ]);
  expect(server.verify()).toContain("2 recordings: 2 verified");
});

test("without WebGL, a match is shown flat and a scenario says what it lacks", async ({ server, visit }) => {
  const { link, placeAt } = await replayMatch(server);
  const page = await visit(`${link}?tick=60`);
  await shows(page, "This game needs WebGL 2");
  await pickTroop(page, "allied.1");
  await expect(member(page, "Position")).toHaveText(placeAt(60));
  expect(await coloursOn(page, ".flat canvas")).toBeGreaterThan(10);
  await server.stop();

  const { play } = await server.run("scenario", "--set", "scenario=warehouse", "--agent", "warden.1=human");
  await page.goto(play);
  await press(page, "I am ready");
  await heading(page, "This game cannot be shown here");
  await expect(page.getByRole("alert")).toHaveText(/^This browser cannot draw in three dimensions/);
});
