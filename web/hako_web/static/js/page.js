/** What the server wrote into the page. */

import { useCatalogue } from "./kit/i18n.js";

/**
 * @typedef {object} Facts
 * @property {string} code
 * @property {string} game
 * @property {string} joinUrl
 * @property {string} reach Who can open `joinUrl`.
 * @property {string} usualBots The game's default bot level.
 * @property {string | null} leadRole
 * @property {boolean} screen Whether this is the shared screen.
 * @property {string} number In a replay, which of the room's games.
 * @property {string} main The address of the game's module.
 * @property {string} cover
 * @property {string | null} startPicture
 * @property {Record<string, string>} languages Each language's own name.
 */

/** @type {Facts} */
export const page = JSON.parse(document.getElementById("page")?.textContent ?? "{}");

export const language = document.documentElement.lang;

export async function loadMessages() {
  const link = /** @type {HTMLLinkElement} */ (document.getElementById("messages"));
  useCatalogue(language, await (await fetch(link.href)).json());
}

/** @returns {Promise<import("./game.js").GameModule<import("./game.js").Kinds>>} */
export function loadGame() {
  return import(page.main);
}
