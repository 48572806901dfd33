import {
  expect,
  heading,
  inspect,
  lit,
  live,
  pairStudy,
  pairUp,
  pass,
  press,
  shows,
  slow,
  soloStudy,
  test,
  together,
} from "./harness";

test("a person coaches another, by key and in their own words, during the game and after it", async ({
  server,
  visit,
}) => {
  const coach = { advice: "both", phrases: { "too-fast": "Slow down.", mines: "Watch for mines." } };
  const study = pairStudy({ preset: "youturn", set: { duration: "9s" }, coach }, [
    { practice: "shared", cast: { coach: "b" } },
  ]);
  study.conditions.pair.players.q = { human: true, disclosure: "person" };
  await server.serveStudy(study);
  const pages = await pairUp(server, visit, "You are the coach", "A coach is watching");
  const [mentor, pupil] = pages;
  await shows(pupil, "Your coach is a person.");
  await inspect(mentor, "coach-instructions");
  await pass(mentor, "You are the coach");
  await pass(pupil, "Practice, on your own");
  await together(pages, live);

  await pupil.keyboard.down("Space");
  await expect(lit(mentor, "missile.fire")).toBeVisible();
  await mentor.keyboard.press("1");
  await expect(pupil.getByRole("log")).toHaveText("Slow down.");
  const words = mentor.getByLabel("In your own words");
  await words.pressSequentially("=2 <b>shots</b>");
  await words.press("Enter");
  await expect(pupil.getByRole("log").locator("p")).toHaveText(["=2 <b>shots</b>", "Slow down."]);
  await expect(words).toHaveValue("");
  await together([mentor, pupil], (page, i) => inspect(page, `coach-playing-${i}`));

  await shows(pupil, "Your coach is summing up.");
  await words.fill("Stay between the hexagons.");
  await expect(mentor.getByRole("button", { name: "Finish" })).toBeDisabled();
  await together([mentor, pupil], (page, i) => inspect(page, `coach-review-${i}`));
  await press(mentor, "Send");
  await press(mentor, "Finish");
  await heading(mentor, "The players’ scores");
  await heading(pupil, "Your scores");
  await expect(pupil.getByRole("region", { name: "Your coach says" })).toContainText("Stay between the hexagons.");
  await inspect(pupil, "coach-scores");

  expect(server.table("advice").map((a) => [a.number, a.when, a.shown, a.topic, a.text])).toEqual([
    ["1", "during", "1", "too-fast", "Slow down."],
    ["2", "during", "1", "", "'=2 <b>shots</b>"],
    ["3", "after", "1", "", "Stay between the hexagons."],
  ]);
  const rows = Object.fromEntries(server.table("trials").map((row) => [row.role, row]));
  expect(rows.coach).toMatchObject({ held_by: "human", status: "completed", score_total: "" });
  server.verify();
});

test("the built-in coach advises a learner, who is told that it is a program", slow, async ({ server, visit }) => {
  const study = soloStudy({ preset: "youturn", set: { duration: "12s" }, coach: { advice: "after" } });
  study.sessions.one = { seats: ["a", "c"], steps: [{ practice: "only", cast: { coach: "c" } }] };
  study.conditions.alone.players.tutor = { agent: "coach", disclosure: "agent" };
  study.conditions.alone.sessions[0].seats.c = "tutor";
  await server.serveStudy(study);
  const page = await visit(server.links[0]);
  await pass(page, "Solo flight");
  await shows(page, "Your coach is a computer program.");
  await pass(page, "Practice, on your own");
  await live(page);
  await page.keyboard.down("KeyW");

  await heading(page, "Your scores");
  const [said] = server.table("advice");
  expect(said).toMatchObject({ when: "after", shown: "1", agent: "coach" });
  await expect(page.getByRole("region", { name: "Your coach says" })).toContainText(said.text + said.evidence);
  await inspect(page, "coach-agent-scores");
});
