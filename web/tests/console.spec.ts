import { ask, byKey, dialog, download, fill, follow, openDossier, signIn } from "./console";
import {
  cell,
  expect,
  fetched,
  heading,
  inspect,
  live,
  pairStudy,
  pairUp,
  pass,
  photograph,
  press,
  pseudonym,
  quick,
  sharedStep,
  shows,
  soloStudy,
  takeOff,
  test,
  together,
  upload,
} from "./harness";

const password = "correct horse battery";
const button = (page, name) => page.getByRole("button", { name });
const rows = (page) => page.getByRole("table", { name: "Participants" }).locator("tbody tr");

test("an owner sets up accounts, and each kind sees only its own part", async ({ server, visit }) => {
  const study = soloStudy(quick);
  await server.serveStudy({ ...study, conditions: { placebo: study.conditions.alone } });
  await byKey(server, "POST", "studies/solo/roster?name=class.csv", "id\nada@example.org\n");
  const door = server.staff.split("?")[0];
  const other = await visit(door);
  await shows(other, "Open the staff link that drillhall printed");

  const owner = await visit(server.staff);
  await openDossier(owner, "P0001");
  await visit(await button(owner, "Copy the link of P0001").getAttribute("data-link"));
  await owner.keyboard.press("Escape");
  await expect(rows(owner)).toContainText(["placebo"]);
  await inspect(owner, "console-set-up");
  await fill(owner, { "Your name": "olga", "A new password": password });
  await owner.keyboard.press("Enter");
  await shows(owner, "olga, owner");
  await follow(owner, "Accounts");
  await ask(owner, "Add an account", { Name: "bea", Password: password, Blinded: true }, "console-add-account");
  await ask(owner, "Replace the key");
  await expect(owner.getByLabel("The new staff link")).toHaveValue(/staff\?key=\w+/);
  await inspect(owner, "console-accounts");

  await other.reload();
  await signIn(other, "bea", "a wrong guess");
  await expect(other.getByRole("alert")).toContainText(/password/);
  await inspect(other, "console-sign-in");
  const told = [];
  other.on(
    "response",
    (r) =>
      r.url().includes("/api/") &&
      r.text().then(
        (text) => told.push(text),
        () => {},
      ),
  );
  await signIn(other, "bea", password);
  await openDossier(other, "P0001");
  await expect(dialog(other)).toContainText("ada@example.org");
  await expect(button(other, /Withdraw|Close the study/)).toHaveCount(0);
  told.push(await other.content());
  await other.keyboard.press("Escape");
  for (const [tab, text] of [
    ["Protocol", "As first opened"],
    ["Log", "Interventions"],
    ["Data and links", "Add a roster"],
  ]) {
    await follow(other, tab);
    await shows(other, text);
    await expect(button(other, /Amend|Download results/)).toHaveCount(0);
    told.push(await other.content());
  }
  told.push(await download(other, "Names, links and pay"));
  await other.locator("[type=file]").setInputFiles(upload("class.csv", "id,condition\nbob,unknown\n"));
  told.push(await other.getByRole("alert").textContent());
  expect(told.join()).toContain('"counts"');
  expect(told.join()).not.toContain("placebo");

  // A new password ends her session, and signing in again leads back to the same tab.
  await ask(owner, "Role of bea", { Analyst: true });
  await ask(owner, "Password of bea", { Password: `${password} staple` });
  await shows(other, "Your session has ended");
  await signIn(other, "bea", `${password} staple`);
  await expect(button(other, "Download results (CSV)")).toBeVisible();
  await follow(other, "Live");
  await openDossier(other, "P0001");
  await expect(dialog(other)).toContainText("placebo");
  await expect(dialog(other).getByRole("button")).toHaveText(["Close"]);
  expect(await other.content()).not.toContain("ada@");
  await other.keyboard.press("Escape");

  await ask(other, "Password", { Present: `${password} staple`, New: password });
  await press(other, "Sign out");
  await signIn(other, "bea", password);
  await shows(other, "bea, analyst");
  await ask(owner, "Delete bea");

  await expect(async () => {
    await signIn(other, "olga", "a wrong guess");
    await expect(other.getByText("too many tries")).toBeVisible({ timeout: 100 });
  }).toPass({ intervals: [50], timeout: 30_000 });
});

