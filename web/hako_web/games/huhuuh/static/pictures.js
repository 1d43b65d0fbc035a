/** The drawings in `art/`. They decorate; whatever holds one says in words what it shows. */

import { h } from "../../../static/js/kit.js";

/** @type {import("./types.js").Colour[]} */
export const COLOURS = ["red", "green", "blue"];

/** A player who cannot read yet finds their place by its animal. */
const ANIMALS = ["rabbit", "fox", "bear", "owl"];

/**
 * @param {string} name
 * @param {import("../../../static/js/kit/dom.js").Props} [props]
 */
export function picture(name, props = {}) {
  const src = new URL(`./art/${name}.svg`, import.meta.url).href;
  return h("img", { src, alt: "", draggable: "false", ...props });
}

/** @param {number} seat */
export function animal(seat) {
  return picture(`animal-${ANIMALS[seat]}`, { class: "animal" });
}

/** Every face, fetched before the first roll: a face that had to load would cost its player the race. */
export function dieFaces() {
  return new Map([...COLOURS, "white", "black", "yellow"].map((face) => [face, picture(`die-${face}`)]));
}
