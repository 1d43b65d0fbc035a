/**
 * A room or a shadow: what is known of it, and what can be said about it.
 *
 * @import { Scene } from "../scene.js"
 */

import { h, t, toast } from "../../../../static/js/kit.js";
import { roomFacts } from "../map/words.js";
import { button, buttons, explained, gloss, touchable } from "../parts/controls.js";
import { lyingText, roomName, whereName } from "../parts/names.js";
import { glyph, placePicture } from "../parts/pictures.js";
import { knowledge, shadowFacts, shadowMark, shadowRow, shadowSummary } from "../parts/shadows.js";
import { PENCIL_MARKS } from "../pencil.js";
import { planButton } from "../sheets/planning.js";
import { trapsAt } from "../sheets/traps.js";
import { asksAbout } from "./ask.js";
import { claimButtons } from "./claim.js";

/**
 * For all to see and then, for her side, aside.
 *
 * @param {Scene} scene
 * @param {string} place
 */
export function pointButtons(scene, place) {
  if (!scene.may("point")) return [];
  const openly = button([glyph("point"), t("point.all")], () => scene.say({ type: "point", place }), "point");
  if (!scene.may("point_aside")) return [openly];
  const privately = () => scene.say({ type: "point", place, aside: true });
  return [openly, button([glyph("hide"), t("point.aside")], privately, "point-aside")];
}

/**
 * @param {Scene} scene
 * @param {string} room
 */
export function openRoom(scene, room) {
  scene.openSheet(roomName(room), () => [
    gloss(roomFacts(scene, room)),
    shadowRow(scene, room, (shadow) => openShadow(scene, shadow)),
    buttons(pointButtons(scene, room), planButton(scene, room)),
    trapsAt(scene, room),
    asksAbout(scene, room),
  ]);
}

/**
 * @param {Scene} scene
 * @param {string} shadow
 */
export function openShadow(scene, shadow) {
  const title = whereName(shadow);
  scene.openSheet(title.charAt(0).toUpperCase() + title.slice(1), () => {
    const { state, tile } = knowledge(scene, shadow);
    const picture = h(
      "span",
      { class: "shadow-art", "aria-hidden": true },
      placePicture(shadow),
      shadowMark(scene, shadow),
    );
    return [
      explained(
        picture,
        shadowSummary(scene, shadow),
        tile && lyingText(scene.view, tile),
        ...shadowFacts(scene, shadow),
      ),
      !scene.view.reveal && !scene.view.her_side && gloss(t(`shadow.${state}.text`)),
      planButton(scene, shadow),
      trapsAt(scene, shadow),
      buttons(pointButtons(scene, shadow)),
      plotButtons(scene, shadow),
      asksAbout(scene, shadow),
      claimButtons(scene, state === "claimed" ? undefined : tile, shadow),
      scene.plays && [h("h3", {}, t("pencil.title")), pencilButtons(scene, shadow)],
    ];
  });
}

/**
 * @param {Scene} scene
 * @param {string} shadow
 */
function plotButtons(scene, shadow) {
  const { seat, her_side: side, remarks } = scene.view;
  const planned = seat !== null && side?.plans[seat] === shadow;
  const plan = () => scene.say(planned ? { type: "plan" } : { type: "plan", shadow });
  const late = remarks.foretell === "too_late";
  const foretell = () => (late ? toast(t("plot.too_late")) : scene.say({ type: "foretell", shadow }));
  return [
    scene.may("plan") && button(t(planned ? "plot.unplan" : "plot.plan"), plan, "plan"),
    (scene.may("foretell") || late) &&
      button(t("plot.foretell"), foretell, "foretell", { "aria-disabled": late || null }),
  ];
}

/**
 * @param {Scene} scene
 * @param {string} shadow
 */
function pencilButtons(scene, shadow) {
  return buttons(
    PENCIL_MARKS.map((mark) => {
      const props = {
        class: "button toggle",
        "data-key": mark,
        "aria-pressed": scene.pencil.marks[shadow] === mark,
      };
      const toggle = () => {
        scene.pencil.toggle(shadow, mark);
        scene.draw();
      };
      return touchable(props, toggle, glyph(mark), t(`pencil.${mark}`));
    }),
  );
}
