// Two people at one computer.

import {
  expect,
  heading,
  inspect,
  live,
  locksPointer,
  pairStudy,
  pass,
  press,
  pseudonym,
  scoresOnScreen,
  sharedStep,
  shows,
  slow,
  test,
} from "./harness";

const share = { enrolment: { share: true } };

const turn = (page) => page.getByRole("navigation").locator("[aria-current=true] bdi");
const switchTo = (page, name) => page.getByRole("navigation").getByRole("button", { name }).click();

/** Returns the two pseudonyms as [pilot, manager], and gives the pilot the turn. */
async function roles(page) {
  await shows(page, /You are the (pilot|manager)/);
  const both = (await pseudonym(page)) === "P0001" ? ["P0001", "P0002"] : ["P0002", "P0001"];
  if (!(await page.getByText("You are the pilot").isVisible())) both.reverse();
  await switchTo(page, both[0]);
  return both;
}

async function brief(page, names) {
  for (const name of names) {
    await heading(page, "Before you start");
    await shows(page, `It is the turn of ${name}`);
    await page.keyboard.press("Enter");
  }
  await live(page);
}

/** Exports the controls that each of some participants pressed. */
function presses(server, ...participants) {
  const [trials, inputs] = [server.table("trials"), server.table("inputs")];
  return participants.map((participant) => {
    const { player } = trials.find((row) => row.participant === participant);
    return inputs.filter((row) => row.player === player && row.value === "1").map((row) => row.control);
  });
}

test("one takes the keyboard and the other the mouse, and they play their solo games in turn", {
  tag: [locksPointer.tag, slow.tag],
}, async ({ server, visit }) => {
  const shared = {
    set: { duration: "3s" },
    roles: {
      pilot: { controls: ["ship.turn", "ship.thrust", "missile.fire"] },
      manager: { controls: ["mine.identify", "bonus.points", "bonus.missiles"] },
    },
    fallback: "mouse",
    bindings: {
      keyboard: { "mine.identify": "Space" },
      mouse: { "ship.turn": ["MouseLeft", "MouseRight"], "ship.thrust": "MouseMiddle", "missile.fire": "MouseBack" },
    },
  };
  await server.serveStudy({ ...pairStudy(shared, [sharedStep, { test: "solo" }]), ...share });
  const page = await visit(server.links[0]);
  await pass(page, "Two to a ship");
  await press(page, "Add another person at this computer");
  await page.getByLabel("Their personal link").pressSequentially("was it this?\n");
  await shows(page, "That is not a personal link");
  await inspect(page, "station-add");
  await page.getByRole("link", { name: "join or sign in" }).click();
  await shows(page, "You are joining someone");
  await inspect(page, "station-join");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/\/p\/\w+\+\w+$/);

  const [pilot, manager] = await roles(page);
  await pass(page, "Practice, with a partner");
  await expect(turn(page)).toHaveText(manager);
  await shows(page, `${pilot} is already using these: Space`);
  await expect(page.getByRole("button", { name: "I’m ready" })).toBeDisabled();
  await inspect(page, "station-clash");
  await press(page, "Use the mouse instead");
  await press(page, "I’m ready, with the mouse");
  await heading(page, "Before you start");
  await inspect(page, "station-briefing");
  await brief(page, ["P0001", "P0002"]);
  await page.keyboard.press("Space");
  await page.mouse.down({ button: "right" });
  await page.mouse.up({ button: "right" });
  await expect(page.locator("canvas")).toHaveCount(1);
  await inspect(page, "station-play");

  const screens = {};
  for (const name of [manager, pilot]) {
    await switchTo(page, name);
    screens[name] = await scoresOnScreen(page);
    await press(page, "Continue");
    await pass(page, "Test, on your own");
    await expect(page.locator("[data-player]")).toHaveAttribute("data-player", name);
    await pass(page, "Your scores");
    await heading(page, "You have finished");
  }
  await press(page, `Take ${pilot} off this computer`);
  await inspect(page, "station-remove");
  await press(page, "Take me off");
  await expect(page).toHaveURL(/\/p\/\w+$/);
  await shows(page, manager);

  expect(server.table("trials").slice(0, 2)).toMatchObject([
    { participant: pilot, device: "keyboard", shared_screen: "1", ...screens[pilot] },
    { participant: manager, device: "mouse", shared_screen: "1", ...screens[manager] },
  ]);
  expect(presses(server, pilot, manager)).toEqual([["missile.fire"], ["mine.identify"]]);
});

