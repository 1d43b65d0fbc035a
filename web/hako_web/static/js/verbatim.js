/** Names, codes and addresses, which a browser's translation of the page must leave as they are. */

import { h } from "./kit/dom.js";
import { t } from "./kit/i18n.js";

/** @param {string} text */
export function verbatim(text) {
  return h("bdi", {}, text);
}

/**
 * A message with names in it.
 *
 * @param {string} key
 * @param {Record<string, string>} names
 * @param {Record<string, string | number>} [values] Those that may be translated.
 */
export function sentence(key, names, values = {}) {
  const slots = Object.fromEntries(Object.keys(names).map((name) => [name, `\0${name}\0`]));
  const parts = t(key, { ...values, ...slots }).split("\0");
  return h("span", {}, ...parts.map((part, i) => (i % 2 ? verbatim(names[part] ?? "") : part)));
}
