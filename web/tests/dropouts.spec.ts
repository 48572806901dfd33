import {
  expect,
  inspect,
  live,
  pairStudy,
  pairUp,
  photograph,
  scoresOnScreen,
  shows,
  takeOff,
  test,
  together,
} from "./harness";

test("a game pauses for someone who drops out, and held keys count again when it resumes", async ({
  server,
  visit,
}) => {
  await server.serveStudy({ ...pairStudy({ set: { duration: "3s" } }), dropout: { in_trial: "pause" } });
  const [pilot, manager] = await pairUp(server, visit);
  await takeOff([pilot, manager]);
  await pilot.keyboard.down("KeyW");
  await pilot.keyboard.down("KeyA");
  const link = manager.url();
  await manager.context().close();

  await shows(pilot, "Paused");
  await shows(pilot, "Waiting for your partner to connect");
  await shows(pilot, /Time left to wait: .* After that, this game is called off/);
  await inspect(pilot, "paused");
  await pilot.keyboard.up("KeyA");
  await pilot.keyboard.press("Space"); // which must not count

  const returned = await visit(link);
  await shows(returned, "Your game is waiting");
  await shows(pilot, "Waiting for your partner to press Start");
  await inspect(returned, "seat");
  await returned.keyboard.press("Enter");
  await together([pilot, returned], (page) => shows(page, "Play is about to go on"));
  await photograph(pilot, "resuming");
  await together([pilot, returned], live);
  const [scores, partners] = await together([pilot, returned], scoresOnScreen);

  expect(partners).toEqual(scores);
  expect(server.table("trials")).toMatchObject(
    Array(2).fill({ status: "completed", ...scores, score_missiles_fired: "0" }),
  );
  const last = (control) => server.table("inputs").findLast((row) => row.control === control).value;
  expect([last("ship.thrust"), last("ship.turn")]).toEqual(["1", "0"]);
  expect(server.verify()).toContain("1 verified");
});

test("an agent stands in for someone who drops out, and their partner is told", async ({ server, visit }) => {
  await server.serveStudy({
    ...pairStudy({ set: { duration: "6s" } }),
    dropout: { in_trial: "substitute", grace: "2s" },
  });
  const [pilot, manager] = await pairUp(server, visit);
  await takeOff([pilot, manager]);
  await pilot.goto("about:blank");
  await expect(manager.getByRole("alert")).toContainText(/lost their connection.*a computer player takes their place/s);
  await photograph(manager, "partner-lost");
  await expect(manager.getByRole("alert")).toContainText("A computer player is standing in");
  await inspect(manager, "covered");
  const scores = await scoresOnScreen(manager);
  expect(server.table("trials")).toMatchObject(
    ["mixed", "human"].map((held_by) => ({ held_by, status: "completed", substituted: "1", ...scores })),
  );
  const holders = server.table("seats").map((spell) => spell.held_by);
  expect(holders.slice(-3)).toEqual(["nobody", "agent", "human"]); // the pilot's last two, and the manager's one
  expect(server.verify()).toContain("1 verified");
});
