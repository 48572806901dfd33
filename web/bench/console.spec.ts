// Measures the live screen with 5,000 participants. It prints its figures and judges none of them.

import { byKey } from "../tests/console";
import { photograph, soloStudy, test } from "../tests/harness";

const size = 5000;
const tries = 9;

async function time(what, work) {
  const times = [];
  for (let i = 0; i < tries; i++) {
    const began = performance.now();
    await work(i);
    times.push(Math.round(performance.now() - began));
  }
  times.sort((a, b) => a - b);
  console.log(`${what}: median ${times[(tries - 1) / 2]} ms, worst ${times.at(-1)} ms (n = ${tries})`);
}

test("the live screen with a roster of 5,000", async ({ server, visit }) => {
  const study = soloStudy({});
  study.conditions.alone.teams = size;
  await server.serveStudy(study);
  const ids = Array.from({ length: size }, (_, i) => `student-${i + 1}@example.org`);
  await byKey(server, "POST", "studies/solo/roster?name=class.csv", ["id", ...ids].join("\n"));
  const staff = await visit(server.staff);
  // This looks on every frame, where an assertion would back off and add its own delay.
  const drawn = (text) => staff.waitForFunction((text) => document.body.textContent.includes(text), text);
  await drawn("1 to 100 of");

  await time("load", async () => {
    await staff.reload();
    await drawn("1 to 100 of");
  });
  await time("next page", async (i) => {
    await staff.getByRole("navigation", { name: "Pages" }).getByText("Next").click();
    await drawn(ids[100 * (i + 1) + 50]);
  });
  await photograph(staff, "console-5000");
  await time("search", async (i) => {
    await staff.getByRole("searchbox").fill(`student-${4000 + i}@`);
    await drawn(`student-${4000 + i}@`);
  });
});