test("a study is written, mended, opened, amended, paused and closed", async ({ server, visit }) => {
  await server.start();
  const staff = await visit(server.staff);
  await ask(staff, "New study", { Name: "solo", "aim-dyad": true }, "console-new-study");
  await shows(staff, "Active interlocked modelling");
  await shows(staff, "No mistakes");
  const yaml = Object.entries(soloStudy({ ...quick, game: "fortres" })).map(([k, v]) => `${k}: ${JSON.stringify(v)}`);
  await ask(staff, "Replace the study file", { "Study file": upload("mine.yaml", yaml.join("\n")) });
  await expect(staff.locator(".cm-lint-marker-error")).toBeVisible();
  await inspect(staff, "console-mistake");

  await ask(staff, "Upload files", { Files: upload("notes.md", "# Notes"), Folder: "pages" }, "console-upload");
  await press(staff, "pages/notes.md");
  await expect(staff.getByRole("textbox", { name: "Text of pages/notes.md" })).toHaveText("# Notes");
  await button(staff, /line 6 .*fortres/).click();
  await expect(staff.getByRole("textbox", { name: /Text of .*yaml/ })).toBeFocused();
  await staff.keyboard.press("ArrowRight");
  for (const _ of "fortres") await staff.keyboard.press("ArrowRight");
  await staff.keyboard.type("s");
  await staff.keyboard.press("Tab");
  await expect(button(staff, /line 6/)).toBeFocused();

  // Leaving at once loses nothing.
  await follow(staff, "Studies");
  await follow(staff, "solo");
  await shows(staff, "No mistakes");
  await staff.reload();
  await press(staff, "pages/notes.md");
  await ask(staff, "Delete");
  await expect(staff.getByRole("region", { name: "Plan" })).toContainText("alone");
  await inspect(staff, "console-plan");
  await ask(staff, "Open the study");
  const page = await visit(await button(staff, "Copy the link for random").getAttribute("data-link"));
  await pass(page, "Solo flight");
  await heading(page, "Test, on your own");
  expect(await fetched(page)).not.toMatch(/console|editor/);

  await follow(staff, "Protocol");
  await press(staff, "Amend");
  await shows(staff, "Nothing has changed");
  const other = await visit(server.staff);
  await other.goto(staff.url());
  await other.getByText('"Solo flight"').click();
  await staff.getByText('"Solo flight"').click();
  await staff.keyboard.press("End");
  await staff.keyboard.press("ArrowLeft");
  await staff.context().setOffline(true);
  await staff.keyboard.type(" school");
  await shows(staff, "Not saved");
  await staff.context().setOffline(false);
  await expect(staff.getByText("Saved", { exact: true })).toBeVisible();
  await other.keyboard.type("x");
  await shows(other, "changed in another window");
  await ask(staff, "Amend the study", { Reason: "A clearer title" });
  await expect(staff.getByRole("row", { name: /^2 .*A clearer title/ })).toBeVisible();
  await inspect(staff, "console-protocol");
  await expect(page).toHaveTitle("Solo flight school");

  await ask(staff, "Pause the study", { Note: "Fire drill" });
  await heading(page, "The study is paused");
  await ask(staff, "Resume the study");
  await heading(page, "Test, on your own");
  await ask(staff, "Close the study", { Type: "solo" }, "console-close");
  await heading(page, "The study has closed");
  await follow(staff, "Studies");
  await shows(staff, "Closed");
  await inspect(staff, "console-studies");
});

