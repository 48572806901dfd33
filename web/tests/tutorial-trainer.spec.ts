import { fill, follow as followLink } from "./console";
import { expect, heading, live, photograph, press, shows, together } from "./harness";
import { test } from "./tutorial";

const jpeg = { quality: 55 };

async function doTo(page, thing, deed) {
  await page.getByRole("tabpanel").getByRole("button", { name: thing }).click();
  await page.getByRole("button", { name: /^Go there/ }).click();
  await expect(page.getByRole("heading", { name: `${thing} within reach` })).toBeVisible();
  await page.getByRole("button", { name: deed }).click();
}

async function type(page, label, words) {
  await page.getByLabel(label).fill(words);
  await page.keyboard.press("Enter");
}

test("the trainer's tutorial leads from a scenario to a trainee's report", async ({ follow, server, visit }) => {
  const tutorial = follow("tutorial-trainer.md");
  for (const section of ["Copy a scenario", "Add a task", "Mend it"]) await tutorial.section(section);
  const output = await tutorial.section("Set up an exercise", /staff\?key=\w+\n/);
  const trainer = await visit(output.match(/http:\S+\/staff\S+/)[0]);
  await fill(trainer, { "Your name": "trainer", "A new password": "correct horse battery" });
  await trainer.keyboard.press("Enter");
  await shows(trainer, "trainer, owner");
  await followLink(trainer, "Scenarios");
  await press(trainer, "Upload a scenario");
  await trainer.getByLabel("Or a whole folder").setInputFiles(server.file("drill"));
  await expect(trainer.getByLabel("Short name")).toHaveValue("drill");
  await press(trainer, "Upload");
  await expect(trainer.getByRole("button", { name: /^Scenery \d+: shelf/ })).toBeVisible();
  await expect(trainer.getByRole("button", { name: "Scenery 7: box" }), "the roof").toHaveCount(0);
  await press(trainer, "Set up an exercise");
  await fill(trainer, { Plan$: true, Guided: true, "Name for Fire warden": "Trainee 1" });
  await press(trainer, "Make the links");
  const trainee = await visit(await trainer.getByLabel("Fire warden: Trainee 1").inputValue());
  await press(trainee, "I am ready");

  await shows(trainer, /^Ready$/);
  await press(trainer, "Start");
  await together([trainer, trainee], live);
  await doTo(trainee, "Water extinguisher", /^Examine/);
  await shows(trainee, "It must not be used on anything electrical.");
  await doTo(trainee, "Fire alarm", /^Press the alarm/);
  await press(trainer, "The battery bursts into flames");
  await type(trainee, "Say to those nearby", "Everyone out by the green door.");
  await shows(trainer, "Everyone out by");
  await press(trainer, "Pause");
  await shows(trainee, "Your trainer has paused the exercise.");
  await shows(trainer, "Resume to inject or end it.");
  await type(trainer, "A note for the debrief", "Who was told first?");
  await shows(trainer, "Who was told first?");
  await type(trainer, "Say to everyone", "Is anyone still inside?");
  await shows(trainee, "Is anyone still inside?");
  await photograph(trainee, "exercise-paused");
  await tutorial.picture(trainer, "tutorial-leading.jpg", jpeg);
  await press(trainer, "Resume");
  await live(trainer);
  await press(trainer, "End the exercise…");
  await press(trainer, "End it");

  await heading(trainer, "Debrief: Night shift fire");
  await trainer.getByRole("list", { name: "Timeline" }).getByText("Everyone out by").click();
  await expect(trainer.getByRole("log")).toContainText("Everyone out by");
  await shows(trainer, "because “Press the alarm” has been done");
  await tutorial.picture(trainer, "tutorial-debrief.jpg", jpeg);
  await expect(trainer.getByRole("tab")).toHaveCount(0);
  await press(trainer, "People and rules");
  await expect(trainer.getByRole("tab")).toHaveText(["People", "Rules"]);
  await press(trainer, "Marks: 3 of 23");
  await shows(trainer, "2 tasks left for you to judge");
  await photograph(trainer, "debrief-unjudged");
  await press(trainer.getByRole("group", { name: "Gives calm, clear instructions" }), "Done");
  await press(trainer, "Show it");
  await expect(trainer.getByRole("group", { name: "Tells the crew" })).toBeInViewport();
  await press(trainer.getByRole("group", { name: "Tells the crew" }), "Missed");
  await shows(trainer, "Withheld by trainer");

  await press(trainer, "Reports");
  const opening = trainer.waitForEvent("popup");
  await followLink(trainer, "Trainee 1 (Fire warden)");
  const report = await opening;
  await shows(report, "5 of 23 marks");
  await shows(report, "Said: Everyone out by the green door.");
  await expect(report.getByRole("row", { name: "Checks the extinguisher" })).toContainText("Done");
  await expect(report.locator("body")).not.toContainText(/Who was told first|yet to be given/);
  await tutorial.picture(report, "tutorial-report.png", { clip: { x: 260, y: 56, width: 760, height: 500 } });
});
