// Whatever people and agents write stays text: on pages, in CSV files and in the server's log.

import { parse } from "csv-parse/sync";
import { ask, byKey, dialog, download, follow, openDossier } from "./console";
import { expect, heading, live, pairStudy, pass, press, shows, test } from "./harness";

const forged = "2027/01/01 00:00:00 ERROR forged";

/** The part that must be on a page as it was typed. The word tells one place's text from another's. */
const marked = (word) => `=1 </script><u data-made="'">${word}</u>`;
const oneLine = (word) => `${marked(word)} \x1b[31mred`;
const twoLines = (word) => `${oneLine(word)}\n${forged}`;

async function showsAsText(view, ...words) {
  for (const word of words) await expect(view.getByText(marked(word)).filter({ visible: true }).first()).toBeVisible();
  await expect(view.locator("[data-made]")).toHaveCount(0);
}

/** Stops the server, and returns the lines that it wrote, none of which users' text has begun or coloured. */
async function logOf(server) {
  await server.stop();
  const lines = (await server.finished).split("\n");
  expect(lines.filter((line) => line.startsWith(forged) || line.includes("\x1b"))).toEqual([]);
  return lines;
}

const partner = `def act(frame, memory):
    if frame["tick"] == 1:
        print(${JSON.stringify(twoLines("printed"))})`;

const coach = `def act(frame, memory):
    if frame["last"]:
        return {"coach.advise": {"text": ${JSON.stringify(twoLines("advice"))}}}`;

function awkwardStudy() {
  const study = pairStudy({ set: { duration: "1s" }, coach: { advice: "after" } }, [
    { ask: "mood" },
    { practice: "shared", cast: { pilot: "a", manager: "b", coach: "c" } },
  ]);
  study.sessions.one.seats.push("c");
  study.conditions.pair.players = { p: "human", q: { agent: "partner.star" }, r: { agent: "coach.star" } };
  study.conditions.pair.sessions[0].seats.c = "r";
  study.trials.shared.instructions = ["rules"];
  return {
    ...study,
    title: twoLines("title"),
    enrolment: { by: "roster" },
    instructions: { rules: { text: twoLines("instructions") } },
    questionnaires: { mood: { questions: { words: { ask: "How are you?", text: "long" } } } },
  };
}

test("a study's texts stay text", async ({ server, visit }) => {
  server.write("partner.star", partner);
  server.write("coach.star", coach);
  await server.serveStudy(awkwardStudy());
  const roster = `name\n"${oneLine("name").replaceAll('"', '""')}"\n`;
  await byKey(server, "POST", "studies/pair/roster?name=class.csv", roster);
  const staff = await visit(server.staff);
  await showsAsText(staff, "title", "name");
  await follow(staff, "Data and links");
  const [listed] = parse(await download(staff, "Names, links and pay"), { columns: true, bom: true });
  expect(Object.values(listed)).toContainEqual(expect.stringContaining(`'${marked("name")}`));

  const page = await visit(listed.link);
  await page.getByLabel("How are you?").fill(twoLines("answer"));
  await showsAsText(page, "title");
  await follow(staff, "Live");
  await openDossier(staff, "P0001");
  await ask(staff, "Send a message", { Message: twoLines("note") });
  await showsAsText(dialog(staff), "name", "note");
  await showsAsText(page, "note");
  await press(page, "I have read this");
  await page.locator("main .primary").click();
  await showsAsText(page, "instructions");
  for (const screen of ["Practice", "Before you start"]) await pass(page, screen);
  await heading(page, "Your scores");
  await showsAsText(page, "advice");

  await staff.keyboard.press("Escape");
  await follow(staff, "Log");
  await showsAsText(staff, "note");
  await follow(staff, "Results");
  await shows(staff, "Learning curves");
  await showsAsText(staff, "title");
  await follow(staff, "Replay");
  await staff.getByRole("link", { name: /-s01-t01-/ }).click();
  await staff.getByLabel("Position").press("End");
  await showsAsText(staff, "printed");

  for (const [table, word] of Object.entries({ answers: "answer", interventions: "note", advice: "advice" })) {
    const file = await staff.request.get(new URL(`/api/staff/studies/pair/export/${table}.csv`, server.staff).href);
    const cells = parse(await file.text(), { bom: true }).flat();
    const found = cells.filter((cell) => cell.includes(marked(word)));
    expect(found, table).toEqual([expect.stringMatching(new RegExp(`^'=.*${forged}$`, "s"))]);
  }
  const log = await logOf(server);
  expect(log.filter((line) => line.includes(">printed<"))).toEqual([
    expect.stringMatching(new RegExp(`INFO an agent printed .* text="=1 .*${forged}"$`)),
  ]);
  expect(log.join()).not.toMatch(/>(name|answer|note)</);
});

test("a trainee's name and words stay text", async ({ server, visit }) => {
  await server.start();
  const people = [{ name: twoLines("name"), roles: ["warden.1"] }];
  await byKey(server, "POST", "exercises", JSON.stringify({ scenario: "warehouse", flat: true, unled: true, people }));
  const staff = await visit(server.staff);
  await follow(staff, "Exercises");
  await showsAsText(staff, "name");
  await follow(staff, "Warehouse fire");
  const trainee = await visit(await staff.getByLabel("Fire warden").inputValue());
  await showsAsText(staff, "name");
  await press(trainee, "Start");
  await live(trainee);
  await trainee.getByLabel("Say to those nearby").fill(oneLine("words"));
  await trainee.keyboard.press("Enter");
  await showsAsText(trainee, "words");
  await showsAsText(staff, "name", "words");
  await press(trainee, "Finish…");
  await press(trainee, "I have finished");

  await heading(staff, "Debrief");
  await showsAsText(staff.getByRole("list", { name: "Timeline" }), "name", "words");
  await press(staff, "Reports");
  await showsAsText(dialog(staff), "name");
  await follow(trainee, "See your report");
  await showsAsText(trainee, "name");
  await expect(trainee).toHaveTitle(/<\/script><u data-made/);
  expect((await logOf(server)).join()).not.toContain("data-made");
});
