// Exercises in the browser. Chromium draws three dimensions in software here, so the plan carries most of the logic.

import { expect, inspect, live, pass, photograph, press, shows, slow, soloStudy, test, together } from "./harness";

const yard = {
  title: "Yard",
  duration: "5m",
  knowledge: "rules.yaml",
  roles: {
    guard: { kind: "trainee", label: "Guard", carries: { flag: 1 }, brief: "Look round the yard." },
    keeper: {
      kind: "role player",
      label: "Keeper",
      brief: "You lost the key.",
      dialogue: {
        key: { ask: "Where is the key?", answer: "In the shed.", words: ["lock"] },
        dog: { ask: "Is there a dog?", answer: "Only an old one." },
      },
    },
    office: { kind: "role player", label: "Office", remote: true },
  },
  items: { flag: { model: "marker", label: "Flag" } },
  actions: { open: { label: "Open it", on: "chest", result: "It is empty." } },
  layouts: {
    yard: {
      size: [40, 20],
      objects: {
        chest: { model: "crate", label: "Chest", at: [12, 10], finding: "Its lid is loose." },
        ghost: { model: "person", label: "Ghost", at: [8, 6], hidden: true },
      },
      starts: { guard: { at: [5, 10] }, keeper: { at: [20, 10], heading: 180 } },
    },
    lane: { label: "Lane", size: [20, 20], starts: { guard: { at: [2, 2] }, keeper: { at: [9, 9] } } },
  },
  checklist: {
    search: {
      label: "Search",
      tasks: {
        chest: { text: "Examines the chest", prompt: "Look at the chest.", earn: { examine: "chest" } },
        manner: { text: "Is polite", marks: 2 },
      },
    },
  },
  injects: { haunt: { label: "Haunt them", do: "facts.haunted = True" } },
};

const rules = `facts: {haunted: no}
rules:
  a ghost walks: {if: facts.haunted, then: 'SetVisibility("ghost", True)'}
events:
  a bell tolls: {lasts: 5s, difficulty: 1, then: 'say("", "Dong.")'}
`;

/** Writes a scenario's folder, and returns its path. */
function write(server, scenario, files = {}) {
  const all = { "scenario.yaml": scenario, "rules.yaml": rules, ...files };
  for (const [name, content] of Object.entries(all)) server.write(`yard/${name}`, content);
  return server.file("yard");
}

/** Runs it with a person in each of some roles, and returns their pages once play is under way. */
async function play(server, open, dir, roles, ...flags) {
  const people = roles.flatMap((role) => ["--agent", `${role}=human`]);
  const output = await server.launch(
    ["run", "scenario", "--set", `scenario=${dir}`, ...people, ...flags],
    /Play begins/,
  );
  const pages = await together(output.match(/http:\S+\/play\/\w+/g), open);
  await together(pages, (page) => press(page, "I am ready"));
  await together(pages, live);
  return pages;
}

const button = (page, name) => page.getByRole("button", { name }).first();
const tab = (page, name) => page.getByRole("tab", { name }).click();
const at = (page, place) => expect(page.locator(".scenario")).toHaveAttribute("data-at", place);
const hears = (page, text) => expect(page.getByRole("log")).toContainText(text);
const told = (page, text) => expect(page.locator(".heads-up")).toContainText(text);

