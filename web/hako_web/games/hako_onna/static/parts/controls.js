/**
 * Buttons and cards. One that cannot be used stays within reach, and says why when touched.
 *
 * @import { Props } from "../../../../static/js/kit/dom.js"
 * @import { Scene } from "../scene.js"
 * @import { Action, Child } from "../types.js"
 */

import { h, t, toast } from "../../../../static/js/kit.js";
import { anyOffer } from "../suggestion.js";
import { glyph } from "./pictures.js";

/**
 * @param {Props} props
 * @param {() => unknown} respond If it returns a promise, the button is busy until that settles.
 * @param {Child[]} children
 */
export function touchable(props, respond, ...children) {
  return h("button", { type: "button", onclick: () => respond(), ...props }, ...children);
}

/**
 * @param {Child} label
 * @param {() => void} respond
 * @param {string} key
 * @param {Props} [props]
 */
export function button(label, respond, key, props) {
  return touchable({ class: "button", "data-key": key, ...props }, respond, label);
}

/**
 * @param {string} name
 * @param {string} label
 * @param {() => void} respond
 * @param {Child} [extra]
 */
export function glyphButton(name, label, respond, extra) {
  const props = { class: "icon-button", "data-key": name, "aria-label": label, title: label };
  return touchable(props, respond, glyph(name), extra);
}

/**
 * Sends an action, or says why it cannot.
 *
 * @param {Scene} scene
 * @param {Action | undefined} action
 * @param {Child} label
 * @param {{primary?: boolean, why?: string, key?: string}} [how]
 */
export function actButton(scene, action, label, { primary = false, why, key } = {}) {
  const props = {
    class: ["button", primary && "primary"],
    "data-key": key ?? action?.type,
    "aria-disabled": action ? null : true,
    "aria-busy": action && JSON.stringify(scene.frame.pending) === JSON.stringify(action) ? true : null,
  };
  return touchable(props, () => (action ? scene.act(action) : toast(why ?? t("why.choose_first"))), label);
}

/**
 * The dock's one main button. Choosing fills it, and only a second tap commits.
 *
 * @param {Scene} scene
 * @param {Action | undefined} action
 * @param {string} label
 * @param {string} [why]
 */
export function commitButton(scene, action, label, why) {
  return actButton(scene, action, label, { primary: true, why, key: "commit" });
}

/**
 * Plays one of the actions at random.
 *
 * @param {Scene} scene
 * @param {Action["type"]} type
 */
export function chooseForMe(scene, type) {
  return button(t("do.choose_for_me"), () => scene.act(anyOffer(scene, type)), "random");
}

/** @param {Scene} scene */
export const backButton = (scene) => button(t("do.back"), () => scene.choose({}), "back");

/** @param {Child[]} buttons */
export const buttons = (...buttons) => h("div", { class: "actions", "data-key": "actions" }, ...buttons);

/**
 * A picture to touch.
 *
 * @param {object} card
 * @param {string} card.key
 * @param {string} card.name
 * @param {Child} card.picture
 * @param {() => void} card.respond
 * @param {boolean} [card.chosen] For one of several to choose from.
 * @param {boolean} [card.ready] It can be used now.
 * @param {boolean} [card.dim]
 * @param {boolean} [card.named] The name shows beneath.
 */
export function cardButton({ key, name, picture, respond, chosen, ready, dim, named }) {
  const props = {
    class: ["card-button", ready && "ready", dim && "dim", named && "named"],
    "data-key": key,
    "aria-pressed": chosen,
    title: name,
  };
  return touchable(props, respond, picture, h("span", { class: !named && "visually-hidden" }, name));
}

/** @param {Child[]} cards */
export const cardRow = (...cards) => h("div", { class: "card-row", "data-key": "cards" }, ...cards);

/**
 * A picture with a name and a few lines beside it.
 *
 * @param {Child} picture
 * @param {Child} name
 * @param {Child[]} lines
 */
export function explained(picture, name, ...lines) {
  const paragraphs = lines.filter(Boolean).map((line) => h("p", {}, line));
  return h("div", { class: "explained" }, picture, h("div", {}, name && h("strong", {}, name), paragraphs));
}

/** @param {Child[]} text */
export const gloss = (...text) => h("p", { class: "gloss" }, ...text);
