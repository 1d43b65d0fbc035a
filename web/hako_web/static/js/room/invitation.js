/** Links to hand to somebody else: the room's, and the private one that moves a seat. */

import { h } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { toast } from "../kit/notices.js";
import { page } from "../page.js";
import { button } from "./widgets.js";

/** An address to read out or type. */
export function spoken(path = "") {
  return new URL(page.joinUrl).host + path;
}

/** The room's QR code; nothing if no phone could open it. */
export function roomQr() {
  if (page.reach === "computer") return null;
  return h("img", { class: "qr", src: `/r/${page.code}/qr.svg`, alt: t("invite.qr") });
}

/** Breaks between its parts, where it must. */
export function joinAddress() {
  const parts = spoken("/join").split(/(?=[.:/])/);
  return h("p", { class: "join-address", translate: "no" }, ...parts.map((part) => [part, h("wbr")]));
}

export function roomCode() {
  return h(
    "p",
    { class: "room-code", translate: "no" },
    h("span", { "aria-hidden": true }, page.code),
    h("span", { class: "visually-hidden" }, [...page.code].join(" ")),
  );
}

export function invitation() {
  const reach = t(`reach.${page.reach}`);
  return h(
    "div",
    { class: "invitation" },
    roomQr(),
    h(
      "div",
      { class: "invitation-code" },
      h("p", { class: "hint" }, t("invite.type")),
      joinAddress(),
      roomCode(),
    ),
    !page.screen && linkField(page.joinUrl, t("invite.link")),
    page.reach === "anywhere"
      ? h("p", { class: "reach hint" }, reach)
      : h(
          "details",
          { class: "reach", open: page.reach !== "network" },
          h("summary", {}, reach),
          h("p", { class: "hint" }, t(`reach.${page.reach}.change`)),
        ),
  );
}

/**
 * @param {string} url
 * @param {string} label
 */
export function linkField(url, label) {
  const field = h("input", {
    readonly: true,
    value: url,
    "aria-label": label,
    onfocus: () => field.select(),
  });
  const canShare = "share" in navigator && matchMedia("(pointer: coarse)").matches;
  const share = () =>
    navigator.share({ url }).catch((error) => (error.name === "AbortError" ? undefined : copy(field)));
  const offer = [icon("link"), t(canShare ? "invite.share" : "invite.copy")];
  return h("div", { class: "field-row" }, field, button("copy", offer, canShare ? share : () => copy(field)));
}

/** @param {HTMLInputElement} field */
async function copy(field) {
  field.focus();
  try {
    await navigator.clipboard.writeText(field.value);
    toast(t("invite.copied"));
  } catch {
    // Plain http has no clipboard API.
    toast(t(document.execCommand("copy") ? "invite.copied" : "invite.copy_yourself"));
  }
}
