import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

export const onPath = (...names) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((dir) => names.map((name) => join(dir, name)))
    .find((path) => existsSync(path));

// The system's Chromium: $CHROMIUM, or the first on the PATH, or else Playwright's own.
const chromium = {
  launchOptions: {
    executablePath: process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome"),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
  },
};

// Its headless shell draws no window around a page, and so takes a third less time. It hangs when a page locks the pointer.
const executablePath = onPath("chromium-headless-shell") ?? chromium.launchOptions.executablePath;
const shell = { launchOptions: { ...chromium.launchOptions, executablePath } };

// The system's Firefox, as people have it, which this channel drives by WebDriver BiDi.
// Playwright 1.65 and later send a command that Firefox ESR 153 lacks, so update the two together.
const firefox = {
  browserName: "firefox",
  channel: "moz-firefox",
  launchOptions: {
    executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
    firefoxUserPrefs: {
      "app.normandy.enabled": false,
      "app.update.auto": false,
      "browser.region.update.enabled": false,
      "extensions.systemAddon.update.enabled": false,
      "network.captive-portal-service.enabled": false,
      "toolkit.telemetry.unified": false,
      "dom.push.connection.enabled": false,
      // It has none on a machine without a display, and this makes every machine alike. firefox-3d.spec.ts brings one.
      "webgl.disabled": true,
      // Tests name their server by its address, so these two stop whatever else would call home.
      "network.dns.disabled": true,
      "network.proxy.type": 0,
    },
  },
};

export default defineConfig({
  projects: [
    { name: "firefox", testDir: "tests", testMatch: "firefox*.spec.ts", use: firefox },
    { name: "pointer", testDir: "tests", grep: /@pointer/, use: chromium },
    // Voice takes longest, and would otherwise come last, and run alone.
    { name: "tests", testDir: "tests", testMatch: "voice.spec.ts" },
    { name: "tests", testDir: "tests", testIgnore: ["firefox*.spec.ts", "voice.spec.ts"], grepInvert: /@pointer/ },
    { name: "bench", testDir: "bench", timeout: 600_000, use: chromium },
  ],
  globalSetup: "./tests/build.ts",
  workers: 2, // games run in real time, so a test mostly waits
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  retries: process.env.CI ? 1 : 0, // a stalled machine can spoil a game; the report still names the test as flaky
  reporter: "list",
  use: { viewport: { width: 1280, height: 720 }, actionTimeout: 30_000, ...shell },
});
