/**
 * Keeps a tap from landing on what it was not meant for. An invisible shield lies for a moment where a finger
 * has just tapped, and over the whole screen when a prompt has just appeared.
 */

import { h } from "./dom.js";

/** As long as a double click may take. */
const DOUBLE_TAP_MS = 500;
/** How far the second tap of a double may stray. Less than the way to the middle of the next button. */
const FINGER_PX = 32;
/** Nobody sees a button and hits it sooner, so an earlier tap was aimed at what was there before. */
const REACTION_MS = 250;

/** An open dialog takes every tap that is not in it, so `sheet.js` moves this into the topmost. */
export const shields = h("div", { class: "shields", style: { position: "absolute" } });

/**
 * @param {Record<string, string>} shape
 * @param {number} ms
 */
function shield(shape, ms) {
  // Neither the focus moves, nor does a finger that lifts after the shield has gone make a click.
  const absorb = (/** @type {Event} */ event) => event.cancelable && event.preventDefault();
  const style = { position: "fixed", "z-index": "2000", cursor: "pointer", ...shape };
  const element = shields.appendChild(h("div", { style, onmousedown: absorb, ontouchend: absorb }));
  setTimeout(() => element.remove(), ms);
}

/** @param {MouseEvent} tap */
export function shieldTap({ clientX, clientY }) {
  const size = `${2 * FINGER_PX}px`;
  const corner = { left: `${clientX - FINGER_PX}px`, top: `${clientY - FINGER_PX}px` };
  shield({ ...corner, width: size, height: size, "border-radius": "50%" }, DOUBLE_TAP_MS);
}

export function shieldScreen() {
  shield({ inset: "0" }, REACTION_MS);
}

/**
 * Whether a tap or a key here is one that must count once. `data-repeats` marks what is meant to be drummed on.
 *
 * @param {EventTarget | null} target
 */
function countsOnce(target) {
  if (!(target instanceof Element) || target.closest("[data-repeats], [aria-disabled=true]")) return false;
  return target.matches("dialog") || target.closest("button, a, summary, [role=button]") !== null;
}

addEventListener("click", (click) => click.detail > 0 && countsOnce(click.target) && shieldTap(click), true);
// A held Enter would press one button after another, as the focus moves on.
addEventListener(
  "keydown",
  (event) => event.repeat && event.key === "Enter" && countsOnce(event.target) && event.preventDefault(),
  true,
);
document.body.append(shields);
