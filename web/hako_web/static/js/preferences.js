/** Each player's own settings. The language is a cookie, because the server writes pages in it too. */

import { recall, remember } from "./memory.js";
import { language } from "./page.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {import("./game.js").Preferences} */
export const preferences = {
  language,
  muted: recall("muted", false),
  gentle: recall("gentle", false),
  get reducedMotion() {
    return stillness.matches;
  },
};

/** @param {"muted" | "gentle"} name */
export function togglePreference(name) {
  preferences[name] = !preferences[name];
  remember(name, preferences[name]);
}
