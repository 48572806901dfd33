// The run command in real time: its spectators, and people in its seats.

import { writeFileSync } from "node:fs";
import { expect, inspect, live, pass, shows, test } from "./harness";

test("a person plays beside a script, whose notes only spectators and the replay show", async ({ server, visit }) => {
  const [script, file] = [server.file("manager.star"), server.file("game.jsonl.zst")];
  writeFileSync(script, 'def act(frame, memory):\n    status({"task": "napping"})\n    print("saw", frame["tick"])\n');
  const agents = ["--agent", "pilot=human", "--agent", `manager=${script}`];
  const { watch, play } = await server.run("fortress", ...agents, "--set", "duration=2s", "--record", file);

  const stranger = await visit(play.replace("/play/", "/watch/"));
  await shows(stranger, "This link is not known here");
  const spectator = await visit(watch);
  await shows(spectator, "Waiting for the players…");
  await stranger.goto(play);
  const pilot = stranger;
  const heard = [];
  pilot.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => heard.push(payload)));
  await pilot.reload();
  await shows(spectator, "Waiting for the players to say that they are ready");
  await inspect(pilot, "stand-set-up");
  await pass(pilot, "You are pilot");
  await live(pilot);
  await pilot.keyboard.press("Space");
  await expect(spectator.locator("[data-cell=shots] dd")).toHaveText("99");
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
