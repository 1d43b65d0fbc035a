/** The presses that browsers make no click of: while another finger is down, or on a button that moves. */

import { shieldTap } from "./shield.js";

const LONGEST_PRESS_MS = 1000;

/**
 * Handlers for a button that answers as it goes down, however many other fingers are on the glass.
 *
 * @param {(event: MouseEvent) => unknown} respond May be called twice for one press. Returns something truthy
 *   if it acted.
 */
export function onPress(respond) {
  return {
    onpointerdown(/** @type {PointerEvent} */ event) {
      if (event.button === 0 && respond(event)) shieldTap(event);
    },
    // The touch must not also become a click on whatever takes this button's place.
    ontouchstart: (/** @type {TouchEvent} */ event) => event.cancelable && event.preventDefault(),
    // Keyboards and screen readers make nothing else.
    onclick: respond,
  };
}

/**
 * For a screen whose layout shifts as it is drawn: puts the drawing off while anything in it is being pressed.
 *
 * @param {HTMLElement} screen
 * @param {() => void} draw
 * @returns {() => void}
 */
export function betweenPresses(screen, draw) {
  let timer = 0;
  let due = false;
  const release = () => {
    clearTimeout(timer);
    timer = 0;
    if (due && screen.isConnected) draw();
    due = false;
  };
  screen.addEventListener("pointerdown", () => {
    clearTimeout(timer);
    timer = setTimeout(release, LONGEST_PRESS_MS);
  });
  // A touch's click is aimed afresh after `pointerup`, so only the click itself ends the press.
  for (const type of ["click", "pointercancel"]) screen.addEventListener(type, release);
  return () => {
    if (timer) due = true;
    else draw();
  };
}
