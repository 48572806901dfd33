import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./build";
import { daysAhead, expect, inspect, live, soloStudy, test } from "./harness";

const keys = ["internal/phrase/page.json", "games/fortress/phrases.json"].flatMap((path) =>
  Object.keys(JSON.parse(readFileSync(join(root, path), "utf8"))),
);

test("every phrase is used", () => {
  const src = join(root, "web", "src");
  const files = readdirSync(src, { recursive: true }).filter((name) => /\.tsx?$/.test(name));
  const code = files.map((name) => readFileSync(join(src, name), "utf8")).join("\n");
  // The compiler checks that every key that a template can make exists. This is the other half.
  const templates = [...code.matchAll(/(?:say|fill)\(`(.+?)`/g)].map(([, template]) => {
    const fixed = template.split(/\$\{.+?\}/).map((part) => part.replaceAll(".", "\\."));
    return new RegExp(`^${fixed.join(template.startsWith("$") ? "(?:queue|wait)" : "[\\w-]+")}$`);
  });
  const used = (key) => key.startsWith("key.") || code.includes(`"${key}"`) || templates.some((t) => t.test(key));
  expect(keys.filter((key) => !used(key))).toEqual([]);
});

test("no key is the beginning of another, so that a study can nest them", () => {
  expect(keys.filter((key) => keys.some((other) => other.startsWith(`${key}.`)))).toEqual([]);
});

/** Spells English in Hebrew letters, and leaves its blanks. It means nothing, but runs as Hebrew does. */
const hebrew = (text) =>
  text.replace(/\{\w+\}|[a-z]/gi, (found) =>
    found.length > 1 ? found : String.fromCharCode(0x5d0 + (found.charCodeAt(0) % 32)),
  );

/** Translates all that `drillhall study text` lists for a study, as a researcher would. */
function translate(server, study) {
  const listed = server.command("study", "text", server.write("english.yaml", study));
  const lines = [...listed.matchAll(/^(?:# )?(\S+): (".*")$/gm)];
  return Object.fromEntries(lines.map(([, key, text]) => [key, hebrew(JSON.parse(text).replace(/^Key/, ""))]));
}

/** Finds any Latin word that is shown or read out, other than a pseudonym or the name of a time zone. */
async function expectNoEnglish(page, name) {
  await inspect(page, `rtl-${name}`);
  const text = await page.evaluate(() => {
    const spoken = ["aria-label", "aria-valuetext", "alt", "title", "placeholder"].flatMap((attribute) =>
      [...document.querySelectorAll(`[${attribute}]`)].map((element) => element.getAttribute(attribute)),
    );
    return [document.title, document.getElementById("app").textContent, ...spoken].join(" ");
  });
  const [foes = ""] = await page.locator(".foes").allTextContents();
  const words = text.replace(foes, "").match(/[a-z]{2,}/gi) ?? [];
  expect(words.filter((word) => !["GMT", "UTC"].includes(word))).toEqual([]);
}

test("a study in a right-to-left language shows no English", async ({ server, visit }) => {
  const study = {
    ...soloStudy({ set: { duration: "3s" }, emphasis: "control", instructions: ["rules"] }),
    title: "מבצר החלל",
    enrolment: { by: ["password"], share: true },
    consent: { version: "1", text: "אפשר לעזוב בכל עת.", options: { data: { text: "אני מסכים", required: true } } },
    check: { devices: ["keyboard"] },
    instructions: { rules: { text: "## הכללים\n- טוסו לאט.\n- השמידו את המבצר." } },
    questionnaires: {
      mood: {
        questions: {
          effort: { ask: "כמה קשה?", likert: ["קל", "בינוני", "קשה"] },
          mood: { ask: "מצב הרוח?", slider: { from: -5, to: 5, low: "רע", high: "טוב" }, optional: true },
        },
      },
    },
    intake: [{ ask: "mood" }],
    schedule: {
      slots: [{ from: daysAhead(2), at: ["09:00", "14:30"], length: "45m" }],
      sessions: { 1: { book: false } },
    },
    pay: { codes: { withdrew: "7-123" }, sessions: { 1: "1-456" }, return: "https://recruiter.example/?cc={code}" },
  };
  study.conditions.alone.sessions[0].repeat = 2;
  const text = translate(server, study);
  await server.serveStudy({ ...study, language: "he", text });

  const page = await visit(server.links[0], undefined, { timezoneId: "Asia/Jerusalem" });
  const button = (key) => page.getByRole("button", { name: text[key], exact: true });
  const screen = async (name, key) => {
    await expect(button(key)).toBeVisible();
    await expectNoEnglish(page, name);
  };
  await expect(page.locator("html")).toHaveAttribute("dir", "rtl");
  await page.locator("[name=username]").fill("דנה כהן");
  await page.locator("[name=password]").fill("קצר");
  await button("join.register.submit").click();
  await expect(page.getByRole("alert")).toHaveText(text["refusal.password"]);
  await screen("join", "join.register.submit");
  await page.locator("[name=password]").fill("סיסמה ארוכה");
  await page.keyboard.press("Enter");

  await page.getByRole("checkbox").check();
  await screen("consent", "consent.agree");
  await button("consent.agree").click();
  await screen("check", "check.submit");
  await page.keyboard.press("KeyQ");
  await button("check.submit").click();
  await page.getByRole("radio").first().check();
  await page.getByRole("slider").press("Home");
  await screen("form", "form.submit");
  await button("form.submit").click();

  await screen("instructions", "step.ready");
  const left = async (selector) => (await page.locator(selector).boundingBox()).x;
  const turn = "[data-control='ship.turn'] kbd";
  expect(await left(`${turn}:first-child`)).toBeLessThan(await left(`${turn}:last-child`));
  await button("step.ready").click();
  await screen("briefing", "trial.briefing.submit");
  await button("trial.briefing.submit").click();
  await live(page);
  expect(await left("[data-cell=points]")).toBeLessThan(await left("[data-cell=shots]"));
  await expectNoEnglish(page, "play");
  await screen("scores", "scores.continue");
  await button("scores.continue").click();

  await page.getByRole("radio").first().check();
  await screen("booking", "booking.submit");
  await button("booking.submit").click();
  await expect(page.getByRole("link", { name: text["break.calendar"] })).toBeVisible();
  await expectNoEnglish(page, "booked");
  await button("leave.action").click();
  await screen("leave", "leave.yes");
  await button("leave.yes").click();
  await expect(page.getByRole("table")).toBeVisible();
  await expectNoEnglish(page, "exit");
});
