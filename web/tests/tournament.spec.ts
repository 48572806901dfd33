// A class's tournament, and what the viewer shows of troops in AgentSpeak.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { binary } from "./build";
import { expect, heading, inspect, photograph, press, readCSV, shows, test } from "./harness";

const calm = { viewport: { width: 900, height: 600 }, reducedMotion: "reduce" };
const starter = readFileSync(new URL("../../docs/first-agent.md", import.meta.url), "utf8");
const [first, , team] = [...starter.matchAll(/```prolog\n(.*?)```/gs)].map((block) => block[1]);

const member = (page, name) => page.locator(`.inspector [data-member="${name}"] dd`);
const choose = (page, troop) => page.getByLabel("Troop", { exact: true }).selectOption(troop);
const program = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

test("the starter page's first troop walks, and shows its beliefs as it does", async ({ server, visit }) => {
  writeFileSync(server.file("first.asl"), first);
  const flags = starter.match(/drillhall run (.*--watch)/)[1].split(" ");
  const { watch } = await server.run(...flags.map((flag) => (flag === "first.asl" ? server.file(flag) : flag)));
  const page = await visit(watch, undefined, calm);
  await choose(page, "allied.1");
  const position = async () => (await member(page, "beliefs").textContent()).match(/position\(.*?\)/)[0];
  await expect(member(page, "beliefs")).toContainText("destination(");
  const before = await position();
  await expect.poll(position).not.toBe(before);
  await shows(page, "off to");
  await expect(member(page, "beliefs")).not.toContainText("packs_in_fov"); // the flag is out of sight
  await photograph(page, "agentspeak-live");
});

test("a team uploads and practises, and an appeal is settled by replay", async ({ server, visit }) => {
  const settings = server.file("cup.yaml");
  mkdirSync(server.file("teams"), { recursive: true });
  writeFileSync(server.file("teams/Owls.asl"), `hidden_plan(7).\n${team}`);
  writeFileSync(server.file("teams/Wrens.asl"), "+flag(Where) <- .goto(Where)\n+flag_taken <- .stop.");
  writeFileSync(server.file("roster.csv"), "Team,ID\n<i>Hares</i>,s01\n<i>Hares</i>,s02\nOwls,s03\nWrens,s04\n");
  const set = { map: "yard", duration: "100s", "allied.count": 3, "axis.count": 2 };
  writeFileSync(settings, JSON.stringify({ title: "Spring cup", teams: "teams", roster: "roster.csv", set }));
  const teachers = (await server.launch(["tournament", settings, "--uploads"], /key=\w+\n/)).match(/http:\S+/)[0];

  const page = await visit(`http://${server.listen}/`, undefined, calm);
  await inspect(page, "tournament-door");
  await page.getByLabel("Token").fill(readCSV(server.file("cup-results/tokens.csv"))[0].token);
  await page.keyboard.press("Enter");
  await heading(page, "<i>Hares</i>");
  const upload = async (text) => {
    await page.getByLabel("Your team’s files").setInputFiles(program("troop.asl", text));
    await press(page, "Upload and practise");
  };
  await upload("+flag(Where)\n  <- .goto(Where;\n     .stop.");
  await expect(page.locator(".problems li")).toContainText([/^troop.asl:2:\d+: .*2<- .goto\(Where;$/]);
  await inspect(page, "tournament-mistake");
  await upload(`${team}\n+team(_) <- ?missing(Thing).`);
  await expect(page.getByRole("heading", { name: "Mistakes in play" })).toBeVisible({ timeout: 20_000 });

  execFileSync(binary, ["tournament", settings, "--listen", server.listen], { stdio: "pipe" });
  await page.reload();
  await shows(page, /Place \d of 3/);
  await inspect(page, "tournament-team");
  await page.getByRole("row", { name: "Owls" }).getByRole("link").last().click();
  await page.getByLabel(/^View of/).waitFor({ timeout: 20_000 });
  await expect(page.getByLabel(/^View of/).getByRole("option")).toHaveText([/^Axis’s/, /^Axis.1/, /^Axis.2/]);
  await page.goto(`${page.url().split("?")[0]}?tick=300`);
  await choose(page, "axis.1");
  await expect(member(page, "intentions")).toContainText(/\+!watch, at line 7, waiting until 15\.\d\d s/);
  await expect(page.getByRole("heading", { name: /^Owls against .+, on .+ with seed \d+$/ })).toBeVisible();
  await inspect(page, "tournament-replay");

  const teacher = await visit(teachers, undefined, calm);
  await shows(teacher, "Uploaded on");
  await inspect(teacher, "tournament-teacher");

  // The saved page's links lead to the server.
  const saved = await teacher.context().newPage();
  await saved.goto(`file://${server.file("cup-results/standings.html")}`);
  await saved.locator("summary", { hasText: "Wrens" }).click();
  await saved.getByRole("link", { name: "Owls" }).click();
  await shows(saved, "Why it forfeits");
  await inspect(saved, "tournament-standings");
  await saved.locator("#owls").getByRole("row", { name: "Hares" }).getByRole("link").first().click();
  await choose(saved, "allied.1");
  await saved.getByRole("button", { name: "Forward one tick" }).click();
  await expect(member(saved, "beliefs")).toContainText("hidden_plan(7)");
});
