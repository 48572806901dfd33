import { daysAhead, expect, heading, inspect, pass, press, pseudonym, shows, soloStudy, test } from "./harness";

async function giveName(page, name, password) {
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.getByLabel("Password").fill(password);
  await page.keyboard.press("Enter");
}

test("a taken name, a wrong password, a bad ID and a full study each have a way forward", async ({ server, visit }) => {
  await server.serveStudy({ ...soloStudy({}), enrolment: { by: ["password", "recruiter"] } });
  const [invitation] = server.links;
  const page = await visit(invitation);
  const alert = page.getByRole("alert");
  await expect(page.getByLabel("Password")).toHaveAttribute("autocomplete", "new-password");
  await giveName(page, "ada", "correct horse");
  await heading(page, "Test, on your own");

  await page.goto(invitation);
  await giveName(page, "ada", "another horse");
  await expect(alert).toContainText("already chosen that name");
  await press(page, "I have been here before: sign in");
  await expect(page.getByLabel("Password")).toHaveAttribute("autocomplete", "current-password");
  await press(page, "Sign in");
  await expect(alert).toContainText("do not match");
  await inspect(page, "wrong-password");

  // A recruiter's preview leaves its placeholder in the link.
  await page.goto(`${invitation}?PROLIFIC_PID=${encodeURIComponent("{{%PROLIFIC_PID%}}")}`);
  await pass(page, "Solo flight");
  await expect(alert).toContainText("is not a participant ID");
  await page.getByRole("textbox", { name: "Participant ID" }).pressSequentially("abc123\n");
  await heading(page, "Test, on your own");
  expect(await pseudonym(page)).toBe("P0002");

  await page.goto(`${invitation}?PROLIFIC_PID=late456`);
  await expect(alert).toContainText("no places left");
  await pass(page, "Solo flight");
  await heading(page, "Solo flight");
  await expect(page.getByRole("button", { name: "register" })).toHaveCount(0);
  await giveName(page, "ada", "correct horse");
  await heading(page, "Test, on your own");
  expect(await pseudonym(page)).toBe("P0001");
});

test("an expired link says so, and still lets people sign in", async ({ server, visit }) => {
  await server.serveStudy({ ...soloStudy({}), enrolment: { by: ["link", "password"], closes: daysAhead(-3) } });
  const page = await visit(server.links[0]);
  await expect(page.getByRole("alert")).toContainText("This link expired");
  await expect(page.getByRole("button")).toHaveText(["Sign in"]);
  await inspect(page, "expired");
});

test("a study by roster asks for the personal link", async ({ server, visit }) => {
  await server.serveStudy({ ...soloStudy({}), enrolment: { by: ["roster"] } });
  const page = await visit(server.links[0]);
  await shows(page, "Open the personal link");
  await inspect(page, "roster");
});

test("declining is confirmed, and a missing device screens one out", async ({ server, visit }) => {
  await server.serveStudy({
    ...soloStudy({}),
    consent: { version: "1", text: "You may leave at any time." },
    check: { devices: ["joystick"], tries: 1 },
    pay: { codes: { screened_out: "C1OUT" } },
  });
  const lacking = await visit(server.links[0]);
  await pass(lacking, "Solo flight");
  await press(lacking, "I agree");

  const page = await visit(server.links[0]);
  await pass(page, "Solo flight");
  await pass(page, "Your consent"); // which must not agree
  await press(page, "I do not agree");
  await inspect(page, "decline");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: "I do not agree" })).toBeFocused();
  await page.keyboard.press("Enter");
  await press(page, "Yes, decline");
  await heading(page, "You have chosen not to take part");
  await inspect(page, "declined");

  await expect(lacking.getByRole("button", { name: "Continue" })).toBeDisabled();
  await lacking.getByLabel("I have none").check();
  await press(lacking, "Continue");
  await heading(lacking, "You cannot take part this time");
  await expect(lacking.getByLabel("Your completion code")).toHaveValue("C1OUT");
  await inspect(lacking, "screened-out");
});
