/** Hako Onna's screen. docs/hako-onna-screen.md says how it fits together. */

import { h } from "../../../static/js/kit.js";
import { Scene } from "./scene.js";
import { drawScreen } from "./screen.js";
import { Director } from "./stage/director.js";
import { Suspense } from "./stage/suspense.js";

/** @type {import("../../../static/js/game.js").GameModule<import("./types.js").Kinds>["mount"]} */
export function mount(root, table) {
  const screen = h("div", { class: "hako-root" });
  const director = new Director();
  /** @type {Scene | undefined} */
  let scene;
  const suspense = new Suspense((frame) => {
    scene ??= new Scene(table, frame, () => scene && drawScreen(screen, scene));
    director.present(scene, frame);
  });
  const skip = () => {
    director.moments.dismiss();
    suspense.skip();
  };
  /** @param {KeyboardEvent} event */
  const skipByKey = ({ key }) => key === "Escape" && skip();
  for (const part of [screen, director.moments.element]) part.addEventListener("click", skip);
  document.addEventListener("keydown", skipByKey);
  root.append(screen, director.moments.element);

  return {
    update(frame) {
      suspense.offer(frame, table.preferences.reducedMotion || table.mode === "replay");
    },
    unmount() {
      document.removeEventListener("keydown", skipByKey);
      suspense.stop();
      if (scene) director.stop(scene);
    },
  };
}
