import { cell, expect, heading, inspect, pass, scoresOnScreen, shows, soloStudy, test } from "./harness";

test("a killed server keeps the finished trial, and has the broken one played again", async ({ server, visit }) => {
  const study = soloStudy({ set: { duration: "4s" } });
  study.trials.brief = { game: "fortress", set: { duration: "1s" } };
  study.sessions.one.steps.unshift({ test: "brief" });
  await server.serveStudy(study);
  const page = await visit(server.links[0]);
  await pass(page, "Solo flight");
  const start = async () => {
    await pass(page, "Test, on your own");
    await pass(page, "Before you start");
  };
  await start();
  const first = await scoresOnScreen(page);
  await page.keyboard.press("Enter");
  await start();
  await expect(cell(page, "control")).toHaveText(/14|21|28/); // from tick 40
  await server.stop("SIGKILL");
  await shows(page, "The connection was lost");
  await inspect(page, "lost");

  const { links } = server;
  await server.start();
  expect(server.links).toEqual(links);
  await shows(page, "The last game stopped early");
  await shows(page, "Game 2 of 2");
  await inspect(page, "redo");
  await start();
  const second = await scoresOnScreen(page);

  const rows = server.table("trials");
  expect(rows).toMatchObject([
    { trial: "1", attempt: "1", status: "completed", ...first },
    {
      trial: "2",
      attempt: "1",
      status: "interrupted",
      reason: "the server stopped during play",
      score_total: "",
      device: "keyboard",
    },
    { trial: "2", attempt: "2", status: "completed", ...second },
  ]);
  expect(Number(rows[1].ticks)).toBeGreaterThanOrEqual(40 - 22); // all but a second
  expect(server.verify()).toContain("2 verified, 1 verified as far as they go, 0 not checked, 0 failed");
});

test("every dead end says what is wrong and what to do", async ({ server, visit }) => {
  await server.serveStudy(soloStudy({}));
  const root = `http://${server.listen}/`;
  const page = await visit(root);
  await heading(page, "You need a link");
  for (const path of ["join/WRONG", "p/WRONG"]) {
    await page.goto(root + path);
    await heading(page, "This link does not work");
    await expect(page.getByRole("alert")).toContainText("ask the researcher");
  }
  await page.goto(`${root}staff?key=WRONG`);
  await heading(page, "Staff only");

  // Opening the invitation again offers the same enrolment, and a second tab takes over.
  await page.goto(server.links[0]);
  await pass(page, "Solo flight");
  await heading(page, "Test, on your own");
  const tab = await page.context().newPage();
  await tab.goto(server.links[0]);
  await tab.getByRole("button", { name: "Continue as P0001" }).click();
  await heading(page, "Continued elsewhere");
  await inspect(page, "replaced");

  await tab.goto(server.links[0]);
  await tab.getByRole("button", { name: "Join as someone new" }).click();
  await heading(tab, "Test, on your own");
  await shows(tab, "P0002");
  await tab.goto(`${tab.url()}+WRONG`);
  await heading(tab, "This link does not work");
  await tab.getByRole("button", { name: "P0002" }).click();
  await heading(tab, "One person at a time");
  await inspect(tab, "station-forbidden");
  const late = await visit(server.links[0]);
  await expect(late.getByRole("alert")).toContainText("no places left");
  await expect(late.getByRole("button")).toHaveCount(0);
  await inspect(late, "full");
});
