// What staff and strangers see when there is nothing yet, the address is wrong, or the server has gone.

import { follow } from "./console";
import { expect, heading, inspect, shows, test } from "./harness";

test("a new server, a wrong address and a server that goes away each explain themselves", async ({ server, visit }) => {
  await server.start();
  const page = await visit(server.staff);
  const { origin } = new URL(server.staff);
  await shows(page, "No study has been opened yet");
  await inspect(page, "state-new");

  for (const [name, path, text] of [
    ["page", "staff#/nowhere", "Nothing here"],
    ["study", "staff#/studies/absent", "No study is named “absent”"],
    ["draft", "staff#/drafts/absent", /absent/],
    ["replay", "staff#/replay/absent/1", /absent/],
    ["invitation", "join/wrong", "This link does not work"],
    ["home", "", /link/],
  ]) {
    await page.goto(`${origin}/${path}`);
    await shows(page, text);
    await inspect(page, `state-wrong-${name}`);
  }

  await page.route("**/console.js", (route) => route.abort());
  await page.goto(`${origin}/staff`);
  await heading(page, "This page cannot be opened");
  await inspect(page, "state-unfetched");
  await page.unrouteAll();
  await page.reload();
  await follow(page, "Studies");
  await shows(page, "Nothing is being written");

  await server.stop();
  await expect(page.getByRole("alert").first()).toContainText("The page keeps trying");
  await inspect(page, "state-gone");
});
