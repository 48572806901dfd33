import { readFileSync } from "node:fs";
import {
  daysAhead,
  downloaded,
  expect,
  heading,
  inspect,
  pairStudy,
  pairUp,
  pass,
  press,
  shows,
  soloStudy,
  test,
} from "./harness";

/** Sets the computer's clock a day fast. */
function wrongClock() {
  const now = Date.now;
  Date.now = () => now() + 86_400_000;
}

test("slots are shown in the browser's time zone, and can be booked, moved and put in a calendar", async ({
  server,
  visit,
}) => {
  // Kolkata is five and a half hours ahead all year, so the later slot falls on its next day.
  const date = daysAhead(3);
  const study = soloStudy({});
  study.conditions.alone.teams = 3;
  await server.serveStudy({
    ...study,
    schedule: { slots: [{ from: date, at: ["09:00", "20:00"], length: "45m", places: 1 }] },
  });
  const arrive = async (...how) => {
    const page = await visit(server.links[0], ...how);
    await pass(page, "Solo flight");
    await heading(page, "Choose a time for session 1");
    return page;
  };
  const book = async (page, time) => {
    await page.getByLabel(time).check();
    await press(page, "Book this time");
  };
  const page = await arrive(wrongClock, { timezoneId: "Asia/Kolkata" });
  await shows(page, "India Standard Time");
  await expect(page.getByRole("group")).toHaveText([/14:30$/, /01:30$/]);
  await page.getByLabel("14:30").check();
  await inspect(page, "booking");
  await press(page, "Book this time");
  await heading(page, "Session 1 is booked");
  await expect(page.getByLabel("Your personal link")).toHaveValue(page.url());

  await page.getByText("Move to another time").click();
  await inspect(page, "booked");
  await book(page, "1:30");
  await shows(page, /1:30.*2:15 GMT\+5:30/);
  const [, days, hours] = (await page.locator(".appointment .countdown").textContent()).match(/(\d+) days? (\d+) hr/);
  const expected = (Date.parse(`${date}T20:00Z`) - Date.now()) / 3_600_000;
  expect(Math.abs(24 * days + Number(hours) + 0.5 - expected)).toBeLessThan(0.6);

  const saved = await downloaded(page, () => page.getByText("Add it to my calendar").click());
  const calendar = readFileSync(saved, "utf8").replaceAll("\r\n ", "");
  expect(calendar).toContain(`DTSTART:${date.replaceAll("-", "")}T200000Z`);
  expect(calendar).toContain(page.url());

  // Two want the last slot, and the slower has yet to hear that it has gone.
  const swift = await arrive(undefined, { timezoneId: "UTC" });
  const slow = await arrive(undefined, { timezoneId: "UTC" });
  let behind = false;
  await slow.routeWebSocket(/lobby/, (socket) => {
    socket.connectToServer().onMessage((text) => {
      behind &&= !JSON.parse(text).error;
      if (!behind) socket.send(text);
    });
  });
  await slow.reload();
  await heading(slow, "Choose a time");
  behind = true;
  await book(swift, "09:00");
  await heading(swift, "Session 1 is booked");
  await book(slow, "09:00");
  await shows(slow, "That time is no longer free");
  await shows(slow, "No time is free for this session");
  await inspect(slow, "no-slot");
});

test("a wait for a partner runs out, with a code and a choice", async ({ server, visit }) => {
  await server.serveStudy({
    ...pairStudy({}),
    dropout: { no_show: "pause", wait: "5s" },
    pay: { codes: { lapsed: "C1WAITED", unmatched: "C1ALONE" } },
  });
  const page = await visit(server.links[0]);
  await pass(page, "Two to a ship");
  await press(page, "Stop looking for now");
  await heading(page, "You need a partner");
  await inspect(page, "out-of-queue");
  await page.keyboard.press("Enter");

  await shows(page, /This wait ends on .* Time left: \d secs?\./);
  await shows(page, "If it runs out, your place is kept");
  await shows(page, "Your wait ran out");
  await expect(page.getByLabel("Your code for the time that you waited")).toHaveValue("C1WAITED");
  await inspect(page, "lapsed");
  await page.getByRole("listitem").getByRole("button", { name: "Leave the study" }).click();
  await inspect(page, "leave");
  await press(page, "Yes, leave");
  await heading(page, "No partner was found");
  await expect(page.getByLabel("Your completion code")).toHaveValue("C1ALONE");
});

test("a commitment dies with its connection, and a partner's leaving is told", async ({ server, visit }) => {
  await server.serveStudy({ ...pairStudy({}), dropout: { no_show: "re-pair" } });
  const [stayer, leaver] = await pairUp(server, visit);
  await pass(stayer, "Practice, with a partner");
  await heading(stayer, "Waiting for your team");
  await server.stop();
  await server.start();
  await shows(stayer, "you no longer count as ready");
  await inspect(stayer, "uncommitted");

  await press(leaver, "Leave the study");
  await press(leaver, "Yes, leave");
  await heading(leaver, "You have left the study");
  await heading(stayer, "Looking for a partner");
  await shows(stayer, "Your partner has left the study");
  await inspect(stayer, "partner-left");
});
