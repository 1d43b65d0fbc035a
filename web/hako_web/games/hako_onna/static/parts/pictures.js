/**
 * Pictures from the sprite sheets. All are hidden from screen readers: their owners carry the names. A `use` is
 * slow to make, so a picture gets its layers from `fill`, and only if it is not on the screen already.
 */

import { h, memo, svg } from "../../../../static/js/kit.js";
import { furnitureOf, placeArt } from "../art/places.js";
import { ROUTES, tileParts } from "./names.js";
import { roomOf } from "./places.js";

const ART = new URL("../art/", import.meta.url).pathname;

/** @param {string} file */
const artUrl = (file) => ART + file;

/**
 * @param {string} sheet
 * @param {string} id
 * @param {import("../../../../static/js/kit/dom.js").Props} [props]
 */
const use = (sheet, id, props) => svg("use", { href: `${artUrl(`${sheet}.svg`)}#${id}`, ...props });

/**
 * @param {string} name
 * @param {string | null} viewBox
 * @param {unknown} subject With the name, it tells this picture from any other.
 * @param {() => import("../types.js").Child[]} layers
 */
const picture = (name, viewBox, subject, layers) =>
  memo(svg("svg", { class: name, viewBox, "aria-hidden": true }), [name, subject], layers);

/** @type {(name: string, viewBox: string | null, sheet: string, id: string) => SVGElement} */
const sprite = (name, viewBox, sheet, id) => picture(name, viewBox, id, () => [use(sheet, id)]);

const SQUARE = "0 0 100 100";
const CARD = "0 0 100 140";

/** @type {(text: string | number, y: number, size: number) => SVGElement} */
const numeral = (text, y, size) => svg("text", { class: "numeral", x: 50, y, "font-size": size }, text);

/** @type {(name: string) => SVGElement} */
export const glyph = (name) => sprite("glyph", "0 0 24 24", "icons", `icon-${name}`);
/** @type {(name: string) => SVGElement} */
export const fixture = (name) => sprite("fixture", SQUARE, "house", name);
/** One of the map's signs. @type {(name: string) => SVGElement} */
export const sign = (name) => sprite(`sign sign-${name}`, "0 0 24 24", "signs", `sign-${name}`);
/** @type {(name: string) => SVGElement} */
export const blight = (name) => sprite(`blight blight-${name}`, null, "signs", `blight-${name}`);
/** @type {(room: string) => SVGElement} */
export const roomBackdrop = (room) => sprite("room-art", null, "house", `room-${room}`);
/** @type {(item: string) => SVGElement} */
export const itemPicture = (item) => sprite("pic pic-item", SQUARE, "cards", `item-${item}`);
/** @type {(power: number) => SVGElement} */
export const powerPicture = (power) => sprite("pic pic-power", SQUARE, "cards", `power-${power}`);
/** @type {(power: number) => HTMLElement} */
export const trapPicture = (power) => h("span", { class: "trap-picture" }, powerPicture(power), sign("trap"));
export const powerBack = () => sprite("pic pic-back", CARD, "tiles", "power-back");

/** @type {Record<string, string>} The parts of her portrait, as view boxes. */
const CROPS = { "her-face": "0 0 400 480", "her-eyes": "95 125 200 125" };

/** @param {string} name */
export function figure(name) {
  const crop = CROPS[name];
  return picture(`figure figure-${name}`, crop ?? SQUARE, name, () => [
    crop ? svg("image", { href: artUrl("her.svg"), width: 400, height: 480 }) : use("figures", name),
  ]);
}

export const screamPicture = () => h("img", { src: artUrl("scream.svg"), alt: "" });

/** A room with its furniture, in one piece. @param {string} room */
export function roomPicture(room) {
  const furniture = () =>
    furnitureOf(room).flatMap((shadow, n, { length }) => {
      const { body, lid } = placeArt(shadow);
      const box = { x: 28 + (n - (length - 1) / 2) * 32, y: 20, width: 44, height: 44 };
      return [use("house", body, box), use("house", lid, box)];
    });
  return picture("room-art", null, room, () => [
    use("house", `room-${room}`),
    svg("svg", { viewBox: SQUARE }, furniture()),
  ]);
}

