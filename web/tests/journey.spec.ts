import {
  byRole,
  cell,
  expect,
  heading,
  inspect,
  live,
  pairStudy,
  pass,
  press,
  pseudonym,
  scoresOnScreen,
  sharedStep,
  shows,
  takeOff,
  test,
  together,
} from "./harness";

const recruited = "5f8a1c2b3d4e5f6a7b8c9d0e";
const seats = { a: "p", b: "q" };

const study = {
  ...pairStudy({}),
  enrolment: { by: ["password", "recruiter"] },
  consent: {
    version: "2",
    text: "## What you will do\nYou will play two short sessions with a partner. You may leave at any time.",
    options: {
      data: { text: "I agree that my play is recorded", required: true },
      share: "My data may be shared with other researchers",
    },
  },
  check: { round_trip: "2s", frame_rate: 2, window: "1000x600", devices: ["keyboard", "mouse"] },
  instructions: {
    rules: { text: "Destroy the **fortress**, and keep clear of the mines." },
    truth: { text: "## About this study\nWe compare how pairs and single players learn." },
  },
  debrief: "truth",
  questionnaires: {
    quiz: {
      questions: {
        goal: { ask: "What do you destroy?", choice: ["The ship", "The fortress"], correct: "The fortress" },
        danger: { ask: "What do you avoid?", choice: ["Mines", "Bonuses"], correct: "Mines" },
      },
    },
    workload: {
      title: "How was that?",
      questions: {
        effort: {
          ask: "I worked hard.",
          likert: ["Strongly disagree", "Disagree", "Neither", "Agree", "Strongly agree"],
        },
        demand: {
          ask: "How demanding was it?",
          slider: { from: 0, to: 100, step: 5, low: "Very low", high: "Very high" },
        },
        hands: { ask: "Which hands did you use?", choice: ["Left", "Right"], multiple: true },
        word: { ask: "In a word?", text: "short", optional: true },
        notes: { ask: "Anything else?", text: "long", optional: true },
      },
    },
  },
  trials: {
    shared: { game: "fortress", set: { duration: "6s" } },
    brief: { game: "fortress", set: { duration: "2s" } },
  },
  intake: [{ ask: "quiz", instructions: ["rules"] }],
  sessions: {
    one: { seats: ["a", "b"], steps: [sharedStep, { ask: "workload" }] },
    two: { seats: ["a", "b"], steps: [{ ...sharedStep, practice: "brief" }] },
  },
  conditions: {
    pair: {
      teams: 1,
      players: { p: "human", q: "human" },
      sessions: [
        { session: "one", seats },
        { session: "two", seats },
      ],
    },
  },
  schedule: { rest: "4s" },
  pay: {
    codes: { finished: "C1DONE" },
    sessions: { 1: "C1FIRST" },
    return: "https://recruiter.example/done?cc={code}",
  },
};

const choose = (page, name) => page.getByLabel(name, { exact: true }).check();

async function giveName(page, action) {
  await page.getByLabel("Name", { exact: true }).fill("ada");
  await page.getByLabel("Password").fill("correct horse");
  await press(page, action);
}

async function tryDevices(page) {
  await heading(page, "Check your equipment");
  await page.keyboard.press("KeyQ");
  await page.mouse.click(5, 300);
  await expect(page.getByText("It works")).toHaveCount(2);
}

