/** Where a player opts to really cry, and tries out how loud that has to be. */

import { h, openSheet, t } from "../../../static/js/kit.js";

/**
 * @param {import("./microphone.js").Microphone} microphone
 * @param {() => void} changed
 */
export function openMicrophoneSheet(microphone, changed) {
  const about = h("p", {}, t("microphone.about"));
  if (!navigator.mediaDevices?.getUserMedia) {
    openSheet(t("microphone.title"), about, h("p", { class: "problem" }, t("microphone.needs_https")));
    return;
  }

  const problem = h("p", { class: "problem", role: "alert" });
  const meter = h("meter", { "aria-label": t("microphone.loudness") });
  const slider = h("input", { type: "range", min: 0, max: 1, step: 0.05, value: microphone.threshold });
  slider.addEventListener("input", () => {
    microphone.threshold = Math.max(0.05, slider.valueAsNumber);
  });
  microphone.onLoudness = (loudness) => {
    meter.value = loudness;
    meter.classList.toggle("loud", loudness >= microphone.threshold);
  };

  const toggle = h(
    "button",
    { class: "switch", role: "switch", "aria-checked": microphone.listening, onclick: flip },
    t("microphone.use"),
  );
  async function flip() {
    problem.textContent = "";
    try {
      if (microphone.listening) microphone.stop();
      else await microphone.start();
    } catch (error) {
      const refused = error instanceof DOMException && error.name === "NotAllowedError";
      problem.textContent = t(refused ? "microphone.refused" : "microphone.missing");
    }
    toggle.setAttribute("aria-checked", String(microphone.listening));
    changed();
  }

  openSheet(
    t("microphone.title"),
    about,
    toggle,
    problem,
    h("div", { class: "loudness" }, h("label", {}, t("microphone.threshold"), slider), meter),
    h("p", { class: "hint" }, t("microphone.hint")),
  );
}
