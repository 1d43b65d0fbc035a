/**
 * What everybody can see of a player.
 *
 * @import { Scene } from "../scene.js"
 * @import { Power, VisitorView as Visitor } from "../types.js"
 */

import { h, list, t } from "../../../../static/js/kit.js";
import { cardRow, explained, gloss } from "../parts/controls.js";
import { itemName, powerName, roomName, tileName, tileText } from "../parts/names.js";
import { tilePicture, token } from "../parts/pictures.js";
import { asksOf } from "./ask.js";
import { itemButton, tileButton } from "./cards.js";
import { powerButton } from "./power.js";

/**
 * @param {Scene} scene
 * @param {Visitor} visitor
 */
export function visitorFacts({ view }, { seat, fate, room, items, tiles }) {
  if (!room) return [t(`visitor.${fate}`)];
  return [
    t("visitor.in", { room: roomName(room), count: tiles }),
    items.length > 0 && t("visitor.items", { items: list(items.map(itemName)) }),
    view.cursed === seat && t("visitor.cursed"),
    view.conceding.includes(seat) && t("visitor.conceding"),
  ].filter(Boolean);
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
export function openVisitor(scene, seat) {
  scene.openSheet(scene.table.name(seat), () => {
    const { view } = scene;
    const visitor = /** @type {Visitor} */ (scene.visitor(seat));
    const known = view.reveal?.held[seat] ?? view.notes.carrying[seat] ?? [];
    return [
      explained(token(view, seat), null, ...visitorFacts(scene, visitor)),
      cardRow(
        visitor.items.map((item) => itemButton(scene, item, { named: true })),
        known.map((tile) => tileButton(scene, tile, { named: true })),
      ),
      asksOf(scene, seat),
    ];
  });
}

/** @param {Scene} scene */
export function herFacts({ view, isGhost }) {
  const { table, rules, her_turns: turns } = view;
  const tile = view.her_side?.loot_tile;
  const loot = view.loot_item
    ? itemName(view.loot_item)
    : tile
      ? tileName(tile)
      : view.loot_tile && t("her.a_tile");
  return [
    t("her.powers", { set: table.slots.filter(Boolean).length, hand: table.hand, deck: table.deck }),
    t("her.diaries", { count: view.diaries.length }),
    t(isGhost ? "her.turns.own" : "her.turns", { turns, last: rules.last_turn }),
    loot && t("her.loot", { loot }),
    view.sealed_turn > turns && t("her.sealed"),
    ...Object.entries(view.notes.known_slots).map(([slot, power]) =>
      t("her.known", { number: Number(slot) + 1, power: powerName(power) }),
    ),
  ].filter(Boolean);
}

/** @param {Scene} scene */
export function openHer(scene) {
  scene.openSheet(t("her.title", { name: scene.table.name(scene.view.ghost) }), () => {
    const { view } = scene;
    const powers = /** @type {Power[]} */ ([...Object.keys(view.rules.powers).map(Number), 0]);
    return [
      explained(token(view, view.ghost), null, ...herFacts(scene)),
      asksOf(scene, view.ghost),
      view.diaries.length > 0 && [
        h("h3", {}, t("her.found")),
        ...view.diaries.map((number) =>
          explained(tilePicture(`diary_${number}`), null, tileText(`diary_${number}`)),
        ),
      ],
      h("h3", {}, t("her.all_powers")),
      gloss(t("her.all_powers.hint")),
      cardRow(powers.map((power) => powerButton(scene, power, { named: true }))),
    ];
  });
}