test("two people go from consent to completion code, through a reload and a restart", async ({ server, visit }) => {
  await server.serveStudy(study);
  const invitation = server.links[0];
  let ada = await visit(invitation);
  const bo = await visit(`${invitation}?PROLIFIC_PID=${recruited}`, undefined, {
    viewport: { width: 900, height: 720 },
  });

  await test.step("join, and consent", async () => {
    await heading(ada, "Two to a ship");
    await inspect(ada, "join-ways");
    await giveName(ada, "Register");
    await heading(ada, "Your consent");
    await shows(bo, recruited);
    await inspect(bo, "join-id");
    await bo.keyboard.press("Enter");

    await press(ada, "I agree");
    await shows(ada, "tick every box that is marked as needed");
    await inspect(ada, "consent");
    await ada.getByLabel("My data may be shared").check();
    await together([ada, bo], async (page) => {
      await page.getByLabel("my play is recorded").check();
      await press(page, "I agree");
    });
  });
  const names = await together([ada, bo], pseudonym);

  await test.step("pass the check and the quiz, each at the second try", async () => {
    await heading(ada, "Check your equipment");
    await inspect(ada, "check");
    await together([ada, bo], async (page) => {
      await tryDevices(page);
      await press(page, "Continue");
    });
    await shows(bo, "The window’s width is 900, and must be at least 1000");
    await shows(bo, "Tries left: 2");
    await inspect(bo, "check-failed");
    await bo.setViewportSize({ width: 1280, height: 720 });

    await choose(ada, "The ship");
    await choose(ada, "Mines");
    await press(ada, "Send my answers");
    await expect(ada.getByRole("alert")).toContainText("Tries left: 1");
    await expect(ada.getByRole("group").filter({ hasText: "not right" })).toHaveText(/What do you destroy/);
    await inspect(ada, "quiz");
    await press(bo, "Check again");
    await choose(bo, "Mines");
    await together([ada, bo], async (page) => {
      await choose(page, "The fortress");
      await press(page, "Send my answers");
    });
  });

  const [pilot, manager] = await byRole([ada, bo]);
  const reloader = [ada, bo].indexOf(pilot);
  const screens = [];
  await test.step("play, with a reload", async () => {
    await takeOff([ada, bo]);
    await pilot.reload();
    await live(pilot);
    await pilot.keyboard.press("Space");
    await expect(cell(manager, "shots")).toHaveText("99");
    screens.push(await together([ada, bo], scoresOnScreen));
    expect(screens[0][1].score_missiles_fired).toBe("1");
    await together([ada, bo], (page) => pass(page, "Your scores"));
  });

  await test.step("answer, with a draft that outlives a reload and a restart", async () => {
    await choose(ada, "Agree");
    await press(ada, "Send my answers");
    await expect(ada.getByText("Please answer this question")).toHaveCount(2);
    await expect(ada.getByRole("slider")).toBeFocused();
    await inspect(ada, "questionnaire");
    await ada.keyboard.press("End");
    await choose(ada, "Right");
    await press(ada, "Send my answers");
    await expect(ada.getByLabel("Your code for session 1")).toHaveValue("C1FIRST");
    await ada.context().close();

    await choose(bo, "Disagree");
    await bo.getByRole("slider").click(); // in the middle, where the hidden thumb is
    for (const hand of ["Right", "Left"]) await choose(bo, hand);
    await bo.getByRole("textbox", { name: "In a word?" }).pressSequentially("Fun\n");
    await bo.getByRole("textbox", { name: "Anything else?" }).pressSequentially("Too fast.\nשלום");
    await bo.reload();
    await heading(bo, "How was that?");
    await server.stop("SIGKILL");
    await shows(bo, "Your progress is safe");
    await server.start();
    await expect(bo.getByRole("alert")).toHaveCount(0);
    await inspect(bo, "draft");
    await press(bo, "Send my answers");
    await heading(bo, "Session 2 has not opened yet");
    await expect(bo.getByLabel("Your code for session 1")).toHaveValue("C1FIRST");
    await inspect(bo, "resting");
    expect(await bo.evaluate(() => Object.keys(localStorage).join())).not.toContain("draft");
  });

  await test.step("return in a new browser, and finish", async () => {
    ada = await visit(invitation);
    await shows(ada, "no places left");
    await giveName(ada, "Sign in");
    await bo.goto(`${invitation}?PROLIFIC_PID=${recruited}`);
    await pass(bo, "Two to a ship");
    await together([ada, bo], (page) => shows(page, "Session 2 of 2"));
    expect(await together([ada, bo], pseudonym)).toEqual(names);

    await takeOff([ada, bo]);
    screens.push(await together([ada, bo], scoresOnScreen));
    await together([ada, bo], async (page) => {
      await pass(page, "Your scores");
      await heading(page, "You have finished");
      await shows(page, "We compare how pairs");
      await expect(page.getByLabel("Your completion code")).toHaveValue("C1DONE");
      await expect(page.getByRole("link", { name: "Hand in" })).toHaveAttribute("href", /done\?cc=C1DONE$/);
      await expect(page.getByRole("row")).toHaveCount(3);
    });
    await ada.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await press(ada, "Copy");
    expect(await ada.evaluate(() => navigator.clipboard.readText())).toBe("C1DONE");
    await inspect(ada, "code");
  });

  const of = (table, who) => server.table(table).filter((row) => row.participant === names[who]);
  for (const who of [0, 1]) {
    const rows = of("trials", who);
    expect(rows).toMatchObject(screens.map((pair, i) => ({ session: `${i + 1}`, status: "completed", ...pair[who] })));
    expect(rows.map((row) => row.absent_ms > 0)).toEqual([who === reloader, false]);
  }
  expect(server.table("participants")).toMatchObject([
    { participant: names[0], status: "finished", method: "password", consent_version: "2", agreed_share: "1" },
    { participant: names[1], status: "finished", method: "recruiter", consent_version: "2", agreed_share: "0" },
  ]);
  const answers = (who) => of("answers", who).map((row) => `${row.question}: ${row.answer_text || row.answer}`);
  const passed = ["goal: The fortress", "danger: Mines"];
  expect(answers(0)).toEqual([
    ...["goal: The ship", "danger: Mines", ...passed],
    ...["effort: Agree", "demand: 100", "hands: Right", "word: ", "notes: "],
  ]);
  expect(answers(1)).toEqual([
    ...passed,
    ...["effort: Disagree", "demand: 50", "hands: Left", "hands: Right", "word: Fun", "notes: Too fast.\nשלום"],
  ]);
  expect(server.verify()).toContain("2 recordings: 2 verified");
});
