// The run command in real time: its spectators, and people in its seats.

import { cell, expect, inspect, live, pass, shows, test } from "./harness";

test("a person plays beside a script, whose notes only spectators and the replay show", async ({ server, visit }) => {
  const file = server.file("game.jsonl.zst");
  const script = server.write(
    "manager.star",
    'def act(frame, memory):\n    status({"task": "napping"})\n    print("saw", frame["tick"])\n',
  );
  const agents = ["--agent", "pilot=human", "--agent", `manager=${script}`];
  const { watch, play } = await server.run("fortress", ...agents, "--set", "duration=2s", "--record", file);

  const pilot = await visit(play.replace("/play/", "/watch/"));
  await shows(pilot, "This link is not known here");
  const spectator = await visit(watch);
  await shows(spectator, "Waiting for the players…");
  const heard = [];
  pilot.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => heard.push(payload)));
  await pilot.goto(play);
  await shows(spectator, "Waiting for the players to say that they are ready");
  await inspect(pilot, "stand-set-up");
  await pass(pilot, "You are pilot");
  await live(pilot);
  await pilot.keyboard.press("Space");
  await expect(cell(spectator, "shots")).toHaveText("99");
  await shows(spectator, "napping");
  await shows(spectator, /The game is over. Total: /);
  await inspect(spectator, "stand-over");
  expect(heard.join()).toContain('"last":true');
  expect(heard.join()).not.toContain("napping");

  expect(await server.finished).toContain("played by pilot=human, manager=");
  server.verify(file);
  await spectator.goto(`${await server.replay(file)}?tick=20`);
  await expect(spectator.locator(".printed li").first()).toHaveText("20 saw 19");
});
