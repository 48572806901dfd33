// The game of docs/adding-a-game.md, which is built in a module of its own.

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { binary, compile, root } from "./build";
import { byRole, expect, inspect, live, pass, photograph, scoresOnScreen, shows, test, together } from "./harness";

const folder = join(root, "examples", "lookout");
const program = join(dirname(binary), "lookout");
const source = (name) => readFileSync(join(folder, name), "utf8");
const title = "Steering through fog";

test.beforeAll(() => compile(folder, program));
test.beforeEach(({ server }) => {
  server.binary = program;
});

/** The example's study, shortened, with one of its two conditions. */
function study(without, more = "") {
  const text = source("study.yaml").replace("duration: 30s", "duration: 5s, gap: 30");
  return text.replace(new RegExp(` {2}${without}:\\n( {4}.*\\n)+`), "") + more;
}

/** Runs in a page: holds one of two keys, by whether something that it reads from the picture is to the left or right. */
function follow({ keys, role }) {
  const find = (name) => document.querySelector(".carried")?.shadowRoot.querySelector(name);
  const numbers = (name, attribute) =>
    find(name)
      ?.getAttribute(attribute)
      ?.match(/-?[\d.]+/g)
      ?.map(Number) ?? [];
  let held = "";
  setInterval(() => {
    const [[boat], [flag], [, , left, right]] = [
      numbers(".boat", "transform"),
      numbers(".flag", "transform"),
      numbers(".gate", "d"),
    ];
    const way = role === "helm" ? flag : Math.trunc(((left + right) / 2 - boat) / 10);
    const key = way ? keys[way < 0 ? 0 : 1] : "";
    if (key === held) return;
    if (held) document.body.dispatchEvent(new KeyboardEvent("keyup", { code: held, bubbles: true }));
    if (key) document.body.dispatchEvent(new KeyboardEvent("keydown", { code: key, bubbles: true }));
    held = key;
  }, 10);
}

test("two people play a game from another module, in its own view, while staff watch", async ({ server, visit }) => {
  await server.serveStudy(study("agent-partner", 'text: {lookout.tally: "<b>{passed}</b> through"}\n'));
  const [staff, ...pages] = await together([server.staff, server.links[0], server.links[0]], (link) => visit(link));
  await together(pages, (page) => pass(page, title));
  const [helm, lookout] = await byRole(pages, "You are the helm", "You are the lookout");
  await together(pages, (page) => pass(page, "Practice, with a partner"));
  await shows(helm, "Steer where the flag points.");
  await shows(lookout, "You can see each gap from afar.");
  await staff.getByRole("button", { name: "Watch" }).click();
  await expect(staff.getByRole("img", { name: "The river" })).toBeVisible();
  await together(pages, (page) => pass(page, "Before you start"));

  // Before play the gate is far off, so only the lookout has been told where its gap is.
  await expect(lookout.locator(".gate")).toHaveAttribute("d", /^M0/);
  await expect(helm.locator(".gate")).toHaveAttribute("d", "");
  await expect(helm.locator(".fog")).toHaveCSS("fill", "rgb(111, 132, 148)");
  await shows(helm, "<b>0</b> through");
  await helm.evaluate(follow, { role: "helm", keys: ["KeyA", "KeyD"] });
  await lookout.evaluate(follow, { role: "lookout", keys: ["ArrowLeft", "ArrowRight"] });
  await together(pages, live);
  await Promise.all([inspect(helm, "outside-helm"), photograph(lookout, "outside-lookout")]);

  const [scores] = await together(pages, scoresOnScreen);
  expect(Number(scores.score_total) + Number(scores.score_missed)).toBe(2);
  await shows(staff, `Passed ${scores.score_total}`);
  await photograph(staff, "outside-watched");
  const ticks = server.table("ticks_game-lookout");
  const pointed = ticks.findIndex((tick) => tick.flag !== "0");
  const moved = ticks.find((tick) => tick.boat !== "50");
  expect(Math.sign(moved.boat - 50)).toBe(Number(ticks[pointed].flag));
  expect(server.verify()).toContain("1 verified");
});

test("a view that breaks says so, and its player does not play on blind", async ({ server, visit }) => {
  await server.serveStudy(study("human-partner", "dropout: {grace: 1s}\n"));
  const arrive = async (file, answer) => {
    const page = await visit(new URL("/", server.staff).href);
    await page.route(`**/games/lookout/${file}`, answer);
    await page.goto(server.links[0]);
    await pass(page, title);
    await pass(page, "Practice, with a partner");
    return page;
  };
  const changed = (from, to) => (route) =>
    route.fulfill({ contentType: "text/javascript", body: source("view.js").replace(from, `${to}\n${from}`) });
  const fails = async (file, answer, why) => {
    const page = await arrive(file, answer);
    await pass(page, "Before you start");
    await expect(page.getByRole("heading", { name: "Game stopped" })).toBeVisible();
    await expect(page.getByRole("alert")).toContainText(why);
  };

  await Promise.all([
    arrive("view.js", (route) => route.abort()).then((page) => shows(page, "cannot show the game “lookout”")),
    fails("view.css", (route) => route.abort(), /cannot be drawn.*view.css could not be fetched/s),
    fails("view.js", changed("const paragraph", 'say("nonsense");'), 'no phrase "nonsense"'),
    fails("view.js", changed("const half", 'if (view.ahead < 45) throw new Error("a slip");'), "Error: a slip"),
  ]);
  const people = () => server.table("trials").filter((row) => row.participant);
  await expect.poll(() => people().map((row) => row.status)).toContain("interrupted");
  expect(people().map((row) => row.status)).not.toContain("completed");
});
