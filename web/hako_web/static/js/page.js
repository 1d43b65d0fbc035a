/** What the server wrote into the page. */

import { useCatalogue } from "./kit/i18n.js";
import { call } from "./net/api.js";
import { download } from "./net/download.js";

/**
 * @typedef {object} Facts
 * @property {string} code
 * @property {string} game
 * @property {string} joinUrl
 * @property {string} reach Who can open `joinUrl`.
 * @property {string} usualBots The game's default bot level.
 * @property {string | null} leadRole
 * @property {boolean} voice Whether this server offers calls.
 * @property {boolean} screen Whether this is the shared screen.
 * @property {string} number In a replay, which of the room's games.
 * @property {string} main The address of the game's module.
 * @property {string[]} later The files that the page's first screen does without.
 * @property {string} cover
 * @property {string | null} startPicture
 * @property {Record<string, string>} languages Each language's own name.
 */

/** @type {Facts} */
export const page = JSON.parse(document.getElementById("page")?.textContent ?? "{}");

export const language = document.documentElement.lang;

/** @type {Promise<void> | undefined} */
let later;

export async function loadMessages() {
  const link = /** @type {HTMLLinkElement} */ (document.getElementById("messages"));
  /** @type {Promise<Record<string, string>>} */
  const asked = call(link.href);
  useCatalogue(language, await asked.catch(startAgain));
}

/** A loss is left for `loadGame` to find, so that the page never starts again under somebody's typing. */
export function loadAhead() {
  later ??= download(page.later);
  later.catch(() => {});
  return later;
}

/**
 * With it come all the later files.
 *
 * @returns {Promise<import("./game.js").GameModule<import("./game.js").Kinds>>}
 */
export async function loadGame() {
  await loadAhead().catch(startAgain);
  return import(page.main);
}

/**
 * Has `recover.js` load the page again.
 *
 * @param {unknown} cause
 * @returns {Promise<never>}
 */
function startAgain(cause) {
  // The browser reports a lost module as it does a broken one, so a developer needs to see which it was.
  console.warn(cause);
  document.dispatchEvent(new Event("lostfile"));
  return new Promise(() => {});
}