/** Stands in for two sticks of one model. */
function twinSticks() {
  window.pads = [0, 1].map((index) => {
    return { id: "twin", index, connected: true, axes: [0, 0], buttons: [0, 1, 2, 3].map(() => ({ pressed: false })) };
  });
  navigator.getGamepads = () => window.pads;
}

const hold = (page, pad, button, pressed) =>
  page.evaluate(([p, b, to]) => Object.assign(window.pads[p].buttons[b], { pressed: to }), [pad, button, pressed]);
const tilt = (page, pad, axes) => page.evaluate(([p, to]) => Object.assign(window.pads[p], { axes: to }), [pad, axes]);

test("each claims one of two identical pads", async ({ server, visit }) => {
  const on = (...names) => ({ controls: Object.fromEntries(names.map((name) => [name, "joystick"])) });
  const shared = {
    set: { duration: "3s" },
    roles: {
      pilot: on("ship.turn", "ship.thrust", "missile.fire"),
      manager: on("mine.identify", "bonus.points", "bonus.missiles"),
    },
    bindings: { joystick: { "mine.identify": "Button0" } },
  };
  await server.serveStudy({ ...pairStudy(shared), ...share });
  const page = await visit(server.links[0], twinSticks);
  await pass(page, "Two to a ship");
  await heading(page, "Looking for a partner");
  const link = page.url();
  await page.goto(server.links[0]);
  await press(page, "Join as someone new");
  await press(page, "Add another person at this computer");
  await page.getByLabel("Their personal link").fill(link);
  await press(page, "Add them");
  await expect(page.getByRole("navigation")).toBeVisible();
  const [pilot, manager] = await roles(page);

  await shows(page, "press one of its buttons");
  await hold(page, 1, 0, true);
  await press(page, "It is at rest");
  await tilt(page, 1, [-1, -1]);
  await expect(page.getByLabel("Stick left")).toHaveJSProperty("value", 1);
  await tilt(page, 1, [1, 1]);
  await press(page, "Save calibration");
  await tilt(page, 1, [0, 0]);
  await press(page, "I’m ready");

  // The pilot's button is still down, and does not give their pad away.
  await expect(turn(page)).toHaveText(manager);
  await inspect(page, "station-claim");
  await expect(page.getByRole("button", { name: "I’m ready" })).toBeDisabled();
  await hold(page, 0, 2, true);
  await press(page, "I’m ready");
  await hold(page, 0, 2, false);
  await hold(page, 1, 0, false);

  await brief(page, ["P0002", "P0001"]);
  const lit = (name) => page.locator(`[data-player=${name}] .lit`);
  await hold(page, 0, 0, true);
  await expect(lit(manager)).toBeVisible();
  await expect(lit(pilot)).toHaveCount(0);
  await hold(page, 1, 0, true);
  await expect(lit(pilot)).toBeVisible();
  await heading(page, "Your scores");
  expect(presses(server, pilot, manager)).toEqual([["missile.fire"], ["mine.identify"]]);
});

test("nobody can commit while another here waits for someone elsewhere", async ({ server, visit }) => {
  await server.serveStudy({ ...pairStudy({}), ...share });
  const page = await visit(server.links[0]);
  const elsewhere = await visit(server.links[0]);
  const links = [];
  for (const team of [0, 1]) {
    for (const each of [page, elsewhere]) {
      await each.goto(server.links[0]);
      await press(each, team ? "Join as someone new" : "Join the study");
    }
    await heading(page, "Practice, with a partner");
    links.push(page.url());
  }
  await page.goto(`${links[0]}+${links[1].split("/").at(-1)}`);
  await heading(page, "Practice, with a partner");
  const waiter = await pseudonym(page);
  await page.keyboard.press("Enter");
  await shows(page, `${waiter} is waiting to play at this computer`);
  await expect(page.getByRole("button", { name: "I’m ready" })).toBeDisabled();
  await inspect(page, "station-blocked");

  await switchTo(page, waiter);
  await press(page, "Back to the instructions");
  await page.getByRole("navigation").locator("[aria-current=false]").click();
  await expect(page.getByRole("button", { name: "I’m ready" })).toBeEnabled();
});
