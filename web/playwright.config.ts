import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

// The system's Chromium: $CHROMIUM, or the first on the PATH, or else Playwright's own.
const onPath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((dir) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(dir, name)))
  .find((path) => existsSync(path));

export default defineConfig({
  projects: [
    { name: "tests", testDir: "tests" },
    { name: "bench", testDir: "bench", timeout: 600_000 },
  ],
  globalSetup: "./tests/build.ts",
  workers: 2, // games run in real time, so a test mostly waits
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  retries: process.env.CI ? 1 : 0, // a stalled machine can spoil a game; the report still names the test as flaky
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 720 },
    actionTimeout: 30_000,
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? onPath,
      args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
    },
  },
});
