import { pathToFileURL } from "node:url";
import { download, follow } from "./console";
import {
  expect,
  heading,
  inputs,
  inspect,
  lit,
  live,
  locksPointer,
  pairStudy,
  pass,
  photograph,
  press,
  readCSV,
  scoresOnScreen,
  shows,
  soloStudy,
  test,
  together,
} from "./harness";

/** The goal is straight ahead, and near. */
const short = {
  "start.x": 300,
  "start.y": 250,
  "goal.x": 420,
  "goal.y": 250,
  "obstacles.placed": ["200 100", "500 400 50 50 0 3"],
};

const driveBy = (steer, pedal) =>
  soloStudy({
    game: "driving",
    set: short,
    roles: { driver: { controls: { "car.steer": steer, "car.pedal": pedal } } },
  });

/** Stands in for a wheel, and pedals that are another device and report 0 until they are touched. */
function wheelAndPedals() {
  window.pads = ["wheel", "pedals"].map((id, index) => ({ id, index, connected: true, axes: [0, 0, 0], buttons: [] }));
  navigator.getGamepads = () => window.pads;
}

const turn = (page, to) => page.evaluate((x) => Object.assign(window.pads[0], { axes: [x, 0, 0] }), to);
const tread = (page, ...to) => page.evaluate((axes) => Object.assign(window.pads[1], { axes: [0, ...axes] }), to);

test("a wheel and pedals are found by working them, and drive the car", async ({ server, visit }) => {
  await server.serveStudy(driveBy("wheel", "wheel"));
  const page = await visit(server.links[0], wheelAndPedals);
  await pass(page, "Solo flight");
  await shows(page, "press each pedal once");
  await tread(page, 1, 1);
  await press(page, "It is at rest");
  const holding = page.getByRole("button", { name: "I am holding it" });
  const hold = async (told, work) => {
    await shows(page, told);
    await expect(holding).toBeDisabled();
    await work();
    await expect(holding).toBeEnabled();
    await page.keyboard.press("Enter");
  };
  await hold("Turn the wheel left", () => turn(page, -0.4));
  await inspect(page, "driving-wheel");
  await hold("to the right", () => turn(page, 0.4));
  await hold("Press the accelerator", () => turn(page, 0).then(() => tread(page, 1, -1)));
  await hold("Press the brake", () => tread(page, -1, 1));

  // After a reload the pedals read as half way down, which must not move the car.
  await page.reload();
  await press(page, "I’m ready");
  await live(page);
  await turn(page, -0.2);
  await expect(lit(page, "car.steer")).toHaveText("Wheel left");
  await turn(page, 0);
  await expect(lit(page, "car.steer")).toHaveCount(0);
  await tread(page, 1, -0.5);
  await expect(lit(page, "car.pedal")).toHaveText("Accelerator");
  await photograph(page, "driving-play");
  await expect(page.locator(".readout")).toHaveCount(0);
  await server.stop();
  expect(inputs(server)).toEqual(["car.steer=-0.5", "car.steer=0", "car.pedal=0.77"]);
});

test(
  "the mouse steers by its place, and a gamepad's trigger drives to the goal",
  locksPointer,
  async ({ server, visit }) => {
    await server.serveStudy(driveBy("mouse", "joystick"));
    const page = await visit(server.links[0], () => {
      const buttons = [...Array(7).fill({ pressed: false, value: 0 }), { pressed: true, value: 0.8 }];
      navigator.getGamepads = () => [{ id: "gamepad", index: 0, connected: true, axes: [0, 0], buttons }];
    });
    await pass(page, "Solo flight");
    await shows(page, "Mouse left or right");
    const { width } = page.viewportSize();
    await page.mouse.move(width * 0.9, 300);
    await expect(lit(page, "car.steer")).toBeVisible();
    await page.mouse.move(width / 2 + 5, 300);
    await expect(lit(page, "car.steer")).toHaveCount(0);
    await pass(page, "Test, on your own");
    await expect(page.locator(".driving")).toBeVisible();
    await page.mouse.move(width / 2 + 28, 300);
    const scores = await scoresOnScreen(page);
    expect(scores.score_success).toBe("1");
    expect(scores).not.toHaveProperty("score_path_danger");
    await photograph(page, "driving-scores");
    expect(inputs(server).sort()).toEqual(["car.pedal=0.8", "car.steer=0.05"]);
    expect(Number(server.table("trials")[0].score_path_danger)).toBeGreaterThan(0);
    server.verify();
  },
);

test("one person steers by keys while another works the pedal", async ({ server, visit }) => {
  const step = { practice: "shared", cast: { steering: "a", pedal: "b" } };
  // It turns slowly, so that it reaches the goal however long a key press takes.
  const set = { ...short, split: true, "start.heading": 0, "car.turn": 0.1 };
  await server.serveStudy(pairStudy({ game: "driving", set }, [step]));
  const pages = await together([0, 1], () => visit(server.links[0]));
  await together(pages, (page) => pass(page, "Two to a ship"));
  await together(pages, (page) => pass(page, "Practice, with a partner"));
  await together(pages, live);
  const [steering, pedal] = (await pages[0].locator("[data-control='car.steer']").count()) ? pages : pages.toReversed();
  await steering.keyboard.press("ArrowUp");
  await pedal.keyboard.press("ArrowLeft");
  await steering.keyboard.press("ArrowRight");
  await photograph(steering, "driving-split");
  await pedal.keyboard.down("ArrowUp");
  await together(pages, (page) => heading(page, "Your scores"));
  expect(inputs(server)).toEqual(["car.steer=1", "car.steer=0", "car.pedal=1"]);
  expect(
    server
      .table("trials")
      .map((row) => `${row.role} ${row.score_success}`)
      .sort(),
  ).toEqual(["pedal 1", "steering 1"]);
});

