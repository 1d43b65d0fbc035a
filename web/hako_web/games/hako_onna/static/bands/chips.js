/**
 * A chip for each player.
 *
 * @import { Scene } from "../scene.js"
 * @import { Child, VisitorView as Visitor } from "../types.js"
 */

import { h, memo, t } from "../../../../static/js/kit.js";
import { touchable } from "../parts/controls.js";
import { itemPicture, powerBack, powerPicture, seatColour, tilePicture, token } from "../parts/pictures.js";
import { herFacts, openHer, openVisitor, visitorFacts } from "../sheets/players.js";

/** @param {Scene} scene */
export function chips(scene) {
  const props = { class: "chips", "data-key": "chips", role: "group", "aria-label": t("band.players") };
  return memo(h("div", props), [scene.frame], () => [
    herChip(scene),
    scene.view.visitors.map((visitor) => visitorChip(scene, visitor)),
  ]);
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {unknown[]} facts
 * @param {() => void} open
 * @param {Child[]} things
 */
function chip({ view, table, frame }, seat, facts, open, ...things) {
  const away = table.players[seat]?.away;
  const waited = frame.wait?.seats.includes(seat) && (!view.window || view.window.holders.includes(seat));
  const active = waited || (view.window && seat === view.turn.seat);
  const own = seat === view.seat;
  const said = [own && t("chip.you"), active && t("chip.active"), away && t("chip.away"), ...facts];
  return touchable(
    {
      class: ["chip", seat === view.ghost && "hers", active && "active", away && "away", own && "own"],
      "data-key": `seat-${seat}`,
      style: seatColour(seat),
    },
    open,
    h("span", { class: "chip-name", translate: "no" }, table.name(seat)),
    h("span", { class: "chip-things", "aria-hidden": true, inert: true }, token(view, seat), ...things),
    h("span", { class: "visually-hidden" }, said.filter(Boolean).join(" ")),
  );
}

/** @type {(picture: Element, count: number) => Child} */
const counted = (picture, count) => h("span", { class: "counted" }, picture, h("b", {}, count));

/** @param {Scene} scene */
function herChip(scene) {
  const { view } = scene;
  const slots = view.table.slots.map((filled, slot) => {
    const known = view.her_side ? undefined : view.notes.known_slots[slot];
    return h("span", { class: "slot" }, filled && (known === undefined ? powerBack() : powerPicture(known)));
  });
  const facts = [t("name.her"), ...herFacts(scene)];
  return chip(
    scene,
    view.ghost,
    facts,
    () => openHer(scene),
    slots,
    counted(tilePicture("diary"), view.diaries.length),
  );
}

/**
 * @param {Scene} scene
 * @param {Visitor} visitor
 */
function visitorChip(scene, visitor) {
  const { seat, items, tiles } = visitor;
  return chip(
    scene,
    seat,
    visitorFacts(scene, visitor),
    () => openVisitor(scene, seat),
    items.map(itemPicture),
    scene.view.cursed === seat && tilePicture("mary"),
    tiles > 0 && h("b", { class: "held-count" }, tiles),
  );
}
