/** The lobby's settings: the host changes them, and the others read them. */

import { h } from "../kit/dom.js";
import { has, t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { sentence } from "../verbatim.js";
import { spoken } from "./invitation.js";
import { button, latestRequest, segments } from "./widgets.js";

/**
 * @typedef {import("../net/seat.js").Seat} Seat
 * @typedef {import("../net/server.js").LobbyView} Lobby
 */

/**
 * @param {Seat} seat
 * @param {Lobby} lobby
 */
export function presets(seat, lobby) {
  const chosen = latestRequest(seat, { type: "use_preset" })?.preset ?? lobby.preset;
  return Object.keys(lobby.presets)
    .filter((preset) => seat.hosts || preset === chosen)
    .map((preset) => {
      const text = h(
        "span",
        {},
        t(`preset.${preset}`),
        h("span", { class: "hint" }, t(`preset.${preset}.hint`)),
      );
      if (!seat.hosts) return h("p", { class: "preset" }, text);
      const use = () =>
        preset === chosen ? restore(seat, lobby) : seat.request({ type: "use_preset", preset });
      const props = { class: "button preset", "aria-pressed": preset === chosen };
      return button(`preset ${preset}`, [text, h("span", { class: "tick" }, icon("check"))], use, props);
    });
}

/**
 * Back to the standard game.
 *
 * @param {Seat} seat
 * @param {Lobby} lobby
 */
function restore(seat, lobby) {
  for (const [name, [value]] of Object.entries(lobby.choices))
    seat.request({ type: "set_option", name, value });
}

/**
 * @param {Seat} seat
 * @param {Lobby} lobby
 */
export function options(seat, lobby) {
  return Object.entries(lobby.choices).map(([name, values]) => {
    const chosen = latestRequest(seat, { type: "set_option", name })?.value ?? seat.room.options[name];
    const hint = `option.${name}.${chosen}.hint`;
    return setting(seat, {
      name,
      label: t(`option.${name}`),
      values: values.map((value) => [value, t(`option.${name}.${value}`)]),
      chosen,
      hint: has(hint) ? t(hint) : null,
      action: (value) => ({ type: "set_option", name, value }),
    });
  });
}

/**
 * The options that are not at their defaults, in a line.
 *
 * @param {Seat} seat
 * @param {Lobby} lobby
 */
export function departures({ room }, lobby) {
  const changed = Object.entries(room.options)
    .filter(([name, value]) => value !== lobby.choices[name]?.[0])
    .map(([name, value]) =>
      t("lobby.option", { name: t(`option.${name}`), value: t(`option.${name}.${value}`) }),
    );
  return changed.join(" · ") || t("lobby.standard");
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
 * @param {[Value, string][]} setting.values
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
