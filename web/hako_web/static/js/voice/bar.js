/**
 * The call's row above every screen, and the sheet that it opens.
 *
 * @import { Sheet } from "../kit/sheet.js"
 * @import { Call } from "./call.js"
 */

import { h } from "../kit/dom.js";
import { fill } from "../kit/fill.js";
import { t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { announce } from "../kit/notices.js";
import { openSheet } from "../kit/sheet.js";
import { button, toggle } from "../room/widgets.js";
import { verbatim } from "../verbatim.js";
import { audienceOf, companion, problemsOf } from "./words.js";

const styles = h("link", { rel: "stylesheet", href: new URL("../../css/voice.css", import.meta.url) });
const styled = new Promise((resolve) => {
  styles.onload = styles.onerror = resolve;
});
document.head.append(styles);

export class Bar {
  styled = styled;
  #call;
  #place;
  #rows = h("section", { "aria-label": t("voice.title") });
  /** @type {Sheet | null} */
  #sheet = null;
  #said = "";
  /** @type {string[]} The words of the problems on show, and of those that were dismissed. */
  #known = [];
  /** @type {string[]} */
  #dismissed = [];

  /**
   * @param {Call} call
   * @param {HTMLElement} place
   */
  constructor(call, place) {
    this.#call = call;
    this.#place = place;
    place.replaceChildren(this.#rows, call.sound.element);
    styled.then(() => {
      place.hidden = !this.#rows.isConnected;
    });
  }

  draw() {
    const call = this.#call;
    const { kind, text } = audienceOf(call);
    const problems = problemsOf(call);
    this.#announce(kind === "widening", text.textContent, problems);
    const problem = problems.find((line) => !this.#dismissed.includes(line.textContent));
    const asleep = call.frame !== null && call.sound.awaitsTap;
    const status = [h("strong", {}, asleep ? t("voice.tap") : text), lights(call)];
    fill(
      this.#rows,
      h(
        "div",
        { class: "voice-bar", "data-audience": kind },
        microphoneButton(call),
        button("call", status, () => asleep || this.#open(), { class: "voice-status" }),
        call.canWhisper && whisperButton(call),
      ),
      problem && this.#problemRow(problem),
    );
    this.#sheet?.fill(...details(call));
  }

  close() {
    this.#sheet?.close();
    this.#place.hidden = true;
    this.#place.replaceChildren();
  }

  /**
   * @param {boolean} urgent
   * @param {string} audience
   * @param {HTMLElement[]} problems
   */
  #announce(urgent, audience, problems) {
    if (audience !== this.#said) announce(audience, { interrupt: urgent });
    this.#said = audience;
    const words = problems.map((line) => line.textContent);
    for (const line of words.filter((line) => !this.#known.includes(line))) announce(line);
    this.#known = words;
    this.#dismissed = this.#dismissed.filter((line) => words.includes(line));
  }

  /** @param {HTMLElement} problem */
  #problemRow(problem) {
    const words = problem.textContent;
    const dismiss = () => {
      this.#dismissed.push(words);
      this.draw();
    };
    const closer = { class: "icon-button", "aria-label": t("common.dismiss") };
    return h(
      "div",
      { class: "voice-problem" },
      h("p", {}, problem),
      button("dismiss", icon("close"), dismiss, closer),
    );
  }

  #open() {
    const sheet = openSheet(t("voice.title"), ...details(this.#call));
    this.#sheet = sheet;
    sheet.closed.then(() => {
      if (this.#sheet === sheet) this.#sheet = null;
    });
  }
}

/** @param {Call} call */
function microphoneButton(call) {
  const { capturing } = call.sound;
  const press = () => (capturing ? call.toggleMute(call.me) : call.sound.capture());
  const label = t(capturing ? (call.speaks ? "voice.mute" : "voice.unmute") : "voice.use_microphone");
  const props = { class: ["icon-button", !call.speaks && "off"], "aria-label": label, title: label };
  return button("microphone", icon("microphone"), press, props);
}

/** @param {Call} call */
function lights(call) {
  const people = call.others.map((id) => {
    const { name, link, speaking, muted } = companion(call, id);
    return h("span", { class: [speaking && "speaking", muted && "off"], "data-link": link }, verbatim(name));
  });
  return people.length > 0 && h("span", { class: "voice-lights", "aria-hidden": true }, people);
}

/** Held by a finger or a key. A screen reader can only click, which latches it. @param {Call} call */
function whisperButton(call) {
  const release = () => call.whisper(false);
  return button("whisper", t("voice.whisper"), () => {}, {
    class: "button voice-whisper",
    "aria-pressed": call.whispering,
    "data-repeats": true,
    onpointerdown: (event) => {
      /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
      call.whisper(true);
    },
    onlostpointercapture: release,
    onkeydown: (event) => {
      if (event.key !== " " && event.key !== "Enter") return;
      event.preventDefault();
      if (event.repeat) return;
      call.whisper(true);
      // A new prompt may have taken the focus by the time the key comes up.
      addEventListener("keyup", release, { once: true, capture: true });
    },
    oncontextmenu: (event) => event.preventDefault(),
    onclick: ({ detail }) => detail === 0 && call.whisper(!call.whispering),
  });
}

/** @param {Call} call */
function details(call) {
  const people = call.others.map((id) => {
    const { name, link, muted } = companion(call, id);
    const label = [verbatim(name), h("span", { class: "hint" }, t(`voice.link.${link}`))];
    const props = { class: "switch", role: "switch", "aria-checked": !muted };
    return button(`hear ${id}`, h("span", {}, label), () => call.toggleMute(id), props);
  });
  const haunt = () => call.toggleGhostly();
  return [
    problemsOf(call).map((line) => h("p", { class: "problem" }, line)),
    people.length > 0 && h("div", {}, h("p", { class: "hint" }, t("voice.people")), people),
    call.canHaunt && toggle("ghostly", t("voice.ghostly"), t("voice.ghostly.hint"), call.ghostly, haunt),
    h("p", { class: "hint" }, t("voice.help")),
    button("leave call", t("voice.leave"), () => call.end()),
  ];
}
