import { pathToFileURL } from "node:url";
import { download, follow } from "./console";
import { expect, fetched, heading, inspect, pass, press, scoresOnScreen, shows, soloStudy, test } from "./harness";

const title = "Flight </script><b>school</b>";

/** Opens a file from disk, and returns a list of all that goes wrong or is fetched. */
async function openFile(page, path) {
  const faults = [];
  const url = pathToFileURL(path).href;
  page.on("request", (to) => to.url() === url || to.url().startsWith("data:") || faults.push(to.url()));
  page.on("pageerror", (error) => faults.push(error.stack)).on("console", (m) => faults.push(m.text()));
  await page.goto(url);
  await heading(page, title);
  return faults;
}

const row = (page, table, name) => page.getByRole("table", { name: table }).getByRole("row", { name });

test("the console shows a study's results, and saves them as one file", async ({ server, visit, page }) => {
  await server.serveStudy({ ...soloStudy({ preset: "aiming", set: { duration: "1s" } }), title });
  const staff = await visit(server.staff);
  await heading(staff, title);
  expect(await fetched(staff)).not.toContain("vendor-plot");
  await follow(staff, "Results");
  await shows(staff, "Nobody has enrolled yet.");
  expect(await fetched(staff)).toContain("vendor-plot");
  await inspect(staff, "results-empty");

  const player = await visit(server.links[0]);
  for (const screen of [title, "Test"]) await pass(player, screen);
  const { score_total } = await scoresOnScreen(player);

  await press(staff, "Refresh");
  await expect(staff.getByRole("img", { name: /^Total in only, test/ }).locator("svg")).toBeVisible();
  await staff.getByText("The curve as a table").press("Enter");
  await expect(row(staff, "Total", "Session 1, trial 1")).toContainText(`${score_total} (no interval) n = 1`);
  await expect(row(staff, "Delays", "Round trip")).toContainText("n = 1");
  await inspect(staff, "results-console");

  const path = server.write("saved.html", await download(staff, "Save as one file"));
  await server.stop();
  const faults = await openFile(page, path);
  await expect(page.getByRole("region", { name: "alone" })).toContainText(/Assigned 1.*Started 1/);
  expect(faults).toEqual([]);
});

test("a pilot's page says that bots played, and draws what is chosen", async ({ server, page }) => {
  const study = { ...soloStudy({ set: { duration: "8s" } }, 2), title };
  const sessions = [{ session: "one", repeat: 4, seats: { a: "p" } }];
  const names = ["first", "second", "third", "fourth", "fifth", "sixth"];
  study.conditions = Object.fromEntries(names.map((name) => [name, { teams: 4, players: { p: "human" }, sessions }]));
  const [file, path] = [server.write("study.yaml", study), server.file("results.html")];
  server.command("pilot", file, "--data", server.data);
  const { curves } = JSON.parse(server.command("results", "--data", server.data, "--out", path, "--json"));

  const faults = await openFile(page, path);
  await shows(page, "This is a pilot: bots played in place of people.");
  await shows(page, "These games ran in lockstep");
  const chart = page.getByRole("img", { name: /^Total in/ });
  const lines = chart.locator("[aria-label=line]");
  const dashes = await lines.evaluateAll((all) => all.map((line) => line.getAttribute("stroke-dasharray")));
  expect(new Set(dashes).size).toBe(6);
  await expect(chart.locator("[aria-label=rule] line")).toHaveCount(6 * 4);
  await chart.locator("[aria-label=dot] path").first().hover();
  await expect(chart.locator("[aria-label=tip]")).toContainText("n = 4");

  await page.getByLabel("By", { exact: true }).selectOption("trial");
  await expect(chart.locator("[aria-label=rule] line")).toHaveCount(6 * 8);
  await page.getByText("The curve as a table").click();
  const { mean } = curves[0].by_trial.findLast((point) => point.condition === "third").scores.total;
  await expect(row(page, "Total", "Session 4, trial 2").getByRole("cell").last()).toContainText(
    mean.toLocaleString("en-GB", { maximumFractionDigits: 1 }),
  );
  const multiples = page.getByRole("region", { name: "Sub-scores" });
  const before = await multiples.getByRole("img").count();
  await multiples.getByRole("checkbox", { checked: false }).first().press("Space");
  await expect(multiples.getByRole("img")).toHaveCount(before + 1);
  await inspect(page, "results-pilot");
  expect(faults).toEqual([]);
});
