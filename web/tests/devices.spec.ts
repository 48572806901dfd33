import {
  expect,
  heading,
  inputs,
  inspect,
  lit,
  live,
  locksPointer,
  pass,
  photograph,
  scoresOnScreen,
  shows,
  soloStudy,
  test,
} from "./harness";

const joystickAndMouse = {
  "ship.turn": "joystick",
  "ship.thrust": "joystick",
  "missile.fire": "joystick",
  "mine.identify": "mouse",
  "bonus.points": "mouse",
  "bonus.missiles": "mouse",
};

/** Stands in for a worn stick, which rests off centre and reaches only part of its range. */
function wornStick() {
  const buttons = [0, 1, 2, 3].map(() => ({ pressed: false }));
  window.pad = { id: "worn stick", index: 1, connected: true, axes: [0.3, 0.2], buttons };
  navigator.getGamepads = () => [null, window.pad];
}

const tilt = (page, axes) => page.evaluate((to) => Object.assign(window.pad, { axes: to }), axes);

/** Works a control until it lights, and then lets it go. */
async function work(page, control, down, up) {
  await down();
  await expect(lit(page, control)).toBeVisible();
  await up();
  await expect(lit(page, control)).toHaveCount(0);
}

test("a calibrated joystick, a mouse and a pedal all reach the game", locksPointer, async ({ server, visit }) => {
  const controls = { ...joystickAndMouse, "tapper.tap": "tapper" };
  await server.serveStudy(
    soloStudy({ set: { duration: "8s", "tapper.enabled": true }, roles: { player: { controls } } }),
  );
  const page = await visit(server.links[0], wornStick);
  await pass(page, "Solo flight");
  const ready = page.getByRole("button", { name: "I’m ready" });
  await expect(ready).toBeDisabled();

  await page.getByRole("button", { name: "It is at rest" }).click();
  const save = page.getByRole("button", { name: "Save calibration" });
  await expect(save).toBeDisabled();
  await tilt(page, [-0.2, -0.3]);
  await expect(page.getByLabel("Stick left")).toHaveJSProperty("value", 0.5);
  await inspect(page, "calibrate");
  await tilt(page, [0.8, 0.7]);
  await expect(save).toBeEnabled();
  await tilt(page, [0.3, 0.2]);
  await save.click();
  await page.keyboard.press("PageDown"); // as many pedals do
  await expect(page.locator("[data-control='tapper.tap']")).toContainText("Page Down");
  await ready.click();
  await shows(page, "the beat for the tapper");
  await pass(page, "Before you start");

  await live(page);
  const rest = () => tilt(page, [0.3, 0.2]);
  const trigger = (pressed) => page.evaluate((p) => Object.assign(window.pad.buttons[0], { pressed: p }), pressed);
  await work(page, "ship.turn", () => tilt(page, [-0.2, 0.2]), rest);
  await work(page, "ship.thrust", () => tilt(page, [0.3, -0.3]), rest);
  await work(
    page,
    "missile.fire",
    () => trigger(true),
    () => trigger(false),
  );
  for (const button of ["right", "left", "middle"]) {
    await page.mouse.down({ button });
    await page.mouse.up({ button });
  }
  await page.keyboard.press("KeyW"); // the keyboard is not this player's device
  await page.keyboard.press("PageDown");
  await page.keyboard.press("PageDown");
  await page.evaluate(() => Object.assign(window.pad, { connected: false }));
  await expect(page.getByRole("alert")).toContainText("Connect your joystick");
  await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
  await photograph(page, "devices");

  expect(await scoresOnScreen(page)).toMatchObject({ score_taps: "2", score_missiles_fired: "1" });
  const buttons = [
    "ship.thrust",
    "missile.fire",
    "mine.identify",
    "bonus.points",
    "bonus.missiles",
    "tapper.tap",
    "tapper.tap",
  ];
  expect(inputs(server)).toEqual(["ship.turn=-1", "ship.turn=0", ...buttons.flatMap((b) => [`${b}=1`, `${b}=0`])]);
  const [row] = server.table("trials");
  expect(row).toMatchObject({ device: "joystick+mouse+tapper", device_fallback: "0", unfocused_ms: "0" });
  expect(Math.min(row.unplugged_ms, row.hidden_ms)).toBeGreaterThan(0);
});

test(
  "without a joystick one gets the study's fallback, on keys by position",
  locksPointer,
  async ({ server, visit }) => {
    const roles = { player: { controls: joystickAndMouse } };
    await server.serveStudy(soloStudy({ set: { duration: "3s" }, roles, fallback: "keyboard", interpolate: false }));
    const page = await visit(server.links[0]);
    await pass(page, "Solo flight");
    await shows(page, "With no joystick or gamepad, you will use the keyboard.");
    await inspect(page, "fallback");
    await page.getByRole("button", { name: "I’m ready, with the keyboard" }).click();
    await pass(page, "Before you start");
    await live(page);

    // On a French keyboard, the key in W's place prints Z, and W is elsewhere.
    const devtools = await page.context().newCDPSession(page);
    for (const key of [
      { key: "w", code: "KeyZ" },
      { key: "z", code: "KeyW" },
    ]) {
      for (const type of ["keyDown", "keyUp"]) await devtools.send("Input.dispatchKeyEvent", { type, ...key });
    }
    await heading(page, "Your scores");
    expect(inputs(server)).toEqual(["ship.thrust=1", "ship.thrust=0"]);
    expect(server.table("trials")).toMatchObject([
      { device: "keyboard+mouse", device_fallback: "1", interpolate: "0" },
    ]);
  },
);

test("without a joystick or a fallback one is told why one cannot start", async ({ server, visit }) => {
  await server.serveStudy(soloStudy({ roles: { player: { controls: joystickAndMouse } } }));
  const page = await visit(server.links[0]);
  await pass(page, "Solo flight");
  await shows(page, "needs a joystick or gamepad, and the study allows nothing in its place");
  await expect(page.getByRole("button", { name: "I’m ready" })).toBeDisabled();
});
