/** Ghosts fly between a hand and a castle. The table is already redrawn, so no flight holds up a roll. */

import { picture } from "./pictures.js";

/** @import {Event} from "./types.js" */

const FLIGHT_MS = 900;
const STAGGER_MS = 350;

/**
 * @param {HTMLElement} stage
 * @param {Event[]} events
 */
export function flyGhosts(stage, events) {
  const moves = events.filter((event) => event.type === "sent_home" || event.type === "took_back");
  for (const [index, { type, seat, colour }] of moves.entries()) {
    const hand = stage.querySelector(`[data-seat="${seat}"] .ghosts`);
    const castle = stage.querySelector(`[data-castle="${colour}"]`);
    const [from, to] = type === "sent_home" ? [hand, castle] : [castle, hand];
    const arrival = [...(to?.querySelectorAll(`[data-ghost="${colour}"]`) ?? [])].at(-1);
    if (from && arrival) fly(stage, colour, from.getBoundingClientRect(), arrival, index * STAGGER_MS);
  }
}

/**
 * @param {HTMLElement} stage
 * @param {string} colour
 * @param {DOMRect} from
 * @param {Element} arrival
 * @param {number} delay
 */
function fly(stage, colour, from, arrival, delay) {
  const to = arrival.getBoundingClientRect();
  const origin = stage.getBoundingClientRect();
  const style = {
    left: `${to.left - origin.left}px`,
    top: `${to.top - origin.top}px`,
    width: `${to.width}px`,
  };
  const ghost = stage.appendChild(picture(`ghost-${colour}`, { class: "flying", style }));
  const x = from.left + (from.width - to.width) / 2 - to.left;
  const y = from.top + (from.height - to.height) / 2 - to.top;
  const flight = ghost.animate(
    {
      translate: [
        `${x}px ${y}px`,
        `${x * 0.7}px ${y * 0.5 - to.height}px`,
        `${x * 0.2}px ${-to.height}px`,
        "0 0",
      ],
      scale: [1, 2.2, 1.8, 1],
      rotate: ["0deg", "-14deg", "12deg", "0deg"],
    },
    { duration: FLIGHT_MS, delay, easing: "ease-in-out", fill: "backwards" },
  );
  flight.onfinish = () => ghost.remove();
  arrival.animate({ opacity: [0, 0] }, delay + FLIGHT_MS);
}
