/** Buttons for the room's actions. Each has its action as `data-key`, so `fill` never turns one into another. */

import { h } from "../kit/dom.js";
import { matching } from "../net/protocol.js";
import { page } from "../page.js";

/**
 * @import { Child, Props } from "../kit/dom.js"
 * @import { Request } from "../net/protocol.js"
 * @import { Seat } from "../net/seat.js"
 */

/**
 * @param {string} key Names what the button does.
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {Props} [props]
 */
export function button(key, label, onclick, props = {}) {
  return h("button", { type: "button", class: "button", "data-key": key, onclick, ...props }, label);
}

/**
 * A button for an action, or nothing while none of these seats is offered it.
 *
 * @param {Seat[]} seats
 * @param {Request} action
 * @param {Child} label
 * @param {Props} [props]
 */
export function actionButton(seats, action, label, props = {}) {
  const seat = seats.find((seat) => seat.offered(action));
  if (!seat) return null;
  const busy = () => seat.requested.some(matching(action));
  const ask = () => busy() || seat.request(action);
  const key = `${seat.view.you} ${JSON.stringify(action)}`;
  return button(key, label, ask, { "aria-busy": busy() || null, ...props });
}

/**
 * One of a few values, all in sight.
 *
 * @template Value
 * @param {string} name Unique on the page.
 * @param {string} label
 * @param {[Value, Child][]} values
 * @param {Value | null} chosen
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
 * @template {Request} Wanted
 * @param {Seat} seat
 * @param {Wanted} like
 */
export function latestRequest(seat, like) {
  return seat.requested.findLast(matching(like));
}

/**
 * With the game's own picture for starting, if it has one for players who cannot read.
 *
 * @param {string} label
 */
export function startLabel(label) {
  return [page.startPicture && h("img", { class: "start-picture", src: page.startPicture, alt: "" }), label];
}
