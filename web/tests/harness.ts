// Runs the real binary, and drives its pages as a participant would.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { parse } from "csv-parse/sync";
import { binary } from "./build";

export { expect };

class Server {
  listen = "127.0.0.1:0";
  binary = binary;
  /** The addresses of any that pages may turn to directly. */
  workers = [];

  constructor(readonly dir) {
    this.data = join(dir, "data");
  }

  /** Runs a command to its end, and returns what it printed. Its remarks are shown only if it fails. */
  command(...args) {
    return execFileSync(this.binary, args, { encoding: "utf8", stdio: "pipe" });
  }

  /** Runs a command that serves, until it has printed its last link. It returns all that was printed. */
  async launch(args, lastLink) {
    // Through two pipes, its links and its remarks could be read in either order.
    this.process = spawn("sh", ["-c", 'exec "$0" "$@" 2>&1', this.binary, ...args, "--listen", this.listen]);
    let output = "";
    this.finished = once(this.process, "close").then(() => output);
    await new Promise((resolve, reject) => {
      this.process.on("exit", () => reject(new Error(`the server stopped:\n${output}`)));
      this.process.stdout.on("data", (text) => {
        output += text;
        if (lastLink.test(output)) resolve();
      });
    });
    this.listen = new URL(output.match(/http:\S+/)[0]).host;
    return output;
  }

  /** Starts serving, and collects the links that it prints. */
  async start(...flags) {
    const output = await this.launch(["serve", "--data", this.data, ...flags], /staff\?key=\w+\n/);
    this.links = output.match(/http:\S+\/join\/\w+/g);
    this.staff = output.match(/http:\S+\/staff\S+/)[0];
  }

  /** Starts the run command in real time, and returns its first link of each kind. */
  async run(...args) {
    const output = await this.launch(["run", ...args], /Play begins/);
    return { watch: output.match(/http:\S+\/watch\/\w+/)[0], play: output.match(/http:\S+\/play\/\w+/)?.[0] };
  }

  /** Gives a path in the test's own folder. */
  file(name) {
    return join(this.dir, name);
  }

  /** Writes a file there, and returns its path. An object is written as JSON, which is YAML too. */
  write(name, content) {
    const path = this.file(name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
    return path;
  }

  /** Records a game by agents, and returns its path. */
  record(name, game, ...flags) {
    const path = this.file(`${name}.jsonl.zst`);
    this.command("run", game, "--record", path, ...flags);
    return path;
  }

  /** Starts the replay command, and returns its link. */
  async replay(...paths) {
    return (await this.launch(["replay", ...paths], /\/replay\S*\n/)).match(/http:\S+/)[0];
  }

  serveStudy(study, ...flags) {
    return this.start("--study", this.write("study.yaml", study), ...flags);
  }

  async stop(signal = "SIGTERM") {
    if (this.process?.kill(signal)) await once(this.process, "exit");
  }

  /** Exports the data folder, and returns one table's rows. */
  table(name) {
    const out = this.file("out");
    this.command("export", "--data", this.data, "--out", out, "--ticks");
    return readCSV(join(out, "data", `table-${name}_data.csv`));
  }

  verify(path = this.data) {
    return this.command("verify", path);
  }
}

export const readCSV = (path) => parse(readFileSync(path), { columns: true });

/** Playwright adds "body {}" to a page before a screenshot in Firefox, which refuses it and names this hash. */
const playwrightsStyle = "YjaKGiklmzC6wjXA513HAMmzus8VE61XCOT+SmwNZWA=";

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  server: async ({}, use, info) => {
    const server = new Server(info.outputPath());
    await use(server);
    await server.stop();
  },