/**
 * @param {string} result
 * @param {boolean} gentle
 */
export function endingPicture(result, gentle) {
  const hers = !ROUTES.includes(result);
  if (hers && gentle) return figure("her-face-gentle");
  return h("img", { src: artUrl(`end-${hers ? "ghost" : result}.svg`), alt: "" });
}

/** @param {string} tile A tile, "back" or "safe-open". */
export function tilePicture(tile) {
  const { kind, number, weapon } = tileParts(tile);
  return picture("pic pic-tile", SQUARE, tile, () => [
    weapon && use("tiles", `tile-${weapon}`),
    use("tiles", `tile-${kind}`),
    number && numeral(number, 50, 44),
  ]);
}

/** @param {number | string} card A value, "down" or "removed". */
export function soundCard(card) {
  const faceUp = typeof card === "number";
  return picture(`sound-card ${faceUp ? "up" : card}`, CARD, card, () => [
    use("tiles", faceUp ? "sound-face" : "sound-back"),
    faceUp && numeral(card, 70, 72),
  ]);
}

/** @param {number} seat */
export const seatColour = (seat) => ({ "--seat": `var(--hako-visitor-${seat + 1})` });

/** A visitor, without the margins of their square. @param {number} seat */
export const pawnPicture = (seat) =>
  picture("pawn-picture", "15 0 70 100", seat, () => [
    use("figures", `pawn-${seat + 1}`, { width: 100, height: 100 }),
  ]);

/** Somebody's pointing hand. @param {[seat: number, {aside: boolean}]} pointing */
export const finger = ([seat, { aside }]) =>
  h("span", { class: ["finger pip", aside && "private"], style: seatColour(seat) }, glyph("point"));

/**
 * A seat as it now is: a pawn, her, or a Hakobito.
 *
 * @param {import("../types.js").View} view
 * @param {number} seat
 * @param {"pawn" | "ghost"} [as]
 */
export function token(view, seat, as) {
  const alive = view.visitors.some((visitor) => visitor.seat === seat && visitor.fate === "alive");
  const ghost = seat === view.ghost ? "her" : "hakobito";
  const name = (as ? as === "pawn" : alive) ? `pawn-${seat + 1}` : ghost;
  return h("span", { class: "token", style: seatColour(seat) }, figure(name));
}

/**
 * A hiding place. The style sheet moves its lid between `--shut`, `--ajar` and `--open`, and in a close-up
 * lets the dark seep out of its mouth.
 *
 * @param {string} shadow
 * @param {boolean} [closeUp] Elsewhere the dark is left out, since even a hidden `use` is slow to make.
 */
export function placePicture(shadow, closeUp = false) {
  const { body, lid, mouth, shut, ajar, open } = placeArt(shadow);
  const [x, y] = mouth;
  const props = { class: "place", viewBox: SQUARE, "aria-hidden": true, style: { "--mouth": `${x}% ${y}%` } };
  return memo(svg("svg", props), [body, closeUp], () => [
    use("house", body),
    closeUp && use("house", "hair", { class: "seep", x: x - 40, y, width: 80, height: 112 - y }),
    use("house", lid, { class: "lid", style: { "--shut": shut, "--ajar": ajar, "--open": open } }),
  ]);
}

/** A hiding place as the visitor who reaches for it sees it, from back to front. @param {string} shadow */
export function closeUpPicture(shadow) {
  const [x, y] = placeArt(shadow).mouth;
  return [
    roomBackdrop(roomOf(shadow)),
    h("span", { class: "looming" }),
    placePicture(shadow, true),
    h("span", { class: "reaching", style: { "--x": x / 100, "--y": y / 100 } }),
  ];
}
