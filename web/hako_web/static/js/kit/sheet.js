/**
 * Modal sheets: from the bottom of a phone, in the middle of a larger screen. They make the page `inert`
 * themselves, because `showModal` has Chromium restyle every shape of every picture, even one that is inert already.
 */

import { h } from "./dom.js";
import { fill } from "./fill.js";
import { restoreFocus } from "./focus.js";
import { t } from "./i18n.js";
import { icon } from "./icons.js";
import { notices } from "./notices.js";
import { shields } from "./shield.js";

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
  const opener = document.activeElement;
  const close = () => closeSheet(dialog);
  const body = h("div", { class: "sheet-body", tabindex: 0 });
  fill(body, ...children);
  const dialog = h(
    "dialog",
    { class: "sheet", "aria-label": title, "aria-modal": true },
    h(
      "div",
      { class: "sheet-head" },
      h("h2", {}, title),
      h("button", { class: "icon-button", "aria-label": t("common.close"), onclick: close }, icon("close")),
    ),
    body,
  );
  // A drag that began inside, or on a shield, also ends as a click on the dialog.
  let pressedOutside = false;
  dialog.addEventListener("pointerdown", ({ target }) => {
    pressedOutside = target === dialog;
  });
  dialog.addEventListener("click", ({ target }) => pressedOutside && target === dialog && close());
  /** @type {Promise<void>} */
  const closed = new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      wakeOnly(openSheets().at(-1));
      raiseOverlays();
      watchBack();
      restoreFocus(opener === document.body ? null : opener);
      resolve();
    });
  });
  document.body.append(dialog);
  dialog.show();
  raiseOverlays();
  watchBack();
  // Restyling the page takes as long as drawing the sheet, so the sheet is drawn first. It takes every tap meanwhile.
  requestAnimationFrame(() => setTimeout(() => wakeOnly(openSheets().at(-1))));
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
  for (const dialog of document.querySelectorAll("dialog")) closeSheet(dialog);
}

/**
 * Puts a button that leads back to the game over the title of each sheet that is open now.
 *
 * @param {string} text
 * @returns {() => void} Takes the buttons away.
 */
export function callOverSheets(text) {
  const calls = openSheets().map((dialog) => {
    const call = h("button", { class: "button primary sheet-call", onclick: closeSheets }, text);
    dialog.prepend(call);
    return call;
  });
  return () => {
    for (const call of calls) call.remove();
    if (calls.length > 0) restoreFocus();
  };
}

/**
 * The `close` event comes a frame later, and a second tap may come sooner.
 *
 * @param {HTMLDialogElement} dialog
 */
function closeSheet(dialog) {
  // First, so that the focus can go back to where it came from.
  wakeOnly(openSheets().findLast((other) => other !== dialog));
  dialog.close();
  raiseOverlays();
}

const openSheets = () => [...document.querySelectorAll("dialog")].filter(({ open }) => open);

/** @type {(EventTarget & {destroy: () => void}) | undefined} */
let backWatcher;

/**
 * Lets a phone's Back close the top sheet. The sheets share one watcher, because a browser fires together all
 * that were made with no tap between them.
 */
function watchBack() {
  backWatcher?.destroy();
  const sheet = openSheets().at(-1);
  const Watcher = Reflect.get(window, "CloseWatcher");
  backWatcher = sheet && Watcher && new Watcher();
  if (sheet) backWatcher?.addEventListener("close", () => closeSheet(sheet));
}

/** An open dialog hides the rest of the page from taps and from screen readers, so these move into it. */
function raiseOverlays() {
  const top = openSheets().at(-1) ?? document.body;
  if (shields.parentNode !== top) top.append(notices, shields);
}

/**
 * Hides all but one sheet from taps, keys and screen readers.
 *
 * @param {HTMLDialogElement | undefined} sheet Without one, the whole page is live again.
 */
function wakeOnly(sheet) {
  for (const part of document.body.children) part.toggleAttribute("inert", Boolean(sheet) && part !== sheet);
}

addEventListener("keydown", (event) => {
  const sheet = openSheets().at(-1);
  if (!sheet || event.key !== "Escape" || event.isComposing || event.defaultPrevented) return;
  // Or the watcher would hear it too.
  event.preventDefault();
  closeSheet(sheet);
});
