/** The lobby's settings: the host changes them, and the others read them. */

import { h } from "../kit/dom.js";
import { has, t } from "../kit/i18n.js";
import { sentence } from "../verbatim.js";
import { spoken } from "./invitation.js";
import { latestRequest, segments } from "./widgets.js";

/**
 * @typedef {import("../net/seat.js").Seat} Seat
 * @typedef {import("../net/server.js").LobbyView} Lobby
 */

/**
 * Whether this choice is our own, and not in the published game.
 *
 * @param {Lobby} lobby
 * @param {string} name
 * @param {string | boolean} value
 */
export function isVariant({ variants }, name, value) {
  return Boolean(variants[name]?.includes(value));
}

export function variantMark() {
  return h("span", { class: "variant" }, t("lobby.variant"));
}

/**
 * @param {Seat} seat
 * @param {Lobby} lobby
 */
export function options(seat, lobby) {
  // A hint may quote a value: `a.b` as `{{a_b}}`.
  const numbers = Object.fromEntries(
    lobby.fields.map(({ key, value }) => [key.replaceAll(".", "_"), String(value)]),
  );
  return Object.entries(lobby.choices).map(([name, values]) => {
    const chosen = latestRequest(seat, { type: "set_option", name })?.value ?? seat.room.options[name];
    const hint = `option.${name}.${chosen}.hint`;
    // A value that would leave somebody without a seat is not on offer.
    const possible = values.filter(
      (value) => value === seat.room.options[name] || seat.offered({ type: "set_option", name, value }),
    );
    return setting(seat, {
      name,
      label: t(`option.${name}`),
      values: possible.map((value) => [
        value,
        [t(`option.${name}.${value}`), isVariant(lobby, name, value) && variantMark()],
      ]),
      chosen,
      hint: has(hint) ? t(hint, numbers) : null,
      action: (value) => ({ type: "set_option", name, value }),
    });
  });
}

/** @param {Seat} seat */
export function gathering(seat) {
  const chosen = latestRequest(seat, { type: "set_gathering" })?.gathering ?? seat.room.gathering;
  const screened = chosen === "same_room" && seat.presence?.screens;
  const hint =
    chosen &&
    sentence(screened ? "gathering.screen_on" : `gathering.${chosen}.hint`, { address: spoken("/screen") });
  return setting(seat, {
    name: "gathering",
    label: t("gathering.question"),
    values: /** @type {const} */ (["same_room", "call"]).map((value) => [value, t(`gathering.${value}`)]),
    chosen,
    hint,
    action: (value) => ({ type: "set_gathering", gathering: value }),
  });
}

/**
 * @template Value
 * @param {Seat} seat
 * @param {object} setting
 * @param {string} setting.name
 * @param {string} setting.label
 * @param {[Value, import("../kit/dom.js").Child][]} setting.values
 * @param {Value | null} setting.chosen
 * @param {import("../kit/dom.js").Leaf} setting.hint
 * @param {(value: Value) => import("../net/protocol.js").Request} setting.action
 */
function setting(seat, { name, label, values, chosen, hint, action }) {
  if (!seat.hosts) {
    const text = values.find(([value]) => value === chosen)?.[1];
    return text && h("p", { class: "fact" }, h("span", {}, label), " ", h("strong", {}, text));
  }
  return h(
    "div",
    { class: "setting" },
    h("p", { class: "label" }, label),
    segments(name, label, values, chosen, (value) => seat.request(action(value))),
    hint && h("p", { class: "hint" }, hint),
  );
}
