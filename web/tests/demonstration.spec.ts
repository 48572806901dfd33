import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./build";
import { cell, expect, inspect, pass, press, shows, soloStudy, test } from "./harness";

const recording = join(root, "games", "fortress", "testdata", "expert-classic.jsonl.zst");

test("a recorded game among the instructions can be played and scrubbed by keyboard", async ({ server, visit }) => {
  copyFileSync(recording, server.file("expert.jsonl.zst"));
  await server.serveStudy({
    ...soloStudy({ instructions: ["watch"] }),
    instructions: { watch: { text: "Watch how slowly the ship flies.\n\n![An expert’s game](expert.jsonl.zst)" } },
  });
  const page = await visit(server.links[0]);
  await page.route("**/api/demonstration/*", (route) => route.abort(), { times: 1 });
  await pass(page, "Solo flight");
  await shows(page, "could not be loaded");
  await inspect(page, "demonstration-failed");
  await press(page, "Try again");

  const figure = page.getByRole("figure", { name: "An expert’s game" });
  const [button, scrubber] = [figure.getByRole("button"), figure.getByRole("slider")];
  const points = cell(figure, "points");
  await expect(button).toHaveText("Play");
  await expect(scrubber).toHaveValue("0");

  await button.press("Space"); // although Space is also this game's trigger
  await expect(scrubber).not.toHaveValue("0");
  await button.press("Enter");
  await expect(button).toHaveText("Play");
  await scrubber.press("End");
  await expect(points).not.toHaveText("0");
  await scrubber.press("PageDown");
  await inspect(page, "demonstration");
  await scrubber.press("Home");
  await expect(points).toHaveText("0");
});
