/** Pictures from the sprite sheets. All are hidden from screen readers: their owners carry the names. */

import { h, svg } from "../../../../static/js/kit.js";
import { placeArt } from "../art/places.js";
import { tileParts } from "./names.js";

const ART = new URL("../art/", import.meta.url).pathname;

/** @param {string} file */
export const artUrl = (file) => ART + file;

/**
 * @param {string} sheet
 * @param {string} id
 * @param {Record<string, any>} [props]
 */
const use = (sheet, id, props) => svg("use", { href: `${artUrl(`${sheet}.svg`)}#${id}`, ...props });

/**
 * @param {string} name
 * @param {string | null} viewBox
 * @param {import("../view.js").Child[]} layers
 */
const picture = (name, viewBox, ...layers) =>
  svg("svg", { class: name, viewBox, "aria-hidden": true }, ...layers);

const SQUARE = "0 0 100 100";
const CARD = "0 0 100 140";

/** @type {(text: string | number, y: number, size: number) => SVGElement} */
const numeral = (text, y, size) => svg("text", { class: "numeral", x: 50, y, "font-size": size }, text);

/** @type {(name: string) => SVGElement} */
export const glyph = (name) => picture("glyph", "0 0 24 24", use("icons", `icon-${name}`));
/** @type {(name: string) => SVGElement} */
export const figure = (name) => picture(`figure figure-${name}`, SQUARE, use("figures", name));
/** @type {(name: string) => SVGElement} */
export const fixture = (name) => picture("fixture", SQUARE, use("house", name));
/** @type {(room: string) => SVGElement} */
export const roomPicture = (room) => picture("room-art", null, use("house", `room-${room}`));
/** @type {(item: string) => SVGElement} */
export const itemPicture = (item) => picture("pic pic-item", SQUARE, use("cards", `item-${item}`));
/** @type {(power: number) => SVGElement} */
export const powerPicture = (power) => picture("pic pic-power", SQUARE, use("cards", `power-${power}`));
export const powerBack = () => picture("pic pic-back", CARD, use("tiles", "power-back"));

/** @param {string} tile A tile, "back" or "safe-open". */
export function tilePicture(tile) {
  const { kind, number, weapon } = tileParts(tile);
  return picture(
    "pic pic-tile",
    SQUARE,
    weapon && use("tiles", `tile-${weapon}`),
    use("tiles", `tile-${kind}`),
    number && numeral(number, 50, 44),
  );
}

/** @param {number | string} card A value, "down" or "removed". */
export function soundCard(card) {
  const faceUp = typeof card === "number";
  return picture(
    `sound-card ${faceUp ? "up" : card}`,
    CARD,
    use("tiles", faceUp ? "sound-face" : "sound-back"),
    faceUp && numeral(card, 70, 72),
  );
}

/** @param {number} seat */
export const seatColour = (seat) => ({ "--seat": `var(--hako-visitor-${seat + 1})` });

/**
 * A seat as it now is: a pawn, her, or a Hakobito.
 *
 * @param {import("../view.js").View} view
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
 * A hiding place. The style sheet moves its lid between `--shut`, `--ajar` and `--open`.
 *
 * @param {string} shadow
 * @param {SVGElement | false} [inside]
 */
export function placePicture(shadow, inside) {
  const { body, lid, mouth, shut, ajar, open } = placeArt(shadow);
  const [x, y] = mouth;
  return picture(
    "place",
    SQUARE,
    use("house", body),
    inside && svg("svg", { class: "inside", x: x - 14, y: y - 14, width: 28, height: 28 }, inside),
    use("house", lid, { class: "lid", style: { "--shut": shut, "--ajar": ajar, "--open": open } }),
  );
}
