/** Modal sheets: from the bottom of a phone, in the middle of a larger screen. */

import { h } from "./dom.js";
import { fill } from "./fill.js";
import { restoreFocus } from "./focus.js";
import { t } from "./i18n.js";
import { icon } from "./icons.js";
import { raiseNotices } from "./notices.js";

/**
 * @typedef {object} Sheet
 * @property {(...children: import("./dom.js").Child[]) => void} fill Redraws the content.
 * @property {() => void} close
 * @property {Promise<void>} closed
 */

/**
 * Opens a sheet, which Escape, its button or a tap outside closes.
 *
 * @param {string} title
 * @param {import("./dom.js").Child[]} children
 * @returns {Sheet}
 */
export function openSheet(title, ...children) {
  const close = () => dialog.close();
  const body = h("div", { class: "sheet-body", tabindex: 0 }, ...children);
  const dialog = h(
    "dialog",
    { class: "sheet", "aria-label": title },
    h(
      "div",
      { class: "sheet-head" },
      h("h2", {}, title),
      h("button", { class: "icon-button", "aria-label": t("common.close"), onclick: close }, icon("close")),
    ),
    body,
  );
  dialog.addEventListener("click", (event) => event.target === dialog && close());
  /** @type {Promise<void>} */
  const closed = new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      raiseNotices();
      restoreFocus();
      resolve();
    });
  });
  document.body.append(dialog);
  dialog.showModal();
  raiseNotices();
  return { fill: (...content) => fill(body, ...content), close, closed };
}

/**
 * Asks before something that cannot be undone.
 *
 * @param {string} title
 * @param {string} text
 * @param {string} yes The label of the button that agrees.
 */
export async function confirmSheet(title, text, yes) {
  let agreed = false;
  const agree = () => {
    agreed = true;
    sheet.close();
  };
  const sheet = openSheet(
    title,
    h("p", {}, text),
    h(
      "div",
      { class: "button-row" },
      h("button", { class: "button", onclick: () => sheet.close() }, t("common.cancel")),
      h("button", { class: "button primary", onclick: agree }, yes),
    ),
  );
  await sheet.closed;
  return agreed;
}

export function closeSheets() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
