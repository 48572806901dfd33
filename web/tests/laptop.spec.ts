// A laptop of 1366 × 768, less the browser's bars, and with no mouse.

import { expect, live, overflow, photograph, press, serveOneTrial, shows, test } from "./harness";

const laptop = { viewport: { width: 1280, height: 600 } };

// Capture the flag is too slow to draw here at this size. Its stage is laid out as a scenario's is.
const games = {
  fortress: ["--agent", "pilot=human"],
  driving: ["--agent", "human"],
  scenario: ["--agent", "trainer=human", "--preset", "plan"],
};

for (const [game, flags] of Object.entries(games)) {
  test(`${game} is played and watched without scrolling`, async ({ server, visit }) => {
    const links = await server.run(game, ...flags);
    const page = await visit(links.play, undefined, laptop);
    await press(page, "I am ready");
    await live(page);
    await photograph(page, `laptop-${game}`);
    expect(await overflow(page)).toEqual({ across: 0, down: 0 });
    await page.goto(links.watch);
    await expect(page.locator(".stand :is(canvas, .scenario)").first()).toBeVisible();
    await photograph(page, `laptop-${game}-watched`);
    expect(await overflow(page)).toEqual({ across: 0, down: 0 });
  });
}

/** Describes what has the focus, and notes that it has been reached. */
function stop() {
  const at = document.activeElement;
  if (at === document.body || at.dataset.reached) return undefined;
  at.dataset.reached = "yes";
  const [{ x, y, width, height }] = at.getClientRects();
  const onTop = document.elementFromPoint(x + width / 2, y + height / 2);
  const name = (at.ariaLabel ?? (at.labels?.[0] ?? at).textContent).trim();
  return { name, shown: getComputedStyle(at).outlineStyle !== "none" && at.contains(onTop) };
}

/** Tabs round a page, and returns the names of its stops. Every control must be one, with a ring and in sight. */
async function tabRound(page) {
  const stops = [];
  // The round begins at the heading, and passes through the browser's own controls.
  for (let misses = 0; misses < 2; ) {
    await page.keyboard.press("Tab");
    const at = await page.evaluate(stop);
    if (at) stops.push(at);
    else misses++;
  }
  expect(stops.filter(({ shown }) => !shown)).toEqual([]);
  const missed = page.locator(
    ":is(a, button, input, select, textarea, summary):not(:disabled, [data-reached]):visible",
  );
  expect(await missed.evaluateAll((all) => all.map((control) => control.outerHTML))).toEqual([]);
  await page.locator("[data-reached]").evaluateAll((all) => all.map((at) => at.removeAttribute("data-reached")));
  return stops.map(({ name }) => name);
}

test("the keyboard reaches all of the console and the replay, in order and in sight", async ({ server, visit }) => {
  await serveOneTrial(server, visit);
  const page = await visit(server.staff, undefined, laptop);
  const replay = page.getByRole("link", { name: /^Replay session 1, trial 1/ });
  await expect(replay).toBeVisible();
  const first = ["Pause the study", "Close the study", "Live", "Results", "Replay", "Data and links"];
  expect((await tabRound(page)).slice(0, first.length)).toEqual(first);
  for (const [tab, text] of [
    ["Results", "Learning curves"],
    ["Data and links", "All tables…"],
    ["Live", "P0001"],
  ]) {
    await page.getByRole("link", { name: tab, exact: true }).press("Enter");
    await shows(page, text);
    await tabRound(page);
  }
  await replay.press("Enter");
  await expect(page.locator(".screen")).toHaveAttribute("data-tick", "0");
  await photograph(page, "laptop-replay");
  expect((await tabRound(page)).join(", ")).toMatch(
    /^All recordings, .*View of .*Position, Play, .*Bookmark, Play on/s,
  );
});
