// Draws the river as SVG, in the game's own units. Browsers run this file as it stands.

/**
 * @typedef {{width: number, reach: number, sight: number, gap: number}} Scene
 * @typedef {{lookout: boolean, boat: number, flag: number, ahead: number, gap?: number, passed: number, missed: number}} View
 * @typedef {import("../../game/view").ViewModule<Scene, View>} Module
 */

export const aspect = 5 / 3;

/** @type {Module["briefing"]} */
export const briefing = (view, { say }) => {
  const paragraph = document.createElement("p");
  paragraph.textContent = say(view.lookout ? "lookout.briefing.lookout" : "lookout.briefing.helm");
  return paragraph;
};

/** @type {Module["stage"]} */
export const stage = (root, { scene, say }) => {
  const { width, reach, sight } = scene;
  const river = add(root, "svg", { viewBox: `0 0 ${width} ${width / aspect}`, role: "img" });
  river.ariaLabel = say("lookout.river");
  const fog = add(river, "rect", { class: "fog", width, height: reach - sight });
  const gate = add(river, "path", { class: "gate" });
  const boat = add(river, "g", { class: "boat" });
  add(boat, "path", { d: "M0 0 L2 3 L1.5 7 H-1.5 L-2 3 Z" });
  const flag = add(boat, "path", { class: "flag", d: "M3.5 2 L8 4 L3.5 6 Z" });
  const tally = root.appendChild(document.createElement("p"));

  return {
    draw({ from: { view }, to: { view: next }, alpha, entered }) {
      const x = view.boat + alpha * (next.boat - view.boat);
      const y = reach - view.ahead + alpha;
      const half = scene.gap / 2;
      gate.setAttribute(
        "d",
        view.gap === undefined ? "" : `M0 ${y} H${view.gap - half} M${view.gap + half} ${y} H${width}`,
      );
      boat.setAttribute("transform", `translate(${x} ${reach})`);
      flag.setAttribute("transform", `scale(${view.flag} 1)`);
      fog.classList.toggle("thin", view.lookout);
      tally.textContent = say("lookout.tally", { passed: view.passed, missed: view.missed });
      for (const { name } of entered.flatMap((frame) => frame.events ?? [])) {
        boat.animate({ fill: name === "passed" ? "#7ee2a8" : "#ff6b57", offset: 0 }, 700);
      }
    },
  };
};

/**
 * @param {Element} parent
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function add(parent, name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return parent.appendChild(element);
}
