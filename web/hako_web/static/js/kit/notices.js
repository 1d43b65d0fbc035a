/** Passing messages, for the eye and for screen readers. */

import { h } from "./dom.js";

const TOAST_MS = 4500;
const MOST_TOASTS = 2;
const MOST_ANNOUNCEMENTS = 12;

const toasts = h("div", { class: "toasts", "aria-hidden": true });
const polite = h("div", { class: "visually-hidden", role: "log", "aria-live": "polite" });
const urgent = h("div", { class: "visually-hidden", "aria-live": "assertive" });
export const notices = h("div", { class: "notices" }, toasts, polite, urgent);

/** @param {string} [kind] Only those of this kind. */
export function clearToasts(kind) {
  for (const line of toasts.querySelectorAll(kind ? `.toast-${kind}` : ".toast")) line.remove();
}

/**
 * Says something to screen readers only.
 *
 * @param {string} text
 * @param {{interrupt?: boolean}} [how]
 */
export function announce(text, { interrupt = false } = {}) {
  const region = interrupt ? urgent : polite;
  region.append(h("p", {}, text));
  if (region.childElementCount > MOST_ANNOUNCEMENTS) region.firstElementChild?.remove();
}

/**
 * Shows and announces a line for a few seconds. Taps pass through it.
 *
 * @param {string} text
 * @param {{kind?: "info" | "error" | "turn"}} [how]
 */
export function toast(text, { kind = "info" } = {}) {
  const line = h("p", { class: ["toast", `toast-${kind}`] }, text);
  for (const shown of toasts.querySelectorAll("p")) if (shown.textContent === text) shown.remove();
  toasts.append(line);
  if (toasts.childElementCount > MOST_TOASTS) toasts.firstElementChild?.remove();
  setTimeout(() => line.remove(), TOAST_MS);
  announce(text, { interrupt: kind === "error" });
}

document.body.append(notices);
