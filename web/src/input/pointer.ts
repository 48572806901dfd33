// The mouse's place, from left to right, as an axis.

import { clamp } from "../maths";

/** The source's name. */
export const mouseX = "MouseX";

/** Of the way to full lock, so that the middle can be found. */
const slack = 0.04;

/** How far it is from the middle of the window to full lock. */
const reach = () => innerWidth / 4;

// It is followed from the start, since a page cannot ask where a still pointer is.
let offset = 0;
addEventListener("mousemove", (event) => {
  const now = document.pointerLockElement ? offset + event.movementX : event.clientX - innerWidth / 2;
  offset = clamp(now, -reach(), reach());
});

export const readPointer = () => (Math.sign(offset) * Math.max(Math.abs(offset) / reach() - slack, 0)) / (1 - slack);
