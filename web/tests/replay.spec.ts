import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { dialog, follow } from "./console";
import {
  cell,
  expect,
  heading,
  inspect,
  live,
  photograph,
  press,
  readCSV,
  serveOneTrial,
  shows,
  test,
} from "./harness";

const panes = (page) => page.locator(".screen");
const at = (page, tick, pane = 0) => expect(panes(page).nth(pane)).toHaveAttribute("data-tick", String(tick));
const tickOf = async (page) => Number(await panes(page).first().getAttribute("data-tick"));
const goTo = async (page, tick) => {
  await page.getByLabel("Tick", { exact: true }).fill(String(tick));
  await page.getByRole("heading", { level: 1 }).focus();
  await at(page, tick);
};
const fetching = (page, pane) => panes(page).nth(pane).getByText("Fetching frames…");

/** Keeps a recording's frames from the page, until what it returns is called. */
async function holdFrames(page, id) {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(`**/${id}/frames?*`, (route) => released.then(() => route.continue()));
  return release;
}

test("a recording is stepped through, bookmarked, linked to and compared", async ({ server, visit }) => {
  const trace = server.file("trace.csv");
  server.record("expert", "fortress", "--set", "duration=40s", "--trace", trace);
  const short = server.record("short", "fortress", "--set", "duration=40s", "--agent", "random");
  writeFileSync(short, readFileSync(short).subarray(0, 40_000));
  const states = readCSV(trace);

  const page = await visit((await server.replay(server.dir)).replace(/#.*/, ""));
  await inspect(page, "replay-list");
  await follow(page, "expert");
  await at(page, 0);

  // What is on the screen is what was recorded, wherever it is reached from.
  const points = cell(page, "points");
  for (const tick of [700, 255, 256]) {
    await goTo(page, tick);
    await expect(points).toHaveText(states[tick - 1].points.replace("-", "−"));
  }
  await page.keyboard.press("ArrowLeft");
  await at(page, 255);
  await page.getByLabel("Position").press("End");
  await at(page, states.length);
  await page.getByLabel("Position").click({ position: { x: 1, y: 5 } });
  await at(page, 0);

  // The pilot's view has the pilot's hands, and a shot is fired at the tick of its press.
  await page.getByLabel("View of expert").selectOption({ label: "Pilot’s view (expert)" });
  await page.getByLabel("Event to jump by").selectOption("missile-fired");
  await press(page, "Next event");
  await at(page, states.find((s) => s.stock === "99").tick);
  await expect(page.locator("[data-control='missile.fire'] kbd")).toHaveClass("lit");
  await expect(page.locator("[data-control='mine.identify']")).toHaveCount(0);

  await page.getByLabel("Speed").selectOption("8");
  await press(page, "Play");
  await expect.poll(() => tickOf(page)).toBeGreaterThan(300);
  await goTo(page, 330);
  await page.keyboard.press("b");
  await page.keyboard.type("<b>Turns late</b>\n");
  await shows(page, "<b>Turns late</b>");
  await inspect(page, "replay-one");

  await press(page, "Link to this tick");
  const other = await visit(await dialog(page).getByRole("textbox").inputValue());
  await at(other, 330);
  await expect(other.getByLabel("View of expert")).toHaveValue("1");
  await other.getByLabel("View of expert").selectOption("table");
  await expect(other.getByRole("row", { name: "stock" })).toContainText(states[329].stock);
  await inspect(other, "replay-table");

  // A pane whose frames are slow says so, and its neighbour stays as it is.
  let arrive = await holdFrames(page, "short");
  await page.keyboard.press("Escape");
  await press(page, "Compare with…");
  await follow(page, "short");
  await shows(page, /cut short. It is shown up to tick \d+/);
  await at(page, 330);
  await expect(fetching(page, 1)).toBeVisible();
  await inspect(page, "replay-fetching");
  await arrive();
  await expect(fetching(page, 1)).toHaveCount(0);

  // The last frame cannot be taken for the one that was asked for.
  arrive = await holdFrames(page, "expert");
  await page.keyboard.press("End");
  await expect(fetching(page, 0)).toBeVisible();
  await expect(panes(page).first().locator(".fortress")).toHaveCSS("opacity", "0.5");
  await photograph(page, "replay-behind");
  await arrive();
  await at(page, states.length);
  await expect(fetching(page, 0)).toHaveCount(0);

  await page.keyboard.press("Home");
  await Promise.all([at(page, 0), at(page, 0, 1)]);
  await page.getByRole("button", { name: /^\d:.* tick 330$/ }).click();
  await at(page, 330);
  await inspect(page, "replay-two");
});

test("a new address is followed, however soon it comes", async ({ server, visit }) => {
  server.record("game", "fortress", "--set", "duration=8s");
  const page = await visit((await server.replay(server.dir)).replace(/#.*/, ""));
  await heading(page, "Recordings");
  await expect(page.getByText("Back to the tournament")).toHaveCount(0);
  await page.evaluate(() => {
    const watcher = new MutationObserver(() => {
      if (!document.querySelector(".theatre")) return;
      watcher.disconnect();
      location.hash = "#/game?tick=90";
    });
    watcher.observe(document.body, { childList: true, subtree: true });
    location.hash = "#/game";
  });
  await at(page, 90);
});

test("an agent, and then a person, play on from a tick", async ({ server, visit }) => {
  const page = await visit(await server.replay(server.record("game", "fortress", "--set", "duration=8s")));
  await goTo(page, 130);
  await press(page, "Play on from here");
  await dialog(page).getByLabel("Pilot").selectOption("idle");
  await inspect(page, "branch-ask");
  await press(page, "Play on");
  await at(page, 130, 1);
  await shows(page, "pilot: idle, manager: recorded");

  await press(page, "Play on from here");
  await press(page, "Play on");
  await heading(page, "Playing on from tick 130");
  await expect(page.getByRole("list", { name: /letters/ })).toBeVisible();
  await inspect(page, "branch-seat");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("timer")).toBeVisible();
  await page.keyboard.down("w");
  await live(page);
  await photograph(page, "branch-playing");
  await heading(page, "Replay");
  await page.keyboard.up("w");

  await shows(page, "pilot: person-1, manager: recorded");
  await page.keyboard.press("End");
  await expect(panes(page).nth(1).locator("[data-control='ship.thrust'] kbd")).toHaveClass("lit");
  await expect(page.getByRole("link", { name: /^Branch [12], from tick 130$/ })).toHaveCount(2);
  await follow(page, "Put first: game.branch-2");
  await shows(page, "This is a branch of game, from tick 130");
  await inspect(page, "branch-played");
  expect(server.verify(server.dir)).toMatch(/^3 recordings: 3 verified/);
});

test("staff replay a trial, and download the tables and an archive that verifies", async ({ server, visit }) => {
  await serveOneTrial(server, visit);
  const staff = await visit(server.staff);
  await staff.getByRole("link", { name: /^Replay session 1, trial 1/ }).click();
  await at(staff, 0);
  await staff.keyboard.press("b");
  await staff.keyboard.press("Enter");
  await shows(staff, "(the server's key)");
  await press(staff, "Play on from here");
  await dialog(staff).getByLabel("Pilot").selectOption("expert");
  await press(staff, "Play on");
  await at(staff, 0, 1);
  await inspect(staff, "console-replay");
  await follow(staff, "All recordings");
  await expect(staff.getByRole("row", { name: /P0001 · session 1, trial 1/ })).toContainText("Completed");
  await inspect(staff, "console-recordings");

  await follow(staff, "Data and links");
  const fetchIt = async (name) => {
    const started = staff.waitForEvent("download");
    await staff.getByRole("link", { name }).click();
    const path = server.file((await started).suggestedFilename());
    copyFileSync(await (await started).path(), path);
    return server.verify(path);
  };
  await press(staff, "All tables…");
  await staff.getByLabel("Parquet").check();
  await inspect(staff, "console-export");
  await press(staff, "Make the export");
  expect(await fetchIt("Download the Parquet export")).toMatch(/other files: \d+ as the manifest lists them, 0 failed/);
  await press(staff, "Archive…");
  await press(staff, "Make the archive");
  expect(await fetchIt("Download the archive")).toMatch(/^1 recording: 1 verified/);
  await inspect(staff, "console-archive");
  expect(server.verify()).toMatch(/^2 recordings: 2 verified/);
});
