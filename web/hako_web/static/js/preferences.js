/** Each player's own settings. The language is a cookie, because the server writes pages in it too. */

import { recall, remember } from "./memory.js";
import { language, page } from "./page.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {import("./game.js").Preferences} */
export const preferences = {
  language,
  muted: recall("muted", false),
  gentle: recall("gentle", false),
  callAmbience: recall("callAmbience", false),
  get reducedMotion() {
    return stillness.matches;
  },
};

/**
 * In a room with a shared screen, that screen alone makes a sound.
 *
 * @param {import("./net/seat.js").Seat} seat
 */
export function isAudible({ room, presence }) {
  return !preferences.muted && (page.screen || room.gathering !== "same_room" || !presence?.screens);
}

/** @param {"muted" | "gentle" | "callAmbience"} name */
export function togglePreference(name) {
  preferences[name] = !preferences[name];
  remember(name, preferences[name]);
}
