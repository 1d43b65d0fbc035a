/**
 * Keeps the keyboard's focus where the next step is. The kit sees to it that the focus is never lost.
 *
 * @import { Dock } from "./docks/index.js"
 */

/** These close by themselves, too soon to go looking for their buttons. */
const WINDOWS = ["interrupt", "noise"];

/**
 * An `onclick` for the map. A room that is chosen by key hands on to the button that it has filled, or else to
 * its hiding places, and not through the rest of the house.
 *
 * @param {MouseEvent} event
 */
export function leadToDock({ detail, target }) {
  if (detail > 0 || target !== document.activeElement || !(target instanceof HTMLElement)) return;
  const next =
    document.querySelector('.dock [data-key="commit"]:not([aria-disabled])') ??
    document.querySelector(`.dock .shadow-row[data-key="${target.dataset.key}"] button`);
  if (next instanceof HTMLElement) next.focus();
}

/**
 * A new prompt takes the focus if it has no time to lose, or if the keyboard has been nowhere yet.
 *
 * @param {HTMLElement} screen
 * @param {Dock} dock
 */
export function callToDock(screen, dock) {
  const focused = document.activeElement;
  const idle = focused?.matches(".game-root:focus-visible") && matchMedia("(hover: hover)").matches;
  const urgent = WINDOWS.includes(dock.name) && screen.contains(focused);
  if (idle || urgent)
    /** @type {HTMLElement | null} */ (screen.querySelector(".dock"))?.focus({ preventScroll: true });
}
