/** Each device's own settings, as the lobby and the menus of a room and of a replay show them. */

import { h } from "../kit/dom.js";
import { has, t } from "../kit/i18n.js";
import { language, page } from "../page.js";
import { preferences, togglePreference } from "../preferences.js";
import { segments, toggle } from "./widgets.js";

/**
 * @typedef {object} Surroundings
 * @property {() => void} redraw
 * @property {boolean} [onCall] The players hear each other through their microphones.
 * @property {boolean} [besideScreen] Another device is the room's shared screen.
 */

/**
 * @param {import("./stay.js").Stay} stay
 * @returns {Surroundings}
 */
export function surroundingsOf({ seat, redraw, voice }) {
  const besideScreen = !page.screen && Boolean(seat.presence?.screens);
  return { redraw, onCall: voice.call !== null || seat.room.gathering === "call", besideScreen };
}

/** @param {Surroundings} around */
export function settings(around) {
  // The promise never settles, so the button stays busy until the new page takes over.
  const speak = (/** @type {string} */ tag) =>
    new Promise(() => location.replace(`?lang=${tag}${location.hash}`));
  return h(
    "div",
    { class: "menu-settings" },
    toggle("sound", t("menu.sound"), null, !preferences.muted, flipper("muted", around)),
    ambienceSwitch(around),
    gentleSwitch(around),
    segments("language", t("language.label"), languageNames(), language, speak),
    h("p", { class: "hint" }, t("language.note")),
  );
}

/**
 * Only for a game that can frighten, and says what it would leave out.
 *
 * @param {Surroundings} around
 */
export function gentleSwitch(around) {
  if (!has("game.gentle")) return null;
  const hint = [t("game.gentle"), around.besideScreen && t("menu.gentle.screen")].filter(Boolean).join(" ");
  return toggle("gentle", t("menu.gentle"), hint, preferences.gentle, flipper("gentle", around));
}

/** On a call, a game's ambience would reach the others through each microphone. @param {Surroundings} around */
function ambienceSwitch(around) {
  if (!around.onCall || !has("game.ambience")) return null;
  const flip = flipper("callAmbience", around);
  return toggle("ambience", t("menu.ambience"), t("game.ambience"), preferences.callAmbience, flip);
}

/**
 * @param {"muted" | "gentle" | "callAmbience"} name
 * @param {Surroundings} around
 */
function flipper(name, { redraw }) {
  return () => {
    togglePreference(name);
    redraw();
  };
}

/** @returns {[string, Node][]} */
function languageNames() {
  return Object.entries(page.languages).map(([tag, name]) => [
    tag,
    h("span", { lang: tag, translate: "no" }, name),
  ]);
}
