/** The sun, and the three castles with the ghosts who are home. */

import { fill, h, svg, t } from "../../../static/js/kit.js";
import { COLOURS, picture } from "./pictures.js";

/** @import {Colour, View} from "./types.js" */

const RAYS = 9;
const DEGREES_BETWEEN_RAYS = 22;

export class Scene {
  #rays = Array.from({ length: RAYS }, (_, index) => ray(index));
  #sun = sun(this.#rays);
  #castles = COLOURS.map((colour) => ({ colour, ...castle(colour) }));
  element = h(
    "div",
    { class: "scene" },
    this.#sun,
    h(
      "div",
      { class: "castles" },
      this.#castles.map(({ element }) => element),
    ),
  );

  /** @param {View} view */
  update(view) {
    this.#sun.setAttribute("aria-label", t("scene.sun", { rays: view.rays }));
    this.#sun.classList.toggle("awake", view.rays === RAYS);
    for (const [index, element] of this.#rays.entries()) element.classList.toggle("laid", index < view.rays);
    for (const { colour, element, windows } of this.#castles) {
      const home = view.home[colour];
      element.setAttribute("aria-label", t("scene.castle", { colour: t(`colour.${colour}`), home }));
      for (const [index, window] of windows.entries()) {
        fill(window, index < home && picture(`ghost-${colour}-asleep`, { "data-ghost": colour }));
      }
    }
  }
}

/** @param {Colour} colour */
function castle(colour) {
  const windows = Array.from({ length: 4 }, () => h("span", { class: "window" }));
  const props = { class: "castle", role: "img", "data-castle": colour };
  return { windows, element: h("div", props, windows, picture(`castle-${colour}`)) };
}

/** @param {number} index */
function ray(index) {
  const degrees = (index - (RAYS - 1) / 2) * DEGREES_BETWEEN_RAYS;
  return svg("path", {
    class: "ray",
    d: "M-7-54Q0-56 7-54L4-84Q0-91-4-84Z",
    transform: `rotate(${degrees})`,
  });
}

/** @param {SVGElement[]} rays */
function sun(rays) {
  return svg(
    "svg",
    { class: "sun", role: "img", viewBox: "-100 -94 200 136" },
    rays,
    svg(
      "g",
      { class: "sun-face" },
      svg("circle", { class: "sun-disc", r: 34 }),
      svg("path", { class: "sun-cheeks", d: "M-23-3h4M19-3h4" }),
      svg("path", { class: "sun-asleep", d: "M-19-13q6 7 12 0M7-13q6 7 12 0M-4 0q4 3 8 0" }),
      svg("path", { class: "sun-awake", d: "M-12-14v4M12-14v4M-10-1q10 13 20 0" }),
    ),
    svg("path", {
      class: "cloud",
      d: "M-62 40a13 13 0 0 1 2-26 17 17 0 0 1 29-3 20 16 0 0 1 31 1 20 16 0 0 1 31-1 17 17 0 0 1 29 3 13 13 0 0 1 2 26z",
    }),
  );
}