test("a trainer steers a trainee on the plan, and the replay shows each one's view", async ({ server, visit }) => {
  const file = server.file("yard.jsonl.zst");
  const flags = ["--preset", "plan", "--set", "guided=true", "--record", file];
  const [guard, trainer] = await play(
    server,
    (link) => visit(link),
    write(server, yard),
    ["guard.1", "trainer"],
    ...flags,
  );

  await guard.keyboard.press("ArrowDown");
  await at(guard, "5.0 11.0");
  await guard.keyboard.press("t");
  await guard.keyboard.type("was sad\n");
  await hears(trainer, "Guard was sad");
  await at(guard, "5.0 11.0");
  await guard.keyboard.press("Escape");
  await told(guard, "Look at the chest.");
  await guard.keyboard.type("ne");
  await told(guard, "Chest: Its lid is loose.");
  await guard.keyboard.type("r1");
  await shows(guard, "Flag ×0");
  await guard.keyboard.press("1");
  await told(guard, "You have none of those left.");
  await inspect(guard, "scenario-plan");

  await guard.keyboard.type("fm");
  await told(guard, "Click where the tape ends");
  const { x, y, width, height } = await guard.locator("svg [data-thing='guard.1'] .ring").boundingBox();
  const scale = await guard.locator(".scenario-plan > svg > g").evaluate((g) => g.getCTM().a);
  await guard.mouse.move(x + width / 2, y + height / 2);
  await guard.mouse.down();
  await guard.mouse.move(x + width / 2, y + height / 2 + 4 * scale, { steps: 2 });
  await guard.mouse.up();
  await at(guard, / 1[45]\.\d$/);
  await guard.keyboard.press("m");
  await tab(guard, "Notebook");
  await expect(guard.locator(".jottings b")).toHaveText([
    /^Measured (4|3\.9\d|4\.0\d) m/,
    "Photograph",
    "Open it · Chest",
    "Chest",
  ]);
  await photograph(guard, "scenario-notebook");

  const ghost = (page) => page.locator("svg [data-thing=ghost]");
  await expect(ghost(trainer)).toHaveClass("ghost");
  await expect(ghost(guard)).toHaveCount(0);
  await trainer.keyboard.press("b");
  await button(trainer, "Haunt them").click();
  await expect(ghost(guard)).toHaveCount(1);
  await expect(trainer.locator(".jottings li")).toHaveText(/Bookmark/);
  await inspect(trainer, "scenario-run");

  await tab(trainer, "Marks");
  await expect(trainer.getByLabel(/Examines the chest \d:\d\d · Guard/)).toBeChecked();
  await trainer.getByLabel("Is polite").click();
  await expect(trainer.locator(".total")).toHaveText("3 of 3");
  await inspect(trainer, "scenario-marks");

  await tab(trainer, "Rules");
  await expect(trainer.locator("li.rule")).toContainText(/a ghost walks.*haunted/);
  await trainer.getByLabel("Its time").fill("4:00");
  await press(trainer, "Add");
  await trainer.locator("summary", { hasText: "Facts" }).click();
  await expect(trainer.getByLabel("haunted")).toBeChecked();
  await press(trainer, "Fire: a bell tolls");
  await hears(guard, "Dong.");
  await inspect(trainer, "scenario-rules");

  await tab(trainer, "Script");
  const send = async (text) => {
    await trainer.locator("textarea").fill(text);
    await trainer.keyboard.press("Control+Enter");
  };
  await send("x = 1\nnonsense()");
  await expect(trainer.locator(".replies code")).toHaveText("nonsense()");
  await inspect(trainer, "scenario-script");
  await press(trainer, "Replace rules");
  await send(`rules:\n  a wail: {if: facts.haunted, then: 'say("ghost", "Woo", "all")'}`);
  await expect(guard.locator(".speaking", { hasText: "Woo" })).toContainText("Ghost");

  await tab(trainer, "Run");
  await trainer.getByLabel("Layout").selectOption("Lane");
  await press(trainer, "Load…");
  await press(trainer, "Load it");
  await at(guard, "2.0 2.0");
  await tab(guard, "Do");
  await press(guard, "Finish…");
  await press(guard, "I have finished");
  await server.finished;

  await trainer.goto(await server.replay(file));
  await expect(ghost(trainer)).toHaveClass("ghost");
  await trainer.keyboard.press("End");
  await expect(trainer.getByRole("application")).toHaveAccessibleName("Plan: Lane");
  await tab(trainer, "Marks");
  await expect(trainer.getByLabel("Is polite")).toBeChecked();
  await expect(trainer.getByLabel("Is polite")).toBeDisabled();
  await trainer.getByLabel("View of").selectOption("1");
  await shows(trainer, "It is empty.");
  await expect(trainer.getByRole("tab")).toHaveText(["Notebook", "Brief"]);
  await inspect(trainer, "scenario-replay");
});

test("one person asks as a trainee, and answers as two role players", async ({ server, visit }) => {
  write(server, yard);
  await server.serveStudy(soloStudy({ game: "scenario", preset: "plan", set: { scenario: "yard/scenario.yaml" } }));
  const page = await visit(server.links[0]);
  await pass(page, "Solo flight");
  await shows(page, "Test, on your own");
  await expect(page.getByText("Your controls"), "which are for three dimensions").toHaveCount(0);
  await pass(page, /Test/);
  await pass(page, "Before you start");
  await live(page);
  const hat = (name) => page.getByRole("group", { name: "Your parts" }).getByRole("button", { name }).click();
  const panel = page.getByRole("tabpanel");

  await tab(page, "Ask");
  await button(panel, "Keeper").click();
  await expect(button(panel, "Where is the key?")).toHaveCount(0);
  await page.getByLabel("Your question").fill("how do I undo the locks");
  await expect(panel.locator(".stack button")).toHaveText(["Where is the key?"]);
  await button(panel, "Where is the key?").click();
  await told(page, "They cannot hear you from here.");

  await hat("Keeper");
  for (let x = 19; x > 13; x--) {
    await page.keyboard.press("a");
    await at(page, `${x}.0 10.0`);
  }
  await hat("Guard");
  await at(page, "5.0 10.0");
  await tab(page, "Ask");
  await button(panel, "Keeper").click();
  await page.getByLabel("Your question").fill("key");
  await page.keyboard.press("Enter");
  await expect(button(panel, "Where is the key?")).toBeFocused();
  await page.keyboard.press("Enter");
  await page.getByLabel("Your question").fill("Who mows?");
  await page.keyboard.press("Enter");

  await hat("Keeper 2");
  await inspect(page, "scenario-role-player");
  await panel.locator(".chosen button", { hasText: "In the shed." }).click();
  await hears(page, "Keeper In the shed.");
  await button(panel, "Improvise an answer").click();
  await page.keyboard.type("A goat.\n");
  await hears(page, "Keeper A goat.");
  await page.getByLabel("Search the script").fill("mow");
  await expect(panel.locator(".jottings li")).toHaveText(["Who mows?A goat."]);
  await hat("Office");
  await shows(page, "You are on the radio");
});

