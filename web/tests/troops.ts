// Matches of capture the flag, and what the viewer says of their troops.

import { readCSV } from "./harness";

/** Browsers draw three dimensions in software here, so pictures are few and small. */
export const small = { viewport: { width: 680, height: 520 }, reducedMotion: "reduce" };

export const pickTroop = (page, troop) => page.getByLabel("Troop", { exact: true }).selectOption(troop);

export const member = (page, name) => page.locator(`.inspector [data-member="${name}"] dd`);

const caller = `load("ctf", "call", "troop")
def look(me):
    if me["time"] == 1000:
        print("<b>ouch</b>")
        call(me, "medic")
act = troop(perform_look_action = look)`;

/** Records a small match, and returns the link to its replay and the first troop's place at a tick, as it is shown. */
export async function replayMatch(server) {
  const [script, trace] = [server.write("caller.star", caller), server.file("trace.csv")];
  const settings = ["map=yard", "allied.count=2", "axis.count=1", "duration=20s"].flatMap((s) => ["--set", s]);
  const file = server.record("match", "ctf", ...settings, "--agent", `allied.1=${script}`, "--trace", trace);
  const rows = readCSV(trace).filter((row) => row.troop === "allied.1");
  const placeAt = (tick) => ["x", "z"].map((axis) => Number(rows[tick - 1][axis]).toFixed(1)).join(", ");
  return { link: await server.replay(file), placeAt };
}
