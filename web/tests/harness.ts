// Runs the real binary, and drives its pages as a participant would.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { parse } from "csv-parse/sync";
import { binary } from "./build";

export { expect };

class Server {
  listen = "127.0.0.1:0";

  constructor(readonly dir) {
    this.data = join(dir, "data");
  }

  /** Starts serving, and collects the links that it prints. */
  async start(...flags) {
    this.process = spawn(binary, ["serve", "--data", this.data, "--listen", this.listen, ...flags]);
    let output = "";
    this.process.stderr.on("data", (text) => {
      output += text;
    });
    await new Promise((resolve, reject) => {
      this.process.on("exit", () => reject(new Error(`the server stopped:\n${output}`)));
      this.process.stdout.on("data", (text) => {
        output += text;
        if (/staff\?key=\w+\n/.test(output)) resolve();
      });
    });
    this.links = output.match(/http:\S+\/join\/\w+/g);
    this.staff = output.match(/http:\S+\/staff\S+/)[0];
    this.listen = new URL(this.staff).host;
  }

  async serveStudy(yaml) {
    const path = join(this.dir, "study.yaml");
    writeFileSync(path, yaml);
    await this.start("--study", path);
  }

  async stop(signal = "SIGTERM") {
    if (this.process?.kill(signal)) await once(this.process, "exit");
  }

  /** Exports the data folder, and returns one table's rows. */
  table(name) {
    const out = join(this.dir, "out");
    execFileSync(binary, ["export", "--data", this.data, "--out", out, "--ticks"]);
    return readCSV(join(out, "data", `table-${name}_data.csv`));
  }

  verify() {
    return execFileSync(binary, ["verify", this.data], { encoding: "utf8" });
  }
}

export const readCSV = (path) => parse(readFileSync(path), { columns: true });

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
    await use(async (url, beforeLoad) => {
      const context = await browser.newContext();
      contexts.push(context);
      if (beforeLoad) await context.addInitScript(beforeLoad);
      const page = await context.newPage();
      const checkHost = (to) => to.url().includes(`//${server.listen}/`) || faults.push(`requested ${to.url()}`);
      page.on("request", checkHost).on("websocket", checkHost);
      page.on("pageerror", (error) => faults.push(error.stack));
      page.on("console", (m) => /Content Security Policy/i.test(m.text()) && faults.push(m.text()));
      await page.goto(url);
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  },
});

export const heading = (page, name) => expect(page.getByRole("heading", { name, level: 1 })).toBeVisible();

/** Waits for a screen, and presses its main button by keyboard. */
export async function pass(page, name) {
  await heading(page, name);
  await page.keyboard.press("Enter");
}

export const live = (page) => expect(page.locator("[data-live]")).toBeVisible();

/** Checks a screen's accessibility. With SCREENSHOTS set to a folder, it also saves a picture there. */
export async function inspect(page, name) {
  await photograph(page, name);
  const { violations } = await new AxeBuilder({ page }).analyze();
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

/** A study of one person playing one trial, `repeat` times. */
export const soloStudy = (trial, repeat = 1) => `
format: 1
name: solo
title: Solo flight
seed: 7
trials:
  only: ${JSON.stringify({ game: "fortress", ...trial })}
sessions:
  one: {seats: [a], steps: [{test: only, repeat: ${repeat}}]}
conditions:
  alone: {teams: 2, players: {p: human}, sessions: [{session: one, seats: {a: p}}]}
`;