/** A red triangle whose file embeds its points, its picture and an animation that spins it. */
function sail(points = 3) {
  const numbers = Float32Array.of(-1, 0, 0, 1, 0, 0, 0, 1, 0.1, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 0, 1, 0, 0.6, 0, 0.8);
  const accessor = (byteOffset, count, type, more) => ({
    bufferView: 0,
    componentType: 5126,
    byteOffset,
    count,
    type,
    ...more,
  });
  const red = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";
  return JSON.stringify({
    asset: { version: "2.0" },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
    materials: [{ doubleSided: true, pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0 } }],
    textures: [{ source: 0 }],
    images: [{ uri: `data:image/png;base64,${red}` }],
    animations: [
      {
        name: "spin",
        channels: [{ sampler: 0, target: { node: 0, path: "rotation" } }],
        samplers: [{ input: 2, output: 3 }],
      },
    ],
    accessors: [
      accessor(0, points, "VEC3", { min: [-1, 0, 0], max: [1, 1, 0.1] }),
      accessor(36, 3, "VEC2"),
      accessor(60, 2, "SCALAR"),
      accessor(68, 2, "VEC4"),
    ],
    bufferViews: [{ buffer: 0, byteLength: numbers.byteLength }],
    buffers: [
      {
        byteLength: numbers.byteLength,
        uri: `data:application/octet-stream;base64,${Buffer.from(numbers.buffer).toString("base64")}`,
      },
    ],
  });
}

/** Gives the page a gamepad, and notes where each sound is played from. */
function equip() {
  globalThis.pad = { index: 0, mapping: "standard", axes: [0, 0, 0, 0], buttons: [] };
  navigator.getGamepads = () => [globalThis.pad];
  const { connect } = AudioNode.prototype;
  AudioBufferSourceNode.prototype.connect = function (panner) {
    globalThis.sounding = () => [panner.positionX.value, this.buffer.getChannelData(0).some((n) => Math.abs(n) > 0.1)];
    return connect.call(this, panner);
  };
}

test("a trainee walks among the user's own models, and photographs one", slow, async ({ server, visit }) => {
  const objects = {
    sail: { model: "sail.gltf", label: "Sail", size: [0.2, 3, 3], at: [12, 10], finding: "It is red.", sound: "siren" },
    torn: { model: "torn.gltf", size: [1, 1, 1], at: [12, 14], animation: "spin" },
  };
  const layouts = {
    yard: { ...yard.layouts.yard, ground: "sand", objects: { ...objects, ghost: yard.layouts.yard.objects.ghost } },
  };
  const dir = write(
    server,
    { ...yard, layouts, actions: undefined, checklist: undefined },
    { "sail.gltf": sail(), "torn.gltf": sail(999) },
  );
  const [page] = await play(server, (link) => visit(link, equip, { viewport: { width: 900, height: 480 } }), dir, [
    "guard.1",
  ]);
  await shows(page, "A model could not be drawn");
  await expect.poll(() => page.evaluate(() => globalThis.sounding?.())).toEqual([12, true]);

  await page.keyboard.press("f");
  await tab(page, "Notebook");
  const isRed = (film) => {
    const [r, g, b] = film.getContext("2d").getImageData(film.width / 2, film.height / 2, 1, 1).data;
    return r > 100 && g + b < r;
  };
  expect(await page.locator(".print canvas").evaluate(isRed)).toBe(true);

  const picture = page.getByLabel("View: yard");
  await picture.click();
  await page.keyboard.press("e");
  await told(page, "Sail: It is red.");
  await at(page, /^10\.\d (10\.0|9\.9)/);
  await page.keyboard.down("s");
  await at(page, /^[0-9]\./);
  await page.keyboard.up("s");
  await page.evaluate(() => globalThis.pad.axes.splice(0, 1, -1));
  await at(page, / [0-8]\.\d$/);
  await page.evaluate(() => globalThis.pad.axes.fill(0));
  await inspect(page, "scenario-world");
});
