// Trials on workers in processes of their own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  expect,
  heading,
  inspect,
  live,
  pass,
  photograph,
  scoresOnScreen,
  shows,
  slow,
  soloStudy,
  test,
} from "./harness";

test("someone waits for a worker, loses it, and plays again on another", slow, async ({ server, visit }) => {
  const pool = ["--nats-listen", "127.0.0.1:0", "--trials", "0", "--direct", "--patience", "5s"];
  await server.serveStudy(soloStudy({ set: { duration: "3s" } }), ...pool);
  const bus = server.command("credentials", "worker", "--data", server.data).trim();
  const workers = [];
  const addWorker = async () => {
    const worker = spawn(server.binary, ["worker", "--nats", bus, "--data", server.file(`worker-${workers.length}`)]);
    workers.push(worker);
    server.workers.push(String(await once(worker.stdout, "data")).match(/\S+:\d+/)[0]);
  };
  try {
    const page = await visit(server.links[0]);
    await pass(page, "Solo flight");
    await pass(page, "Test, on your own");
    await heading(page, "Waiting for a free place");
    await inspect(page, "pool-waiting");
    await addWorker();
    await pass(page, "Before you start");
    await live(page);
    workers[0].kill("SIGKILL");
    await shows(page, "The server has lost touch with the computer that runs your game");
    await photograph(page, "pool-lost");
    await addWorker();
    await shows(page, "The last game stopped early");
    await pass(page, "Test, on your own");
    await pass(page, "Before you start");
    const scores = await scoresOnScreen(page);
    expect(server.table("trials")).toMatchObject([
      { status: "interrupted", reason: "its worker was lost" },
      { status: "completed", ...scores },
    ]);
  } finally {
    for (const worker of workers) worker.kill("SIGKILL");
  }
});
