/**
 * The body of every dock that picks one card from a row: touch it to read it, then commit. If none can be
 * played, there is no button to commit with.
 *
 * @import { Scene } from "../scene.js"
 * @import { Action, Child } from "../types.js"
 *
 * @typedef {object} Option
 * @property {string} key
 * @property {string} name
 * @property {Child} picture
 * @property {boolean} [named] Whether the name is written under the picture.
 * @property {Child} text What it does.
 * @property {string} label The main button, once it is chosen.
 * @property {Action} [action]
 * @property {boolean} [first] It is chosen until another is touched.
 * @property {string} [why] Why there is no action.
 * @property {() => void} [instead] What the main button does, if it leads to a further choice.
 */

import { h, t } from "../../../../static/js/kit.js";
import { button, buttons, cardButton, cardRow, commitButton, gloss } from "../parts/controls.js";

/**
 * @param {Scene} scene
 * @param {Option[]} options
 * @param {string} hint Shown until one is chosen.
 * @param {Child} [other] The button beside the main one.
 * @param {string} [idle] What the main button says until one is chosen.
 * @returns {Child[]}
 */
export function pickOne(scene, options, hint, other, idle = t("do.touch_card")) {
  const chosen = options.find(({ key }) => key === scene.choice.card) ?? options.find(({ first }) => first);
  const cards = options.map(({ key, name, picture, named, action, why }) =>
    cardButton({
      key,
      name,
      picture,
      named,
      chosen: key === chosen?.key,
      dim: Boolean(why && !action),
      respond: () => scene.choose({ ...scene.choice, card: key }),
    }),
  );
  const why = chosen && !chosen.action && chosen.why;
  const commit =
    chosen?.action && chosen.instead
      ? button(chosen.label, chosen.instead, "commit", { class: "button primary" })
      : commitButton(scene, chosen?.action, chosen?.label ?? idle, chosen?.why);
  return [
    cardRow(cards),
    h(
      "div",
      { class: "reading", "aria-live": "polite", "data-key": "reading" },
      chosen
        ? gloss(
            !chosen.named && [h("strong", {}, chosen.name), " "],
            why && h("em", {}, why, " "),
            chosen.text,
          )
        : gloss(hint),
    ),
    other !== false && buttons(other, options.some(({ action }) => action) && commit),
  ];
}
