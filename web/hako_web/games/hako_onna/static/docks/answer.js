/**
 * She answers the board, the rods or the doll.
 *
 * @import { Scene } from "../scene.js"
 * @import { Dock } from "./index.js"
 */

import { t } from "../../../../static/js/kit.js";
import { actButton, buttons, commitButton, explained } from "../parts/controls.js";
import { roomName } from "../parts/names.js";
import { itemPicture } from "../parts/pictures.js";

/** @type {(scene: Scene) => Dock} */
export function answerDock(scene) {
  const { turn, her_side: side } = scene.view;
  const phase = scene.phase("question");
  const lies = scene.offers("answer").filter(({ reply }) => reply !== side?.truth);
  const truth = scene.offer("answer", { reply: side?.truth ?? undefined });
  return {
    name: "answer",
    title: t("answer.title", { name: scene.table.name(turn.seat) }),
    room: phase.room ?? undefined,
    body: [
      explained(
        itemPicture(phase.item),
        t(`answer.${phase.item}`, { room: phase.room ? roomName(phase.room) : "" }),
        t(lies.length > 0 ? "answer.may_lie" : "answer.must_tell"),
      ),
      buttons(
        lies.map((lie) =>
          actButton(scene, lie, t("answer.lie", { reply: t(`reply.${lie.reply}`) }), { key: lie.reply }),
        ),
        commitButton(scene, truth, t("answer.truth", { reply: t(`reply.${side?.truth}`) })),
      ),
    ],
  };
}