test("an assistant runs a pair from the live screen, and all of it is exported", async ({ server, visit }) => {
  await server.serveStudy(pairStudy({ set: { duration: "6s" } }, [{ ...sharedStep, repeat: 3 }]));
  const staff = await visit(server.staff);
  const pages = await pairUp(server, visit);
  const [pilot, manager] = pages;
  const [first, second] = await together(pages, pseudonym);
  await openDossier(staff, first);
  await takeOff(pages);
  await ask(staff, "Pause", { Note: "A question" });
  await together(pages, (page) => shows(page, "The researcher has paused the game"));
  await ask(staff, "Send a message", { Message: "Use <b>both</b> hands" });
  await shows(pilot, "Use <b>both</b> hands");
  await inspect(pilot, "message-in-game");
  await inspect(staff, "console-dossier");

  await ask(staff, "Resume");
  await dialog(staff).getByRole("button", { name: "Watch" }).click();
  await live(pilot);
  await pilot.keyboard.press("Space"); // the message has not taken the keys
  await expect(cell(staff, "shots")).toHaveText("99");
  await photograph(staff, "console-watching");
  await press(pilot, "I have read this");
  await expect(pilot.getByText("both")).toHaveCount(0);
  await shows(staff, "The game is over");
  await inspect(staff, "console-watched");
  await staff.keyboard.press("Escape");
  await together(pages, (page) => pass(page, "Your scores"));

  await ask(staff, "Redo session 1, trial 1 (practice)", { Note: "They were talking" });
  await shows(pilot, "Game 1 of 3");
  await ask(staff, "Skip ahead", {}, "console-skip");
  await together(pages, (page) => shows(page, "Game 2 of 3"));
  await staff.keyboard.press("Escape");

  await manager.context().close();
  await pass(pilot, "Practice, with a partner");
  await button(staff, "Waiting 1").click();
  await expect(rows(staff)).toContainText([first]);
  await button(staff, "Everyone").click();
  await expect(rows(staff)).toHaveCount(2);
  await inspect(staff, "console-live");
  await staff.getByRole("searchbox").fill(second);
  await expect(rows(staff)).toHaveCount(1);
  await openDossier(staff, second);
  await ask(staff, "Remove", { Substitute: true }, "console-remove");
  await shows(pilot, "computer player");
  await staff.keyboard.press("Escape");
  await follow(staff, "Log");
  await shows(staff, "They were talking");
  await inspect(staff, "console-log");

  const logged = server.table("interventions");
  const to = (action) => logged.filter((row) => row.action === action).map((row) => row.participant);
  const actions = [...new Set(logged.map((row) => row.action))];
  expect(actions).toEqual(["pause", "message", "resume", "watch", "redo", "skip", "remove"]);
  expect([to("message"), to("remove"), to("redo").sort()]).toEqual([[first], [second], [first, second].sort()]);
  const noted = logged.filter((row) => row.note === "A question");
  expect(noted).toMatchObject([{ action: "pause", participant: first, staff: "the server's key" }]);
  expect(server.table("trials")[0]).toMatchObject({ status: "superseded", score_missiles_fired: "1" });
});

test("staff stop a game, move people between teams, and take back a removal", async ({ server, visit }) => {
  await server.serveStudy({ ...pairStudy({ set: { duration: "6s" } }), dropout: { no_show: "re-pair" } });
  const [a, b] = await pairUp(server, visit);
  const [c] = await pairUp(server, visit);
  const [first, third] = await together([a, c], pseudonym);
  const staff = await visit(server.staff);

  // A row that moves keeps the focus.
  const link = staff.getByRole("link", { name: third });
  await link.focus();
  await pass(c, "Practice, with a partner");
  await expect(rows(staff).first()).toContainText(third);
  await expect(link).toBeFocused();

  await openDossier(staff, first);
  await together([a, b], (page) => pass(page, "Practice, with a partner"));
  await ask(staff, "Stop the game");
  await heading(a, "Practice, with a partner");

  await press(staff, "Move to a new team");
  await dialog(staff).locator("[type=submit]").click();
  await expect(dialog(staff).getByRole("alert")).toContainText("A team has 2 people");
  await fill(dialog(staff), { Search: third, [third]: true });
  await inspect(staff, "console-move");
  await dialog(staff).locator("[type=submit]").click();
  await follow(staff.getByRole("dialog", { name: first, exact: true }), third);

  await expect(staff).toHaveURL(new RegExp(`${third}$`));
  await ask(staff, "Remove", { "End the team": true });
  await heading(c, "Your part in the study has ended");
  await heading(a, "Your team cannot go on");
  await shows(staff, "Removed by staff");
  await ask(staff, "Reinstate");
  await together([a, c], (page) => heading(page, "Practice, with a partner"));
});

