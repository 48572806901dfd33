// Play over a connection with 100 ms round trips and 20 ms of jitter.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { expect, live, pass, scoresOnScreen, soloStudy, test } from "./harness";

/** Passes on what one socket hears to another, in order, 40 to 60 ms later. */
function carry(from, to) {
  let sent = Promise.resolve();
  const later = (act) => {
    const due = new Promise((resolve) => setTimeout(resolve, 40 + 20 * Math.random()));
    sent = Promise.all([sent, due]).then(act);
  };
  from.setNoDelay().on("data", (data) => later(() => to.write(data)));
  from.on("close", () => later(() => to.destroy())).on("error", () => {});
}

test("presses keep their own times, and an equalising delay is applied and recorded", async ({ server, visit }) => {
  await server.serveStudy(soloStudy({ set: { duration: "4s" }, lag: "200ms" }));
  const [host, port] = server.listen.split(":");
  const internet = createServer((near) => {
    const far = connect(Number(port), host);
    carry(near, far);
    carry(far, near);
  }).unref();
  await once(internet.listen(0, host), "listening");
  const address = `${host}:${internet.address().port}`;
  server.workers.push(address);
  const page = await visit(server.links[0].replace(server.listen, address), () => {
    window.presses = [];
    addEventListener("keydown", (event) => event.code === "KeyJ" && window.presses.push(event.timeStamp), true);
  });
  await pass(page, "Solo flight");
  await pass(page, "Test, on your own");
  await pass(page, "Before you start");
  await live(page);
  for (let i = 0; i < 8; i++) await page.keyboard.press("KeyJ", { delay: 200 });
  const scores = await scoresOnScreen(page);
  internet.close();

  const [trial] = server.table("trials");
  expect(trial).toMatchObject({ status: "completed", lag_ms: "200", absent_ms: "0", ...scores });
  expect(Number(trial.round_trip_ms)).toBeGreaterThan(75);
  const inputs = server.table("inputs").filter((row) => row.control === "mine.identify" && row.value === "1");
  const pressed = await page.evaluate(() => window.presses);
  // The median allows for a press at which the page has just reset its clock.
  const error = (column) =>
    inputs
      .slice(1)
      .map((row, i) => Math.abs(row[column] - inputs[i][column] - (pressed[i + 1] - pressed[i])))
      .toSorted((a, b) => a - b)[(inputs.length - 1) >> 1];
  expect(inputs.length).toBeGreaterThan(3);
  expect(error("at_ms")).toBeLessThan(0.1);
  expect(error("received_ms")).toBeGreaterThan(0.1);
  for (const row of inputs) expect(row.time_ms - row.at_ms).toBeGreaterThanOrEqual(100);
});