  /** Opens a page in a browser of its own. The test fails if the page throws, or turns to another site. */
  visit: async ({ browser, server }, use) => {
    const contexts = [];
    const faults = [];
    await use(async (url, beforeLoad, options) => {
      const context = await browser.newContext(options);
      contexts.push(context);
      if (beforeLoad) await context.addInitScript(beforeLoad);
      const page = await context.newPage();
      const checkHost = (to) =>
        [server.listen, ...server.workers].some((host) => to.url().includes(`//${host}/`)) ||
        faults.push(`requested ${to.url()}`);
      page.on("request", checkHost).on("websocket", checkHost);
      page.on("pageerror", (error) => error.message.includes(playwrightsStyle) || faults.push(error.stack));
      page.on("console", (m) => /Content Security Policy/i.test(m.text()) && faults.push(m.text()));
      await page.goto(url);
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  },
});

/** Marks a test in which a page locks the pointer, so that it is given a browser that can. */
export const locksPointer = { tag: "@pointer" };

/** Marks a long test that .ci/run leaves to .ci/release. Its feature must have others that are not marked. */
export const slow = { tag: "@slow" };

export const heading = (page, name) => expect(page.getByRole("heading", { name, level: 1 })).toBeVisible();

/** Waits for a screen, and presses its main button by keyboard. */
export async function pass(page, name) {
  await heading(page, name);
  await page.keyboard.press("Enter");
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export const shows = (page, text) => expect(page.getByText(text).first()).toBeVisible();

/** Does something on several pages at once. */
export const together = (pages, action) => Promise.all(pages.map(action));

export const live = (page) => expect(page.locator("[data-live]")).toBeVisible();

/** The addresses of all that a page has fetched. */
export const fetched = (page) =>
  page.evaluate(() =>
    performance
      .getEntriesByType("resource")
      .map((entry) => entry.name)
      .join(),
  );

/** How far a page can be scrolled each way, in pixels. */
export const overflow = (page) =>
  page.evaluate(() => {
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = document.documentElement;
    return { across: scrollWidth - clientWidth, down: scrollHeight - clientHeight };
  });

const axeSource = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** Checks a screen's width and accessibility. With SCREENSHOTS set to a folder, it also saves a picture there. */
export async function inspect(page, name) {
  await photograph(page, name);
  expect((await overflow(page)).across, `${name} scrolls sideways`).toBe(0);
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axeSource);
  // By default it would copy the page's styles, which no rule here reads and the page's policy forbids.
  const options = { resultTypes: ["violations"], preload: { assets: ["media"] } };
  const violations = await page.evaluate(async (options) => (await axe.run(options)).violations, options);
  expect(violations.map((v) => `${name}: ${v.help}: ${v.nodes[0].html}`)).toEqual([]);
}

export async function photograph(page, name) {
  const dir = process.env.SCREENSHOTS;
  if (dir) await page.screenshot({ path: join(dir, `${name}.png`), fullPage: true });
}

/** Reads the screen that follows a game, as the export would name and write it. */
export async function scoresOnScreen(page) {
  await heading(page, "Your scores");
  return page.locator("[data-score]").evaluateAll((items) => {
    const read = (item) => [`score_${item.dataset.score}`, item.querySelector("dd").textContent.replace("−", "-")];
    return Object.fromEntries(items.map(read));
  });
}

/** The key or label of a control, while it is being worked. */
export const lit = (page, control) => page.locator(`[data-control='${control}'] .lit`);

/** A value on the fortress's panel. */
export const cell = (page, name) => page.locator(`[data-cell=${name}] dd`);

/** What a field for files takes. */
export const upload = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

/** Does what starts a download, and returns the path of the file. */
export async function downloaded(page, start) {
  const [download] = await Promise.all([page.waitForEvent("download"), start()]);
  return download.path();
}

/** Exports what was pressed, in order. */
export const inputs = (server) =>
  server
    .table("inputs")
    .filter((row) => !row.presence)
    .map((row) => `${row.control}=${row.value}`);

/** A study of one person playing one trial, `repeat` times. */
export const soloStudy = (trial, repeat = 1) => ({
  format: 1,
  name: "solo",
  title: "Solo flight",
  seed: 7,
  time_zone: "UTC",
  trials: { only: { game: "fortress", ...trial } },
  sessions: { one: { seats: ["a"], steps: [{ test: "only", repeat }] } },
  conditions: { alone: { teams: 2, players: { p: "human" }, sessions: [{ session: "one", seats: { a: "p" } }] } },
});

/** The shortest of games, which has no briefing. */
export const quick = { preset: "youturn", set: { duration: "1s" } };

/** Serves a study in which someone then completes a trial. */
export async function serveOneTrial(server, visit) {
  await server.serveStudy(soloStudy(quick));
  const page = await visit(server.links[0]);
  await pass(page, "Solo flight");
  await pass(page, "Test, on your own");
  await heading(page, "Your scores");
}

export const sharedStep = { practice: "shared", cast: { pilot: "a", manager: "b" } };

/** A study of two people sharing a ship. A solo trial is there for `steps` to use. */
export const pairStudy = (trial, steps = [sharedStep]) => ({
  format: 1,
  name: "pair",
  title: "Two to a ship",
  seed: 7,
  time_zone: "UTC",
  trials: {
    shared: { game: "fortress", ...trial },
    ...(steps.some((step) => step.test) && { solo: { game: "fortress", preset: "aiming", set: { duration: "1s" } } }),
  },
  sessions: { one: { seats: ["a", "b"], steps } },
  conditions: {
    pair: { teams: 2, players: { p: "human", q: "human" }, sessions: [{ session: "one", seats: { a: "p", b: "q" } }] },
  },
});

/** Returns the pages of a pair in the order of what they are told, since the seed draws their places. */
export async function byRole(pages, first = "You are the pilot", second = "You are the manager") {
  await together(pages, (page) => shows(page, new RegExp(`${first}|${second}`)));
  return (await pages[0].getByText(first).first().isVisible()) ? pages : pages.toReversed();
}

/** Has two people join a `pairStudy`, and returns their pages as `byRole` does. */
export async function pairUp(server, visit, ...told) {
  const pages = await together([0, 1], () => visit(server.links[0]));
  await together(pages, (page) => pass(page, "Two to a ship"));
  return byRole(pages, ...told);
}

/** Takes a pair from the instructions into play. */
export const takeOff = (pages) =>
  together(pages, async (page) => {
    await pass(page, "Practice, with a partner");
    await pass(page, "Before you start");
    await live(page);
  });

export const pseudonym = (page) => page.locator("header .place > :last-child").textContent();

/** The date, in UTC, some days from now. */
export const daysAhead = (days) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);
