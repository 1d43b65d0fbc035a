/** The few ways to play that the lobby leads with. The host chooses one, and the others read which. */

import { h } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { remember } from "../memory.js";
import { page } from "../page.js";
import { isVariant, variantMark } from "./options.js";
import { button, latestRequest } from "./widgets.js";

/**
 * @import { Seat } from "../net/seat.js"
 * @import { LobbyView } from "../net/server.js"
 */

/**
 * @param {Seat} seat
 * @param {LobbyView} lobby
 */
export function presets(seat, lobby) {
  const names = Object.keys(lobby.presets);
  if (names.length === 0) return null;
  const chosen = latestRequest(seat, { type: "use_preset" })?.preset ?? lobby.preset;
  const description = h(
    "p",
    { class: "hint" },
    chosen ? t(`preset.${chosen}.hint`) : departures(seat, lobby),
  );
  if (!seat.hosts) {
    const name = chosen ? label(chosen, lobby) : h("strong", {}, t("preset.custom"));
    return [h("p", { class: ["preset", !chosen && "custom"] }, name), description];
  }
  const choices = names.map((preset) => {
    const use = () => {
      remember(`preset.${page.game}`, preset);
      return seat.request({ type: "use_preset", preset });
    };
    const props = { class: "button preset", "aria-pressed": preset === chosen };
    return button(`preset ${preset}`, label(preset, lobby), use, props);
  });
  return [
    h("div", { class: "segments", role: "group", "aria-label": t("preset.label") }, choices),
    description,
  ];
}

/**
 * @param {string} preset
 * @param {LobbyView} lobby
 */
function label(preset, lobby) {
  const minutes = lobby.minutes[preset];
  const ours = Object.entries(lobby.presets[preset]).some(([name, value]) => isVariant(lobby, name, value));
  return [
    h("strong", {}, t(`preset.${preset}`)),
    minutes ? h("span", { class: "hint" }, t("preset.minutes", { minutes })) : null,
    ours && variantMark(),
  ];
}

/**
 * Options that match no preset, told by how they differ from the nearest.
 *
 * @param {Seat} seat
 * @param {LobbyView} lobby
 */
function departures({ room }, lobby) {
  const [{ preset, changed }] = Object.entries(lobby.presets)
    .map(([preset, options]) => ({
      preset,
      changed: Object.entries(room.options).filter(([name, value]) => value !== options[name]),
    }))
    .sort((one, other) => one.changed.length - other.changed.length);
  const words = changed.map(([name, value]) =>
    t(isVariant(lobby, name, value) ? "lobby.variant_option" : "lobby.option", {
      name: t(`option.${name}`),
      value: t(`option.${name}.${value}`),
    }),
  );
  return t("preset.changed", { preset: t(`preset.${preset}`), changes: words.join(" · ") });
}
