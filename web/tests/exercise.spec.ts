import { cpSync } from "node:fs";
import { join } from "node:path";
import { ask, dialog, follow } from "./console";
import { expect, heading, inspect, live, pass, photograph, press, shows, soloStudy, test, together } from "./harness";

const spill = "../cmd/drillhall/internal/scenarios/testdata/spill";

async function examineDrum(page) {
  await page.getByRole("application").getByText("Drum").waitFor();
  await page.getByRole("tabpanel").getByRole("button", { name: /Drum/ }).click();
  await page.getByRole("button", { name: /^Examine/ }).click();
  await shows(page, "It is leaking");
}

async function markCalm(page) {
  await page.getByRole("button", { name: /^Marks: 2 of 6/ }).click();
  await page.getByRole("group", { name: "Stays calm" }).getByRole("button", { name: "Done" }).click();
  await shows(page, "Marks: 5 of 6");
  await shows(page, /Given by the server's key/);
}

test("a trainer sets up an exercise, rewinds it, and debriefs it", async ({ server, visit }) => {
  cpSync(spill, join(server.data, "scenarios", "spill"), { recursive: true });
  await server.start();
  const trainer = await visit(server.staff);
  await follow(trainer, "Exercises");
  await follow(trainer, "Set up an exercise");
  await trainer.getByLabel("Scenario", { exact: true }).selectOption("spill");
  await trainer.getByLabel("Who plays Driver", { exact: true }).selectOption({ label: "A person" });
  await trainer.getByLabel("Who plays Control").selectOption({ label: "Whoever plays Driver" });
  await trainer.getByLabel("Plan", { exact: true }).check();
  await trainer.getByLabel("Name for Officer").fill("Cadet 7");
  await inspect(trainer, "exercise-set-up");
  await press(trainer, "Make the links");
  const [traineeLink, playerLink] = await together(["Officer: Cadet 7", "Driver and Control"], (label) =>
    trainer.getByLabel(label).inputValue(),
  );

  const trainee = await visit(traineeLink);
  await shows(trainee, "Find out what has been spilt");
  await expect(trainee.getByText("Your controls"), "which are for three dimensions").toHaveCount(0);
  await photograph(trainee, "exercise-brief");
  await pass(trainee, "Your part: Officer");
  await shows(trainer, /^Ready$/);
  await photograph(trainer, "exercise-links");
  await press(trainer, "Start");
  const player = await visit(playerLink); // who is late
  await pass(player, "Your part: Driver and Control");
  await together([trainer, trainee, player], live);
  await player.close();
  await trainee.reload();
  await live(trainee);

  await examineDrum(trainee);
  await trainer.getByLabel("A note for the debrief").fill("after the drum");
  await trainer.keyboard.press("Enter");
  await trainer.getByRole("button", { name: "The driver shouts" }).click();
  await shows(trainee, "Mind your feet");
  await photograph(trainer, "exercise-leading");
  await press(trainer, "Pause");
  await shows(trainee, "Paused");
  await expect(trainer.getByRole("button", { name: "The driver shouts" })).toBeDisabled();
  await trainee.getByRole("tab", { name: "Ask" }).click();
  await trainee.getByLabel("Your question").fill("Whose lorry is it?");
  const own = trainee.getByRole("button", { name: "Ask in my own words" });
  await expect(own).toBeDisabled();
  await own.press("Enter");
  await shows(trainee, "That was not sent, since the clock is stopped");
  await expect(trainee.getByLabel("Your question")).toHaveValue("Whose lorry is it?");
  await photograph(trainee, "exercise-asking-paused");
  await press(trainer, "Rewind");
  await dialog(trainer)
    .getByRole("button", { name: /after the drum/ })
    .click();
  await photograph(trainer, "exercise-rewind");
  await dialog(trainer).locator("[type=submit]").click();
  await shows(trainer, /Run 2, from/);
  await expect(trainee.getByText("Mind your feet")).toHaveCount(0);
  await together([trainer, trainee], (page) =>
    page.locator(".overlay", { hasText: /paused/ }).waitFor({ state: "attached" }),
  );
  await press(trainer, "Rewind");
  await expect(dialog(trainer).getByRole("button", { name: /after the drum/ })).toBeVisible();
  await trainer.keyboard.press("Escape");
  await trainer.getByLabel("Say to everyone").fill("Try that again");
  await trainer.keyboard.press("Enter");
  await shows(trainee, "Try that again");
  await press(trainer, "Resume");
  await together([trainer, trainee], live);
  await shows(trainee, "Your eyes sting");

  await server.stop("SIGINT");
  await shows(trainee, "The server has stopped, or cannot be reached. Keep this page open");
  await photograph(trainee, "exercise-server-stopped");
  await server.start();
  await follow(trainer, "Debrief of run 2");
  await trainer.getByRole("button", { name: /^Marks/ }).click();
  await press(trainer.getByRole("group", { name: "Asks what is in it" }), "Missed");
  await shows(trainer, /Withheld by/);
  await press(trainer.getByRole("group", { name: /Examines the drum/ }), "Missed");
  await shows(trainer, "Marks: 0 of 6");
  await follow(trainer, "The exercise");
  await press(trainer, "Carry on");
  await together([trainer, trainee], live);
  await shows(trainer, /Run 2, from/);
  await trainer.getByRole("tab", { name: "Marks" }).click();
  const drum = trainer.getByRole("checkbox", { name: /Examines the drum/ });
  await expect(drum).toHaveAccessibleName(/judged in a break/);
  await expect(drum).not.toBeChecked();
  await photograph(trainer, "exercise-carried-on");
  await drum.click();
  await expect(drum).toBeChecked();
  await trainer.getByRole("tab", { name: "Run" }).click();

  await press(trainer, "End the exercise…");
  await press(trainer, "End it");
  await heading(trainee, "The exercise is over");
  await heading(trainer, "Debrief: Spill");
  await trainer.getByLabel("Whose view").selectOption({ label: "Cadet 7 (Officer)" });
  await trainer
    .getByRole("list", { name: "Timeline" })
    .getByRole("button", { name: "fumes are noticed because “Drum” has been examined" })
    .click();
  await expect(trainer.locator(".showing")).toContainText("It is leaking");
  await inspect(trainer, "exercise-debrief");
  await markCalm(trainer);
  await inspect(trainer, "exercise-marks");

  await press(trainer, "Reports");
  const opening = trainer.waitForEvent("popup");
  await follow(trainer, "Cadet 7 (Officer)");
  const report = await opening;
  await shows(report, "5 of 6 marks");
  await expect(report.getByRole("listitem")).toHaveText(["Asks what is in it"]);
  await expect(report.getByText("Done").first()).toHaveCSS("font-weight", "600"); // its policy lets its styles in
  await press(trainer, "Close");

  await trainee.reload();
  await shows(trainee, "you are taken back in");
  await press(trainer, "Rewind");
  await dialog(trainer).locator("[type=submit]").click();
  await live(trainee);
  await press(trainer, "End the exercise…");
  await press(trainer, "End it");
  await heading(trainer, "Debrief: Spill");
  await press(trainer, "Reports");
  await shows(trainer, "Under Marks, you have yet to judge “Stays calm”.");
  await press(trainer, "Close");

  await follow(trainer, "The exercise");
  await shows(trainer, "the trainer rewound it");
  await expect(trainer.getByRole("link", { name: /^Debrief of run/ })).toHaveText([/1$/, /2$/, /3$/]);
  await expect(trainer.getByRole("row", { name: "Debrief of run 2" })).toContainText(/Run 1 at.*Carried on from/);
  await photograph(trainer, "exercise-runs");
  await ask(trainer, "Delete the exercise");
  await shows(trainee, "This link is not known here");
});

test("a study's trial has a scenario of its own and a fresh plan, and staff mark it afterwards", async ({
  server,
  visit,
}) => {
  cpSync(spill, server.file("spill"), { recursive: true });
  const study = soloStudy({
    game: "scenario",
    preset: "plan",
    set: { scenario: "spill", plan: "generate", "generate.length": "1m" },
  });
  study.sessions.one = {
    seats: ["a", "b"],
    steps: [{ test: "only", cast: { officer: "a", driver: "b", control: "b" } }],
  };
  study.conditions.alone.players.q = { agent: "expert" };
  study.conditions.alone.sessions[0].seats.b = "q";
  await server.serveStudy(study);
  const page = await visit(server.links[0]);
  for (const screen of ["Solo flight", /Test/, "Before you start"]) await pass(page, screen);
  await live(page);
  await examineDrum(page);
  await press(page, "Finish…");
  await press(page, "I have finished");
  await heading(page, "Your scores");

  await page.goto(server.staff);
  await follow(page, "Replay");
  await page.getByRole("link", { name: /-s01-t01-/ }).click();
  await follow(page, "Debrief and mark it");
  await markCalm(page);
  expect(server.table("measures_game-scenario")).toMatchObject([
    { plan: expect.stringMatching(/^0:\d\d \w/), marks: "5", marks_unjudged: "0", marks_by_stage: "look=2; manner=3" },
  ]);
  expect(server.table("trials")[0].score_total).toBe("2");
  server.verify();
});
