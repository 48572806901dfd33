// The researcher's and the teacher's tutorials, as they are written.

import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { follow as choose } from "./console";
import { expect, heading, pass, pseudonym, readCSV, scoresOnScreen, shows } from "./harness";
import { member, pickTroop } from "./troops";
import { test } from "./tutorial";

const calm = { viewport: { width: 1000, height: 620 }, reducedMotion: "reduce" };

test("a researcher goes from a new study to its curve and its tables", async ({ follow, server, visit, page }) => {
  const tutorial = follow("tutorial-researcher.md");
  for (const section of ["Write it", "Check it", "Rehearse it"]) await tutorial.section(section);
  await page.setViewportSize({ width: 1000, height: 732 });
  await page.goto(pathToFileURL(server.file("pilot.html")).href);
  await shows(page, "This is a pilot: bots played in place of people.");
  await expect(page.getByRole("img", { name: /^Total in/ }).locator("[aria-label=rule] line")).toHaveCount(2 * 4);
  await tutorial.picture(page, "tutorial-curve.png");

  const [joining, staffs] = (await tutorial.section("Take part", /Ctrl\+C/)).match(/http:\S+/g);
  const [player, staff] = await Promise.all([visit(joining), visit(staffs)]);
  for (const screen of ["Learning Space Fortress", /^Practice/, "Before you start"]) await pass(player, screen);
  const { score_total } = await scoresOnScreen(player);
  const participant = await pseudonym(player);
  await expect(staff.getByRole("table", { name: "Participants" })).toContainText(participant);
  await tutorial.picture(staff, "tutorial-console.png", { clip: { x: 0, y: 0, width: 1280, height: 520 } });
  await choose(staff, "Results");
  await expect(staff.getByRole("img", { name: /^Total in/ }).locator("svg")).toBeVisible();

  expect(await tutorial.section("Take the tables")).toContain("1 verified");
  const people = readCSV(server.file("tables/data/table-trials_data.csv")).filter((row) => row.held_by === "human");
  expect(people).toMatchObject([{ participant, status: "completed", pilot: "0", score_total }]);

  await Promise.all([player.close(), staff.close()]);
  await tutorial.section("Open it to people", /Ctrl\+C/);
  expect(await tutorial.section("Follow it")).toContain("mine, with 0 participants");
  for (const file of ["drillhall-results.html", "drillhall-tables/codebook.csv"]) {
    expect(existsSync(server.file(file)), file).toBe(true);
  }
});

test("a teacher goes from a folder of coursework to grades", async ({ follow, server, visit }) => {
  const tutorial = follow("tutorial-teacher.md");
  for (const section of ["Gather the work", "Check it", "Play the round robin", "Take a correction"]) {
    await tutorial.section(section);
  }
  const [link] = (await tutorial.section("See why a team lost", /key=\w+\n/)).match(/http:\S+/);
  const page = await visit(link, undefined, calm);
  await choose(page, "See its standings, replays and grades");
  await heading(page, "Standings");
  await tutorial.picture(page, "tutorial-standings.png", { clip: { x: 0, y: 0, width: 1000, height: 455 } });
  await choose(page, "Wrens");
  await page.locator("#wrens").getByRole("row", { name: "Owls" }).getByRole("link").first().click();
  await page.getByLabel("Tick", { exact: true }).fill("200");
  await page.keyboard.press("Enter");
  await pickTroop(page, "allied.1");
  await expect(member(page, "beliefs")).toContainText("destination(");
  await shows(page, "Link to this tick");
  await tutorial.picture(page, "tutorial-replay.jpg", { quality: 70 });

  const grades = readCSV(server.file("cup-results/grades.csv")).map((row) => [
    row["id number"],
    row.group,
    row.problem,
  ]);
  expect(grades.toSorted()).toEqual([
    ["00417", "Owls", ""],
    ["00422", "Owls", ""],
    ["00431", "Hares", ""],
    ["00438", "Wrens", ""],
    ["00440", "Wrens", ""],
    ["00456", "Voles", "nothing has been handed in"],
  ]);
});
