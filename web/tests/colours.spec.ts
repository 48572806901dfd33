// Colours that mean different things stay apart, as Chromium's simulations of colour blindness show them.

import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { colours as ctf } from "../src/games/ctf/types";
import { decisionColours, colours as driving } from "../src/games/driving/field";

/** A distance in CIELAB, where about 2 is the least that can be seen. */
const apart = 15;

const pick = (from, ...names) => Object.fromEntries(names.map((name) => [name, from[name]]));
const variables = (...names) => Object.fromEntries(names.map((name) => [name, `var(--${name})`]));
const series = variables(...Array.from({ length: 7 }, (_, i) => `series-${i}`));

const sets = {
  screen: {
    "badges and marks": variables("quiet", "accent", "link", "good", "bad", "rare"),
    charts: series,
    "capture the flag": pick(ctf, "allied", "axis", "flag", "medic", "ammo"),
    "driving, things": pick(driving, "obstacle", "mobile", "car", "goal", "danger"),
    "driving, edges": pick(driving, "obstacleEdge", "mobileEdge", "danger"),
    "driving, decisions": decisionColours,
    control: { red: "#c35a1e", green: "#6e821e" }, // which must be confused, or nothing is being simulated
  },
  print: { charts: series },
};

/** Paints each colour on a pixel of its own, along the top of the page. */
function paint(colours) {
  const pixel = (colour) => {
    const cell = Object.assign(document.createElement("div"), { style: `width: 1px; background: ${colour}` });
    return document.body.appendChild(cell);
  };
  document.body.replaceChildren();
  return colours.map((colour) => getComputedStyle(pixel(colour)).backgroundColor);
}

/** Reads the top row of a picture as CIELAB. */
async function read(png) {
  const picture = await createImageBitmap(new Blob([Uint8Array.from(png)]));
  const pen = new OffscreenCanvas(picture.width, 1).getContext("2d");
  pen.drawImage(picture, 0, 0);
  return Array.from({ length: picture.width }, (_, x) => {
    const [r, g, b] = pen.getImageData(x, 0, 1, 1).data;
    document.body.style.color = `lab(from rgb(${r} ${g} ${b}) l a b)`;
    return getComputedStyle(document.body).color.slice(4, -1).split(" ").map(Number);
  });
}

test("colours that carry meaning stay apart for every kind of colour vision", async ({ page }) => {
  await page.setContent('<body class="results" style="display: flex; height: 1px; margin: 0">');
  for (const sheet of ["tokens.css", "results/style.css"]) {
    await page.addStyleTag({ path: join(import.meta.dirname, "../src", sheet) });
  }
  const devtools = await page.context().newCDPSession(page);
  const confused = [];
  for (const [media, meanings] of Object.entries(sets)) {
    const swatches = Object.entries(meanings).flatMap(([set, own]) =>
      Object.entries(own).map(([name, css]) => ({ set, name, css })),
    );
    await page.emulateMedia({ media });
    expect(
      await page.evaluate(
        paint,
        swatches.map(({ css }) => css),
      ),
    ).not.toContain("rgba(0, 0, 0, 0)");
    for (const type of ["none", "protanopia", "deuteranopia", "tritanopia"]) {
      await devtools.send("Emulation.setEmulatedVisionDeficiency", { type });
      const png = await page.screenshot({ clip: { x: 0, y: 0, width: swatches.length, height: 1 } });
      const seen = await page.evaluate(read, [...png]);
      for (const [i, a] of swatches.entries()) {
        for (const [j, b] of swatches.slice(0, i).entries()) {
          const distance = Math.hypot(...seen[i].map((value, axis) => value - seen[j][axis]));
          if (a.set === b.set && !(distance >= apart))
            confused.push(`${type}, ${media}, ${a.set}: ${b.name} and ${a.name}`);
        }
      }
    }
  }
  expect(confused).toEqual(["protanopia", "deuteranopia"].map((type) => `${type}, screen, control: red and green`));
});
