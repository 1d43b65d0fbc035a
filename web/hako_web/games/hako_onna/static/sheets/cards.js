/**
 * Item cards and tiles: each explains itself when touched, and offers whatever its holder can do with it.
 *
 * @import { Scene } from "../scene.js"
 * @import { Action, Item, MainItem, Pattern, Tile } from "../types.js"
 */

import { h, t } from "../../../../static/js/kit.js";
import { holdNextButton } from "../docks/watch.js";
import { actButton, button, cardButton, explained, gloss } from "../parts/controls.js";
import { itemName, itemText, tileName, tileText, WEAPONS } from "../parts/names.js";
import { glyph, itemPicture, tilePicture } from "../parts/pictures.js";
import { standingOrderButton } from "../sheets/traps.js";
import { claimButtons } from "./claim.js";

/** @type {Partial<Record<Item, Pattern>>} Items whose action is not `use_item`. */
const ITEM_USES = {
  sacred_drops: { type: "use_drops" },
  walkie_talkie: { type: "call" },
  infrared_goggles: { type: "peek", goggles: true },
};

/** @type {(item: Item) => Pattern} */
const itemUse = (item) => ITEM_USES[item] ?? { type: "use_item", item: /** @type {MainItem} */ (item) };

/** @type {(tile: Tile) => Pattern | undefined} */
function tileUse(tile) {
  if (tile === "charm") return { type: "use_charm" };
  if (tile === "extinguisher") return { type: "extinguish" };
  const weapon = WEAPONS.find((weapon) => weapon === tile);
  return weapon && { type: "strike", weapon };
}

/** @type {(scene: Scene, use: Pattern | undefined) => Action[]} */
const offersFor = (scene, use) => (use ? scene.matching(use) : []);

/**
 * Uses a card at once, or goes on to aim it.
 *
 * @param {Scene} scene
 * @param {Pattern} use
 * @param {string} label
 * @param {string} [why]
 */
function useButton(scene, use, label, why) {
  const offers = offersFor(scene, use);
  const aimed = offers.some((offer) => ["room", "shadow", "slot"].some((field) => field in offer));
  if (!aimed) return actButton(scene, offers[0], label, { primary: true, why, key: use.type });
  const aim = () => {
    scene.closeSheet();
    scene.choose({ tool: use });
  };
  return button(label, aim, use.type, { class: ["button", use.type !== "drop" && "primary"] });
}

/**
 * @param {Scene} scene
 * @param {Item} item
 */
function openItem(scene, item) {
  scene.openSheet(itemName(item), () => {
    const own = scene.visitor(scene.view.seat)?.items.includes(item);
    const ready = own && offersFor(scene, itemUse(item)).length > 0;
    return [
      explained(itemPicture(item), null, itemText(item)),
      scene.view.rules.deadly_items.includes(item) &&
        h("p", { class: "warning" }, glyph("deadly"), t("item.deadly")),
      ready && useButton(scene, itemUse(item), t("do.use", { name: itemName(item) })),
      own && !ready && gloss(scene.whyNot(item) ?? t(`item.${item}.when`)),
    ];
  });
}

/**
 * @param {Scene} scene
 * @param {Tile} tile
 */
function openTile(scene, tile) {
  scene.openSheet(tileName(tile), () => [
    explained(tilePicture(tile), null, tileText(tile)),
    scene.view.own?.tiles.includes(tile) && ownTileButtons(scene, tile),
  ]);
}

/**
 * @param {Scene} scene
 * @param {Tile} tile
 */
function ownTileButtons(scene, tile) {
  const use = tileUse(tile);
  const passing = /** @type {const} */ (["show", "give"]).flatMap((type) =>
    scene.offers(type, { tile }).map((action) => {
      const label = t(`card.${type}`, { name: scene.table.name(action.to) });
      return actButton(scene, action, label, { key: `${type}-${action.to}` });
    }),
  );
  const usable = use && offersFor(scene, use).length > 0;
  return [
    usable && useButton(scene, use, t("do.use", { name: tileName(tile) })),
    use &&
      !usable &&
      gloss(
        scene.whyNot(tile) ??
          scene.whyNot("main") ??
          t(use.type !== "extinguish" ? "card.main_action" : scene.swift ? "order.hint" : "card.at_noise"),
      ),
    use?.type === "extinguish" && standingOrderButton(scene),
    ...passing,
    scene.offer("drop", { tile }) && useButton(scene, { type: "drop", tile }, t("card.drop")),
    !use && scene.whyNot(tile) && gloss(scene.whyNot(tile)),
    passing.length === 0 && gloss(t("card.no_company")),
    holdNextButton(scene),
    ...claimButtons(scene, tile),
  ];
}

/** @type {(scene: Scene, item: Item) => (SVGElement | false)[]} */
export const itemFace = ({ view }, item) => [
  itemPicture(item),
  view.rules.deadly_items.includes(item) && glyph("deadly"),
];

/**
 * @param {Scene} scene
 * @param {Item} item
 * @param {{ready?: boolean, named?: boolean}} [how]
 */
export function itemButton(scene, item, how) {
  const picture = itemFace(scene, item);
  return cardButton({
    key: item,
    name: itemName(item),
    picture,
    respond: () => openItem(scene, item),
    ...how,
  });
}

/**
 * @param {Scene} scene
 * @param {Tile} tile
 * @param {{ready?: boolean, named?: boolean, dim?: boolean}} [how]
 */
export function tileButton(scene, tile, how) {
  const respond = () => openTile(scene, tile);
  return cardButton({ key: tile, name: tileName(tile), picture: tilePicture(tile), respond, ...how });
}

/**
 * A visitor's items and tiles.
 *
 * @param {Scene} scene
 * @param {{usable?: boolean, named?: boolean}} [how] Only those that can be used or passed on now.
 */
export function ownCards(scene, { usable = false, named = false } = {}) {
  const items = (scene.visitor(scene.view.seat)?.items ?? []).map((item) => {
    const ready = offersFor(scene, itemUse(item)).length > 0;
    return (ready || !usable) && itemButton(scene, item, { ready, named });
  });
  const tiles = (scene.view.own?.tiles ?? []).map((tile) => {
    const passable = /** @type {const} */ (["show", "give", "drop"]).some((type) =>
      scene.offer(type, { tile }),
    );
    const ready = passable || offersFor(scene, tileUse(tile)).length > 0;
    return (ready || !usable) && tileButton(scene, tile, { ready, named });
  });
  return [...items, ...tiles].filter((card) => card !== false);
}
