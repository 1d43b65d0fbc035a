/** Lays the toasts on the part of the screen that is marked `data-notices`, so that they hide nothing else. */

import { notices } from "./kit/notices.js";

let following = false;

/** The place moves as the game is drawn, so it is measured in each frame for as long as a toast shows. */
function follow() {
  following = notices.querySelector(".toast") !== null;
  const places = following && !notices.closest("dialog") ? document.querySelectorAll("[data-notices]") : [];
  const box = [...places]
    .map((place) => place.getBoundingClientRect())
    .findLast(({ top, bottom }) => top >= 0 && top < bottom && bottom <= innerHeight + 1);
  notices.classList.toggle("placed", box !== undefined);
  if (box) {
    for (const side of /** @type {const} */ (["left", "bottom", "width", "height"])) {
      notices.style.setProperty(`--place-${side}`, `${box[side]}px`);
    }
  }
  if (following) requestAnimationFrame(follow);
}

export function placeNotices() {
  new MutationObserver(() => following || follow()).observe(notices, { childList: true, subtree: true });
}
