// Drives the console as a member of staff would.

import { readFileSync } from "node:fs";
import { downloaded, expect, heading, inspect, press } from "./harness";

export const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();

/** The dialog that is on top. */
export const dialog = (page) => page.locator("dialog[open]").last();

export async function download(page, name) {
  return readFileSync(await downloaded(page, () => page.getByRole("button", { name }).click()), "utf8");
}

/** Fills in fields by their labels. `true` ticks one, and an object is a file to upload. */
export async function fill(form, fields) {
  for (const [label, value] of Object.entries(fields)) {
    const field = form.getByLabel(new RegExp(`^${label}`));
    if (value === true) await field.check();
    else if (typeof value === "object") await field.setInputFiles(value);
    else await field.fill(value);
  }
}

/** Presses a button, fills in the dialog that it opens, and agrees to that. With `picture`, it inspects it first. */
export async function ask(page, button, fields = {}, picture = "") {
  await press(page, button);
  const form = page.locator("dialog[open] > form");
  await fill(form, fields);
  if (picture) await inspect(page, picture);
  await form.locator("[type=submit]").click();
  await expect(form).toHaveCount(0);
}

export async function openDossier(page, participant) {
  await page.getByRole("table", { name: "Participants" }).getByRole("link", { name: participant }).press("Enter");
  await expect(page.getByRole("dialog", { name: participant }).getByRole("heading", { name: "Trials" })).toBeVisible();
}

export async function signIn(page, name, password) {
  await heading(page, "Sign in");
  await fill(page, { Name: name, Password: password });
  await page.keyboard.press("Enter");
}

/** Makes a request with the server's key, for setting a scene. */
export async function byKey(server, method, route, body) {
  const { origin, searchParams } = new URL(server.staff);
  const headers = { Authorization: `Bearer ${searchParams.get("key")}` };
  const response = await fetch(`${origin}/api/staff/${route}`, { method, headers, body });
  expect(response.ok, await response.text()).toBe(true);
}
