/**
 * What visitors read while she sets up.
 *
 * @import { Scene } from "../scene.js"
 * @import { Dock } from "./index.js"
 */

import { h, t } from "../../../../static/js/kit.js";
import { button, buttons, explained } from "../parts/controls.js";
import { figure, placePicture, soundCard, tilePicture } from "../parts/pictures.js";
import { legend } from "../sheets/legend.js";

/** @type {Record<string, () => Element>} */
const PAGES = {
  house: () => figure("her"),
  sound: () => soundCard(5),
  search: () => placePicture("red_bedroom/1"),
  routes: () => tilePicture("exit"),
  diaries: () => tilePicture("diary_1"),
  death: () => figure("hakobito"),
};

/** @param {Scene} scene */
function introPages({ view }) {
  return Object.entries(PAGES).map(([page, picture]) =>
    explained(picture(), t(`intro.${page}`), t(`intro.${page}.text`, { limit: view.rules.noise_at })),
  );
}

/** Whether the player has begun to turn the pages, and not reached the last. @param {Scene} scene */
export const midIntro = ({ choice: { page = 0 } }) => page > 0 && page < Object.keys(PAGES).length - 1;

/** All the pages at once, and a key to the map. @param {Scene} scene */
export function openIntro(scene) {
  scene.openSheet(t("goals.how"), () => [
    introPages(scene),
    button(t("intro.ready"), () => scene.closeSheet(), "ready", { class: "button primary pinned" }),
    h("h3", {}, t("legend.title")),
    legend(),
  ]);
}

/**
 * @param {Scene} scene
 * @returns {Dock}
 */
export function introDock(scene) {
  const pages = introPages(scene);
  const page = scene.choice.page ?? 0;
  /** @param {number} step */
  const leaf = (step) => () => scene.choose({ page: (page + step + pages.length) % pages.length });
  const last = page === pages.length - 1;
  const body = [
    h("div", { class: "reading", "aria-live": "polite" }, pages[page]),
    buttons(
      page > 0 && button(t("do.back"), leaf(-1), "back"),
      button(
        t(last ? "intro.again" : "intro.next", { page: page + 1, pages: pages.length }),
        leaf(1),
        "next",
        {
          class: ["button", !last && "primary"],
        },
      ),
    ),
  ];
  return {
    name: "intro",
    title: t("intro.title"),
    dark: true,
    body: scene.table.mode === "screen" ? pages : body,
  };
}
