import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ask, dialog, fill, follow } from "./console";
import { expect, heading, inspect, photograph, press, shows, test, upload } from "./harness";

const choose = (page, label, option) => page.getByLabel(label, { exact: true }).selectOption(option);

async function enter(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press(label === "Words" ? "Tab" : "Enter");
}

/** Waits until all is saved and checked, and returns one of a scenario's files. */
async function saved(page, server, file) {
  await expect(page.getByRole("status").filter({ hasText: "Saved" })).toBeVisible();
  await shows(page, "No mistakes");
  return readFileSync(join(server.data, "scenarios", file), "utf8");
}

test("a trainer builds a scenario from nothing, and types no script", async ({ server, visit }) => {
  await server.start();
  const page = await visit(server.staff);
  await follow(page, "Scenarios");
  await ask(page, "New scenario", { "Short name": "yard spill" });

  await choose(page, "Model to add", "barrel");
  await press(page, "Object");
  const barrel = page.getByRole("application").getByRole("button", { name: "barrel" });
  for (const key of ["ArrowRight", "ArrowRight", "Shift+ArrowUp", "r"]) await barrel.press(key);
  await press(page, "Zone");
  await page
    .getByRole("application")
    .getByRole("button", { name: "Zone" })
    .dragTo(page.getByRole("application"), { targetPosition: { x: 300, y: 100 } });
  await press(page, "Scenery");
  await press(page, "Undo");

  await follow(page, "Roles");
  await enter(page, "New role", "Driver");
  await enter(page, "New question", "What's in it: acid?");
  await page.getByLabel("Answer", { exact: true }).fill('Yes, "strong" acid. #1');
  await page.keyboard.press("Tab");
  await shows(page, "the role driver needs a start");
  await photograph(page, "scenario-roles");
  await follow(page, "Layouts");
  await press(page, "Start for Driver");

  await follow(page, "Injects");
  await enter(page, "New fact", "Leaking");
  await enter(page, "New inject", "It leaks");
  for (const effect of ["say", "hide", "play", "fact"]) await choose(page, "Add an effect", effect);
  await enter(page, "Words", 'It says "hiss".');
  await photograph(page, "scenario-injects");

  await follow(page, "Checklist");
  await enter(page, "New stage", "First look");
  await enter(page, "New task", "Finds out what it is");
  for (const step of ["examine", "ask"]) await choose(page, "Add a step", step);
  await choose(page, "About", { index: 1 });
  await inspect(page, "scenario-checklist");

  const text = await saved(page, server, "yard-spill/scenario.yaml");
  expect(text).toContain("barrel: {model: barrel, label: barrel, at: [22, 14.75], heading: 15}");
  expect(text).toContain("facts.leaking = True");
  expect(text).not.toMatch(/scenery|zone: .*at: \[20, 15\]/);
  await press(page, "Rehearse");
  await shows(page, "In site, a scripted trainee earned 1");
});

test("a built-in scenario keeps its comments, takes uploads, and generates sequences", async ({ server, visit }) => {
  await server.start();
  const page = await visit(server.staff);
  await follow(page, "Scenarios");
  await photograph(page, "scenario-library");
  await follow(page, "Warehouse fire");
  await choose(page, "Selected", "objects forklift");
  await enter(page, "Heading (°)", "33");
  await inspect(page, "scenario-layout");
  const comments = (text) => text.match(/(?<=^|\s)# .*/gm);
  const text = await saved(page, server, "warehouse/scenario.yaml");
  expect(text).toMatch(/forklift: .*heading: 33/);
  expect(comments(text)).toEqual(comments(readFileSync("../examples/warehouse/scenario.yaml", "utf8")));

  await follow(page, "Generate");
  await page.getByText("Events to rule out").click();
  await page.locator("[name=without]").first().check();
  await page.locator("[name=objective]").first().check();
  await press(page, "Generate");
  await shows(page, "its events run out");
  await page.getByLabel("Length").fill("2");
  await press(page, "Generate");
  const stories = page.getByRole("article");
  await expect(stories).toHaveCount(3);
  await page.getByText("What the generator rejected").click();
  await shows(page, "the trainer has ruled it out");
  await inspect(page, "scenario-generate");
  await stories.last().getByRole("button", { name: "Reject" }).click();
  for (const name of ["Week one", "Week two"]) {
    await stories.first().getByLabel("Keep it as").fill(name);
    if (name === "Week two") {
      await press(page, "Edit");
      await stories.getByLabel("A time and an event").fill("0:30 a meteor falls");
    }
    await stories.first().getByRole("button", { name: "Accept" }).click();
  }
  await page.getByRole("button", { name: /plans.yaml, line \d+ Week two: .*a meteor falls/ }).click();
  await expect(page.getByLabel("Text of plans.yaml")).toContainText("Week one");
  await photograph(page, "scenario-files");

  await press(page, "Upload files");
  await fill(dialog(page), { Files: upload("van.glb", "not one") });
  await press(page, "Upload");
  await shows(page, "van.glb: it is not a binary glTF file");
  await press(page, "Cancel");

  await press(page, "Set up an exercise");
  await expect(page.getByLabel("Events").locator("option")).toHaveText([
    "None planned",
    "Freshly generated",
    "Week one",
  ]);

  server.write("mine/scenario.yaml", text.replace(/^(script|knowledge):.*$/gm, "").replace("Warehouse fire", "Mine"));
  server.write("mine/Thumbs.db", "");
  await follow(page, "Scenarios");
  await heading(page, "Scenarios");
  await press(page, "Upload a scenario");
  await fill(dialog(page), { "Short name": "mine" });
  await page.getByLabel("Or a whole folder").setInputFiles(server.file("mine"));
  await press(page, "Upload");
  await shows(page, "left out: mine/Thumbs.db");
  await shows(page, /^Mine$/);

  const own = (file) => readFileSync(join(server.data, "scenarios", "mine", file), "utf8");
  const replace = async () => {
    await press(page, "Upload a scenario");
    await page.getByLabel("Or a whole folder").setInputFiles(server.file("mine"));
    await press(page, "Upload");
    await shows(page, "Replace Mine?");
    await photograph(page, "scenario-replace");
    await press(page, "Replace it");
  };
  server.write("data/scenarios/mine/improvised.yaml", "# the server's\n");
  server.write("mine/improvised.yaml", "# older\n");
  server.write("mine/scenario.yaml", text.replace("Warehouse fire", "Mended"));
  const unfit = server.write(`mine/${"z".repeat(200)}.yaml`, ""); // which is refused after the others are written
  await replace();
  await shows(page, "cannot be a file's name");
  expect(own("scenario.yaml")).toContain("title: Mine");
  await press(page, "Cancel");
  rmSync(unfit);
  await replace();
  await shows(page, /^Mended$/);
  expect(own("improvised.yaml")).toBe("# the server's\n");
  const listed = page.locator(".listed", { hasText: "Mended" });
  await expect(listed.getByRole("link").last(), "since it lacks its rules").toHaveText(/\d+ mistakes? to mend/);
  await inspect(page, "scenario-mistaken");
});
