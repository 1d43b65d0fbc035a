/** Messages in i18next's JSON v4 format: flat keys, `{{name}}`, and `_one` or `_other` chosen by `count`. */

/** @type {Record<string, string>} */
let messages = {};
let plurals = new Intl.PluralRules("en");
let lists = new Intl.ListFormat("en");

/**
 * @param {string} language
 * @param {Record<string, string>} catalogue
 */
export function useCatalogue(language, catalogue) {
  messages = catalogue;
  plurals = new Intl.PluralRules(language);
  lists = new Intl.ListFormat(language);
}

/**
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  const form = typeof values.count === "number" ? plurals.select(values.count) : null;
  const message = (form && (messages[`${key}_${form}`] ?? messages[`${key}_other`])) ?? messages[key];
  if (message === undefined) {
    console.error(`No message for ${key}`);
    return key;
  }
  return message.replace(/\{\{(\w+)\}\}/g, (_, name) => String(values[name] ?? ""));
}

/** @param {string} key */
export function has(key) {
  return key in messages;
}

/**
 * "Aki, Ben, and Cy", in the player's language.
 *
 * @param {string[]} items
 */
export function list(items) {
  return lists.format(items);
}
