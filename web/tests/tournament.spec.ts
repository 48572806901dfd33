// A class's tournament, and what the viewer shows of troops in AgentSpeak.

import { readFileSync } from "node:fs";
import { expect, heading, inspect, photograph, press, readCSV, shows, test, together, upload } from "./harness";
import { member, pickTroop, small } from "./troops";

const calm = { viewport: { width: 900, height: 600 }, reducedMotion: "reduce" };
const starter = readFileSync(new URL("../../docs/first-agent.md", import.meta.url), "utf8");
const [first, , team] = [...starter.matchAll(/```prolog\n(.*?)```/gs)].map((block) => block[1]);

/** How far down the page the highest of the troops' labels begins, once any is drawn. */
const topOfLabels = (page) =>
  page
    .locator(".ctf > canvas")
    .last()
    .evaluate((canvas) => {
      const first = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.findIndex(Boolean);
      const { top, height } = canvas.getBoundingClientRect();
      return first < 0 ? undefined : top + (height * first) / 4 / canvas.width / canvas.height;
    });

test("the starter page's first troop walks, and shows its beliefs as it does", async ({ server, visit }) => {
  const path = server.write("first.asl", first);
  const flags = starter.match(/drillhall run (.*--watch)/)[1].split(" ");
  const { watch } = await server.run(...flags.map((flag) => (flag === "first.asl" ? path : flag)));
  const page = await visit(watch, undefined, small);
  await pickTroop(page, "allied.1");
  const position = async () => (await member(page, "beliefs").textContent()).match(/position\(.*?\)/)[0];
  await expect(member(page, "beliefs")).toContainText("destination(");
  const before = await position();
  await expect.poll(position).not.toBe(before);
  await shows(page, "off to");
  await expect(member(page, "beliefs")).not.toContainText("packs_in_fov"); // the flag is out of sight
  await photograph(page, "agentspeak-live");
});

test("a team uploads and practises, and an appeal is settled by replay", async ({ server, visit }) => {
  server.write("teams/Owls.asl", `hidden_plan(7).\n${team}`);
  server.write("teams/Wrens.asl", "+flag(Where) <- .goto(Where)\n+flag_taken <- .stop.");
  server.write("roster.csv", "Team,ID\n<i>Hares</i>,s01\n<i>Hares</i>,s02\nOwls,s03\nWrens,s04\n");
  const set = { map: "yard", duration: "100s", "allied.count": 3, "axis.count": 2 };
  const settings = server.write("cup.yaml", { title: "Spring cup", teams: "teams", roster: "roster.csv", set });
  const teachers = (await server.launch(["tournament", settings, "--uploads"], /key=\w+\n/)).match(/http:\S+/)[0];

  const page = await visit(`http://${server.listen}/`, undefined, calm);
  await inspect(page, "tournament-door");
  await page.getByLabel("Token").fill(readCSV(server.file("cup-results/tokens.csv"))[0].token);
  await page.keyboard.press("Enter");
  await heading(page, "<i>Hares</i>");
  const handIn = async (text) => {
    await page.getByLabel("Your team’s files").setInputFiles(upload("troop.asl", text));
    await press(page, "Upload and practise");
  };
  await handIn("+flag(Where)\n  <- .goto(Where;\n     .stop.");
  await expect(page.locator(".problems li")).toContainText([/^troop.asl:2:\d+: .*2<- .goto\(Where;$/]);
  await inspect(page, "tournament-mistake");
  await handIn(`${team}\n+team(_) <- ?missing(Thing).`);
  await expect(page.getByRole("heading", { name: "Mistakes in play" })).toBeVisible();

  server.command("tournament", settings, "--listen", server.listen);
  await page.reload();
  await shows(page, /Place \d of 3/);
  await inspect(page, "tournament-team");
  await page.getByRole("row", { name: "Owls" }).getByRole("link").last().click();
  await expect(page.getByLabel(/^View of/).getByRole("option")).toHaveText([/^Axis’s/, /^Axis.1/, /^Axis.2/]);
  await page.goto(`${page.url().split("?")[0]}?tick=300`);
  await pickTroop(page, "axis.1");
  await expect(member(page, "intentions")).toContainText(/\+!watch, at line 7, waiting until 15\.\d\d s/);
  await expect(page.getByRole("heading", { name: /^Owls against .+, on .+ with seed \d+$/ })).toBeVisible();
  await inspect(page, "tournament-replay");
  await pickTroop(page, "axis.2");
  await press(page, "Link to this tick");
  const appeal = await page.getByLabel("It opens this recording at this moment").inputValue();
  await press(page, "Close");
  await page.getByRole("link", { name: "Back to the tournament" }).click();
  await heading(page, "<i>Hares</i>");
  await page.goto(appeal);
  await expect(page.locator(".inspector")).toContainText(/axis\.2.*tick 300/);
  await page.setViewportSize({ width: 1280, height: 720 });
  const [log, slider] = await together([".lately", ".transport"], (part) => page.locator(part).boundingBox());
  expect(log.y + log.height).toBeLessThanOrEqual(slider.y);

  const teacher = await visit(teachers, undefined, calm);
  await shows(teacher, "Uploaded on");
  await inspect(teacher, "tournament-teacher");

  // The saved page's links lead to the server.
  const saved = await teacher.context().newPage();
  await saved.setViewportSize({ width: 1280, height: 720 });
  await saved.goto(`file://${server.file("cup-results/standings.html")}`);
  await saved.locator("summary", { hasText: "Wrens" }).click();
  await saved.getByRole("link", { name: "Owls" }).click();
  await shows(saved, "Why it forfeits");
  await inspect(saved, "tournament-standings");
  await saved.locator("#owls").getByRole("row", { name: "Hares" }).getByRole("link").first().click();
  await expect.poll(() => topOfLabels(saved)).toBeDefined();
  const board = await saved.locator(".scoreboard > div").boundingBox();
  expect(await topOfLabels(saved)).toBeGreaterThan(board.y + board.height);
  await pickTroop(saved, "allied.1");
  await saved.getByRole("button", { name: "Forward one tick" }).click();
  await expect(member(saved, "beliefs")).toContainText("hidden_plan(7)");
});