test("a replay draws the measures that the recording holds", async ({ server, visit }) => {
  const trace = server.file("trace.csv");
  const obstacles = ["--set", "obstacles.static=6", "--set", "obstacles.mobile=3"];
  const path = server.record("drive", "driving", ...obstacles, "--trace", trace);
  const page = await visit(await server.replay(path));
  await page.getByLabel("Show the measures").check();
  await page.getByLabel("Tick", { exact: true }).fill("350");
  await page.keyboard.press("Enter");
  const rows = readCSV(trace).slice(0, 350);
  const row = rows.at(-1);
  const marks = rows.map(({ decision }) => decision).join("");
  await expect(page.locator(".readout .vector dd")).toHaveText(marks.replace(/(.)\1+/g, "$1"));
  await expect(page.locator(".readout")).toContainText(`Danger${Number(row.danger).toFixed(3)}`);
  await expect(page.locator(".readout")).toContainText(`Current group${row.current_group}`);
  await inspect(page, "driving-replay");
});

test("the layout editor works by keyboard and mouse, and saves a study", async ({ server, visit }) => {
  await server.start();
  const page = await visit(server.staff);
  await follow(page, "Driving layout");
  await page.getByRole("button", { name: "Add a static obstacle" }).press("Enter");
  await expect(page.getByRole("button", { name: "Obstacle 1, at 280, 180" })).toBeFocused();
  for (const key of ["ArrowRight", "Shift+ArrowLeft", ...Array(7).fill("ArrowDown")]) await page.keyboard.press(key);
  for (const key of ["Enter", "Tab", "Tab", "Tab", "4", "9", "0", "Enter"]) await page.keyboard.press(key); // its height
  await expect(page.getByRole("alert")).toContainText("cuts the start off from the goal");
  await expect(page.getByRole("button", { name: "Save as a study" })).toBeDisabled();
  await press(page, "Undo");

  await press(page, "Add a mobile obstacle");
  const mobile = await page.locator(".board .mobile rect").boundingBox();
  await page.mouse.move(mobile.x + 5, mobile.y + 5);
  await page.mouse.down();
  await page.mouse.move(mobile.x + 200, -50, { steps: 3 });
  await page.mouse.up();
  await shows(page, "A study will accept this layout.");
  const text = await page.getByLabel("Paste this under").inputValue();
  expect(text).toMatch(/- 289 250 50 50\n +- \d{3} 25 50 50 3 0\n/);
  await inspect(page, "driving-editor");

  const path = server.write("layout.yaml", await download(page, "Save as a study"));
  expect(server.command("study", "check", path)).toContain("no mistakes");
  await press(page, "Draw one");
  await expect(page.locator(".board .obstacle")).toHaveCount(6);
  await page.getByLabel("Open a saved one").setInputFiles(path);
  await expect(page.getByLabel("Paste this under")).toHaveValue(text);
  server.write("layout.yaml", "set:\n  start: {x: 40}\n");
  await page.getByLabel("Open a saved one").setInputFiles(path);
  await expect(page.getByRole("alert")).toContainText("Line 2: the editor can open only");
});

test("the results page draws the paper's figures", async ({ server, page }) => {
  const sets = {
    few: { "obstacles.mobile": 1 },
    many: { "obstacles.mobile": 3 },
    fast: { "obstacles.mobile": 3, "obstacles.speed": 6 },
    same: short,
  };
  const study = {
    ...soloStudy({}),
    trials: Object.fromEntries(Object.entries(sets).map(([name, set]) => [name, { game: "driving", set }])),
    sessions: { one: { seats: ["a"], steps: Object.keys(sets).map((name) => ({ test: name, repeat: 2 })) } },
  };
  const [file, path] = [server.write("study.yaml", study), server.file("results.html")];
  server.command("pilot", file, "--data", server.data);
  const figure = (name) => page.locator(`[data-figure=${name}]`);
  for (const command of [
    ["results", "--data", server.data],
    ["analyze", "danger", server.data],
  ]) {
    server.command(...command, "--out", path);
    await page.goto(pathToFileURL(path).href);
    await shows(page, /bots/);
    await expect(figure("success_mobile").locator(".chart [aria-label=dot] > *")).toHaveCount(2);
    await expect(figure("success_speed").locator(".chart svg")).toBeVisible();
    await expect(figure("limits").getByRole("row", { name: "P0002" })).toContainText("3 or more");
    await expect(figure("dmr").getByRole("row", { name: "Mean" })).toContainText("100.0000");
    await figure("decisions").getByLabel("Show").selectOption({ index: 2 });
    await expect(figure("decisions").getByRole("img").first()).toHaveAccessibleName(/P0001, session 1, trial 3/);
    await expect(figure("decisions")).toContainText("threshold 0.2");
  }
  await heading(page, "Tactics in the driving game");
  await inspect(page, "driving-results");
});
