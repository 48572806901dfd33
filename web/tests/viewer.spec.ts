// Capture the flag in three dimensions.

import { readFileSync } from "node:fs";
import {
  downloaded,
  expect,
  inspect,
  live,
  locksPointer,
  pass,
  photograph,
  shows,
  slow,
  soloStudy,
  test,
  upload,
} from "./harness";
import { member, pickTroop, replayMatch, small } from "./troops";

/** Notes what each picture holds. It can be read only just after it is drawn, which is when its labels are cleared. */
function notePictures() {
  const { reset, fillText } = CanvasRenderingContext2D.prototype;
  Object.assign(CanvasRenderingContext2D.prototype, {
    reset() {
      const copy = new OffscreenCanvas(64, 64).getContext("2d");
      copy.drawImage(this.canvas.previousElementSibling, 0, 0, 64, 64);
      globalThis.picture = copy.getImageData(0, 0, 64, 64).data.reduce((sum, n) => (Math.imul(sum, 31) + n) | 0);
      reset.call(this);
    },
    fillText(text, x, y) {
      globalThis.labels = { ...globalThis.labels, [text]: { x, y } };
      fillText.call(this, text, x, y);
    },
  });
}

test("a replay is seen through every camera, and its tools save what they say", slow, async ({ server, visit }) => {
  const { link } = await replayMatch(server);
  const page = await visit(`${link}?tick=60`, notePictures, small);
  const picture = () => page.evaluate(() => globalThis.picture);
  const save = async (key) => readFileSync(await downloaded(page, () => page.keyboard.press(key)));
  page.on("filechooser", (chooser) => chooser.setFiles(upload("bad.path", "0 1 2 3 0 0 0 1 40\r\n1 2 3\r\n")));
  await expect.poll(picture).toBeDefined();

  const [[name, { x, y }]] = await page.evaluate(() => Object.entries(globalThis.labels));
  await page.getByRole("img", { name: "The field, with" }).click({ position: { x, y: y + 20 } });
  await expect(page.getByLabel("Troop", { exact: true })).toHaveValue(name.split(" ")[0]);
  await page.getByLabel("Troop", { exact: true }).press("h");
  await shows(page, "Send the camera home");
  await inspect(page, "viewer-help");

  // Each of these shows something that has not been seen before.
  const seen = [await picture()];
  for (const keys of [..."273456", "v", "l", "t", "w", "w", "we", "]", "e"]) {
    for (const key of keys) await page.keyboard.press(key);
    await expect.poll(async () => seen.includes(await picture()), { message: keys, intervals: [20] }).toBe(false);
    seen.push(await picture());
  }
  await page.keyboard.type("ec");
  await shows(page, "Backface culling off");

  expect((await save("O")).toString("hex", 0, 3)).toBe("ffd8ff");
  const model = await save("o");
  const { nodes, images } = JSON.parse(model.toString("utf8", 20, 20 + model.readUInt32LE(12)));
  expect(nodes.map((node) => node.name)).toEqual(expect.arrayContaining(["ground", "walls", "medic gear", "flag"]));
  expect(images.length).toBeGreaterThan(1);

  await page.keyboard.type("5z");
  await page.keyboard.down("i");
  await page.waitForTimeout(900);
  await page.keyboard.up("i");
  const poses = (await save("Z")).toString().trim().split("\n");
  expect(poses.at(-1).split(" ")[1]).not.toBe(poses[0].split(" ")[1]);
  await shows(page, "Playing the camera path");
  await page.keyboard.press("1");
  await page.keyboard.press("P");
  await shows(page, "bad.path is not a camera path: line 2 must have nine numbers");

  // The replay keeps its own keys, which the paper's viewer also used.
  await page.keyboard.press("+");
  await expect(page.getByLabel("Speed")).toHaveValue("2");
  await expect(page.getByText("Fusion distance")).toHaveCount(0);
  await expect(page.locator(".space")).toHaveAttribute("data-tick", "60");
});

function withoutWebGL() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    return kind === "2d" ? getContext.call(this, kind, ...rest) : null;
  };
}

test("a troop is explained at any tick, even without WebGL", async ({ server, visit }) => {
  const { link, placeAt } = await replayMatch(server);
  const page = await visit(link, withoutWebGL);
  await shows(page, "This game needs WebGL 2");
  await pickTroop(page, "allied.1");
  for (const tick of [300, 20, 30]) {
    await page.getByLabel("Tick", { exact: true }).fill(String(tick));
    await expect(member(page, "Position")).toHaveText(placeAt(tick));
    await expect(member(page, "task")).toHaveText("get_flag");
    await expect(page.locator("[data-lines=Printed] li")).toHaveText(tick > 20 ? ["21 <b>ouch</b>"] : []);
  }
  await expect(page.locator("[data-lines=Messages] li").last()).toHaveText("21 to allied.2: calls for medic");
  await inspect(page, "viewer-flat");
});

test(
  "a participant plays a troop by keys and mouse, and sees only what it does",
  locksPointer,
  async ({ server, visit }) => {
    const study = soloStudy({
      game: "ctf",
      set: { map: "yard", "allied.count": 2, "axis.count": 1, "walk.speed": 0.2 },
    });
    const cast = { "allied.1": "a", allied: "b", axis: "c" };
    study.sessions.one = { seats: ["a", "b", "c"], steps: [{ test: "only", cast }] };
    study.conditions.alone.players = { p: "human", q: { agent: "stock" }, r: { agent: "idle" } };
    study.conditions.alone.sessions[0].seats = { a: "p", b: "q", c: "r" };
    await server.serveStudy(study);

    const page = await visit(server.links[0], undefined, small);
    const frames = [];
    page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => frames.push(JSON.parse(payload).frame)),
    );
    await pass(page, "Solo flight");
    await pass(page, /Test/);
    await shows(page, "Fetch the flag to the blue base");
    await pass(page, "Before you start");
    await live(page);
    const self = () => frames.findLast(Boolean).view.troops[0];
    const field = await page.getByRole("img", { name: "The field, with" }).boundingBox();
    const [x, y] = [field.x + field.width / 2, field.y + field.height / 2];
    await page.keyboard.press("j");
    await page.keyboard.type("\nwait for me\n");
    await page.mouse.click(x, y, { button: "right" });
    await page.mouse.click(x, y);
    await expect.poll(() => [self().ammo < 100, self().route.length > 0]).toEqual([true, true]);
    await expect(page.getByRole("log")).toContainText(/You Medic!.*allied.2 On my way/);
    await expect(page.getByRole("log")).toContainText("You wait for me");
    await photograph(page, "viewer-playing");
    await server.stop();

    const known = frames.flatMap((frame) => (frame ? [...frame.view.troops, ...frame.view.seen] : []));
    expect(known.filter(({ team }) => team === "axis")).toEqual([]);
    expect(frames.some((frame) => frame?.reports)).toBe(false);
    server.verify();
  },
);
