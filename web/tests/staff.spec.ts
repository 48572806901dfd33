import { parse } from "csv-parse/sync";
import { download, follow } from "./console";
import { expect, heading, inspect, live, pass, quick, shows, soloStudy, test, upload } from "./harness";

async function choose(page, text) {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Add a roster" }).press("Enter");
  await (await chooser).setFiles(upload("class.csv", text));
}

test("staff add a roster, hand out its links, and pay a recruit once", async ({ server, visit }) => {
  await server.serveStudy({
    ...soloStudy(quick),
    enrolment: { by: ["roster", "recruiter"] },
    pay: { bonus: "1.25 * len(past)" },
  });
  const staff = await visit(server.staff);
  await follow(staff, "Data and links");
  await choose(staff, "Email;Room\na@example.org;1\nA@example.org;2\n");
  await expect(staff.getByRole("alert")).toContainText('class.csv:3: "A@example.org" is also on line 2');
  await inspect(staff, "staff-duplicate");

  await choose(staff, "Email;Room\n<b>@example.org;1\n");
  await shows(staff, "Columns used: email. Ignored: room.");
  await inspect(staff, "staff-preview");
  await staff.getByRole("button", { name: "Add 1 person" }).click();
  await follow(staff, "Live");
  await expect(staff.getByRole("cell", { name: "<b>@example.org" })).toBeVisible();
  await staff.goBack();
  const [listed] = parse(await download(staff, "Names, links and pay"), { columns: true, bom: true });
  await heading(await visit(listed.link), "Test, on your own");

  const link = await staff.getByRole("button", { name: "Copy the recruiter’s link" }).getAttribute("data-link");
  const recruit = await visit(link.replace("{{%PROLIFIC_PID%}}", "5f3abc"));
  await pass(recruit, "Solo flight");
  await heading(recruit, "Test, on your own");
  expect(await download(staff, "Download IDs")).toBe("5f3abc\n");
  await recruit.keyboard.press("Enter");
  await live(recruit);
  await heading(recruit, "Your scores");

  expect(await download(staff, "Make a bonus file")).toBe("5f3abc,1.25\n");
  await staff.getByRole("button", { name: "Make a bonus file" }).click();
  await expect(staff.getByRole("alert")).toContainText("No file was made");
  expect(await download(staff, "Download bonus file 1 again")).toBe("5f3abc,1.25\n");
  await inspect(staff, "staff-paid");
});
