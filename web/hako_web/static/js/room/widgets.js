/** Buttons for the room's actions. Each has its action as `data-key`, so `fill` never turns one into another. */

import { h } from "../kit/dom.js";
import { t } from "../kit/i18n.js";

/**
 * @typedef {import("../game.js").Tagged} Tagged
 * @typedef {import("../kit/dom.js").Child} Child
 * @typedef {import("../net/seat.js").Seat} Seat
 */

/**
 * @param {string} key Names what the button does.
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {import("../kit/dom.js").Props} [props]
 */
export function button(key, label, onclick, props = {}) {
  return h("button", { type: "button", class: "button", "data-key": key, onclick, ...props }, label);
}

/**
 * A button for an action, or nothing while that is not on offer.
 *
 * @param {Seat} seat
 * @param {Tagged} action
 * @param {Child} label
 * @param {import("../kit/dom.js").Props} [props]
 */
export function actionButton(seat, action, label, props = {}) {
  if (!seat.offered(action)) return null;
  const key = JSON.stringify(action);
  const busy = () => seat.requested.some((other) => JSON.stringify(other) === key);
  const ask = () => busy() || seat.request(action);
  return button(`${seat.view.you} ${key}`, label, ask, { "aria-busy": busy() || null, ...props });
}

/**
 * A vote, with how far it has got.
 *
 * @param {Seat} seat
 * @param {string} motion
 * @param {string | null} player
 * @param {string} label
 * @param {import("../kit/dom.js").Props} [props]
 */
export function voteButton(seat, motion, player, label, props = {}) {
  const vote = seat.room.motions.find((open) => open.motion === motion && open.player === player);
  const tally = { label, agreed: vote?.agreed.length ?? 0, needed: vote?.needed ?? 0 };
  const text = tally.agreed > 0 ? t("vote.tally", tally) : label;
  const mine = vote?.agreed.includes(seat.view.you ?? "");
  return (
    actionButton(seat, { type: "agree", motion, player }, text, props) ??
    (mine ? h("button", { class: "button", disabled: true }, text) : null)
  );
}

/**
 * One of a few values, all in sight.
 *
 * @template Value
 * @param {string} name Unique on the page.
 * @param {string} label
 * @param {[Value, Child][]} values
 * @param {Value} chosen
 * @param {(value: Value) => unknown} choose
 */
export function segments(name, label, values, chosen, choose) {
  return h(
    "div",
    { class: "segments", role: "group", "aria-label": label },
    values.map(([value, text]) =>
      button(`${name} ${value}`, text, () => choose(value), { "aria-pressed": value === chosen }),
    ),
  );
}

/**
 * @param {string} name
 * @param {string} label
 * @param {string | null} hint
 * @param {boolean} on
 * @param {() => unknown} flip
 */
export function toggle(name, label, hint, on, flip) {
  const text = h("span", {}, label, hint && h("span", { class: "hint" }, hint));
  return button(name, text, flip, { class: "switch", role: "switch", "aria-checked": on });
}

/**
 * What an action will have set once the server has answered, so that a tap shows at once.
 *
 * @param {Seat} seat
 * @param {Tagged} like
 */
export function latestRequest(seat, like) {
  const fields = Object.entries(like);
  return seat.requested.filter((action) => fields.every(([name, value]) => action[name] === value)).at(-1);
}