test("a pause keeps typed answers, staff get round the schedule, and unlinking destroys text", async ({
  server,
  visit,
}) => {
  const study = soloStudy(quick);
  study.sessions.one.steps.unshift({ ask: "mood" });
  study.conditions.alone.sessions[0].repeat = 3;
  const mood = { questions: { word: { ask: "In a word?", text: "short" } } };
  await server.serveStudy({ ...study, questionnaires: { mood }, schedule: { rest: "3h" } });
  const page = await visit(server.links[0]);
  await pass(page, "Solo flight");
  await page.getByLabel("In a word?").fill("Calm");
  const staff = await visit(server.staff);
  await openDossier(staff, "P0001");
  await ask(staff, "Pause");
  await ask(staff, "Send a message", { Message: "Back in a minute." });
  await heading(page, "The study is paused");
  await page.reload();
  await shows(page, "Back in a minute.");
  await inspect(page, "halted");
  await ask(staff, "Resume");
  await expect(page.getByLabel("In a word?")).toHaveValue("Calm");
  await page.locator("main .primary").click();
  await heading(page, "Test, on your own");

  await ask(staff, "Skip ahead");
  await expect(dialog(staff)).toContainText("Resting before session 2");
  await ask(staff, "Start now");
  await expect(page.getByLabel("In a word?")).toHaveValue("");
  await ask(staff, "Skip ahead", { "Everything before session 3": true });
  await expect(dialog(staff)).toContainText("to the end of session 2");

  await press(staff, "Withdraw their data");
  await fill(dialog(staff), { Unlink: true });
  await press(staff, "Preview");
  await fill(dialog(staff), { Type: "P0001" });
  await press(staff, "Unlink for good");
  await shows(staff, "Unlinked by");
  expect(JSON.stringify([server.table("answers"), server.table("interventions")])).not.toMatch(/Calm|minute/);
});

test("an owner erases someone, after a preview, and keeps the receipt", async ({ server, visit }) => {
  await server.serveStudy(pairStudy({ set: { duration: "1s" } }));
  const pages = await pairUp(server, visit);
  const [leaver, partner] = await together(pages, pseudonym);
  const staff = await visit(server.staff);
  await takeOff(pages);
  await heading(pages[0], "Your scores");
  await follow(staff, "Data and links");
  expect(await download(staff, "Download results (CSV)")).toContain(leaver);

  await follow(staff, "Live");
  await openDossier(staff, leaver);
  await press(staff, "Withdraw their data");
  await fill(dialog(staff), { Erase: true });
  await inspect(staff, "console-policy");
  await press(staff, "Preview");
  await expect(dialog(staff)).toContainText(new RegExp(`1 recording.*verified${partner}.*An export`));
  await fill(dialog(staff), { Type: partner });
  await press(staff, "Erase for good");
  await inspect(staff, "console-preview");
  expect(server.verify()).toContain("1 verified");

  await fill(dialog(staff), { Type: leaver });
  const answer = staff.waitForResponse(/withdrawal\?policy=erase$/);
  const saved = await download(staff, "Erase for good");
  expect(saved).toBe(await (await answer).text());
  await shows(staff, `Receipt for ${leaver}`);
  await inspect(staff, "console-receipt");
  expect(server.table("trials").map((row) => row.participant)).toEqual([partner]);

  await staff.goto(staff.url().replace(/live.*/, "log"));
  await press(staff, "Show the receipt");
  expect(JSON.parse(await download(staff, "Save the receipt"))).toEqual(JSON.parse(saved));
});

test("a full disk, and then a stopped server, are explained", async ({ server, visit }) => {
  await server.serveStudy(soloStudy(quick));
  const page = await visit(server.links[0]);
  await pass(page, "Solo flight");
  await heading(page, "Test, on your own");
  await server.stop();
  await server.start("--min-free", "1000TB");
  await shows(page, "no room to save another game");
  await inspect(page, "disk-full");
  const staff = await visit(server.staff);
  await shows(staff, "No trial starts and no deadline runs until there is room");
  await server.stop();
  await shows(staff, "This is how things stood at");
  await expect(rows(staff)).toHaveCount(1);
  await inspect(staff, "console-alerts");
});
