/** Huhuuh!'s screen: for one player, for a family round one tablet, or for those who watch. */

import { announce, fill, h, icon, Prompt, t } from "../../../static/js/kit.js";
import { Die } from "./die.js";
import { Ending } from "./ending.js";
import { flyGhosts } from "./flights.js";
import { Microphone } from "./microphone.js";
import { openMicrophoneSheet } from "./microphone-sheet.js";
import { seatsHere } from "./offers.js";
import { picture } from "./pictures.js";
import { Race } from "./race.js";
import { Scene } from "./scene.js";
import { seatButtons, seatCard } from "./seats.js";
import { playTunes } from "./sound.js";
import { handInWords, news, prompt, question, sentences } from "./story.js";

/** @import {Frame, Kinds, Table} from "./types.js" */

export { animal as avatar } from "./pictures.js";
export const sharesDevice = true;

/** @type {import("../../../static/js/game.js").GameModule<Kinds>["mount"]} */
export function mount(root, table) {
  const nursery = new Nursery(table);
  root.append(nursery.element);
  return nursery;
}

class Nursery {
  #table;
  #race;
  #die;
  #scene = new Scene();
  #microphone = new Microphone((began) => inSheet() || this.#race.cry(undefined, began));
  #microphoneButton = h(
    "button",
    { class: "icon-button", "aria-label": t("microphone.title"), onclick: () => this.#offerMicrophone() },
    picture("microphone", { class: "icon" }),
  );
  #prompt = new Prompt();
  #heading = h("h1");
  #announced = "";
  #news = h("p");
  #friends = h("div", { class: "friends" });
  #ending;
  #corners = Array.from({ length: 4 }, (_, index) => corner(index));

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.#race = new Race(table);
    this.#die = new Die(table);
    this.#ending = new Ending(table);
    const menu = { class: "icon-button", "aria-label": t("menu.title"), onclick: () => table.openMenu() };
    this.element = h(
      "div",
      { class: "nursery" },
      h(
        "div",
        { class: "bar" },
        h("div", { class: "words" }, this.#heading, this.#news),
        this.#microphoneButton,
        h("button", menu, icon("menu")),
      ),
      this.#scene.element,
      this.#friends,
      this.#die.element,
      this.#corners.map(({ element }) => element),
      this.#ending.element,
      table.mode === "screen" && innerWidth > innerHeight && table.invitation(),
    );
    addEventListener("keydown", this.#onKey);
  }

  /** @param {Frame} frame */
  update(frame) {
    const words = prompt(frame, this.#table);
    this.#race.update(frame);
    this.#draw(frame, words);
    this.#prompt.show(question(frame, this.#table));
    this.#followWithFocus();
    this.#perform(frame);
    if (words !== this.#announced) this.#announcePrompt(frame, words);
    if (frame.outcome) this.#microphone.stop();
  }

  unmount() {
    removeEventListener("keydown", this.#onKey);
    this.#microphone.stop();
    this.#ending.stop();
    this.#prompt.show(null);
  }

  /**
   * @param {Frame} frame
   * @param {string} words
   */
  #draw(frame, words) {
    const table = this.#table;
    const here = frame.outcome ? [] : seatsHere(table);
    this.element.dataset.layout = ["watch", "own"][here.length] ?? "family";
    this.element.dataset.result = frame.outcome?.result ?? "";
    this.element.classList.toggle("lively", !table.preferences.reducedMotion);
    this.element.style.setProperty("--rays", String(frame.view.rays));

    fill(this.#heading, words);
    fill(this.#news, news(frame, table));
    this.#microphoneButton.hidden = here.length !== 1;
    this.#scene.update(frame.view);
    this.#die.update(frame);
    fill(
      this.#friends,
      frame.view.hands.map((_, seat) => !here.includes(seat) && seatCard(seat, frame, table)),
    );
    for (const [index, { element, card, buttons }] of this.#corners.entries()) {
      const seat = here[index];
      element.hidden = seat === undefined;
      buttons.ariaLabel = seat === undefined ? null : table.name(seat);
      fill(card, seat !== undefined && seatCard(seat, frame, table));
      fill(buttons, seat !== undefined && seatButtons(seat, frame, table, this.#race));
    }
    this.#ending.update(frame);
  }

  /** Three seconds are too few to go looking for a button, so Enter always does the next thing. */
  #followWithFocus() {
    const focused = document.activeElement;
    const playing = focused === document.body || focused?.closest(".die, .buttons, .game-root:focus");
    if (!playing || inSheet()) return;
    const next = this.element.querySelector("[data-next]");
    const settled = focused?.matches("[data-next], .hush[aria-disabled=false]");
    if (next instanceof HTMLElement && !settled) next.focus({ preventScroll: true });
  }

  /** @param {Frame} frame */
  #perform({ events }) {
    if (!this.#table.preferences.reducedMotion) flyGhosts(this.element, events);
    for (const line of events.flatMap((event) => sentences(event, this.#table))) announce(line);
    // The microphone would take the loudspeaker's cry for its player's.
    const heard = events.filter(({ type }) => type !== "cried" || !this.#microphone.listening);
    const cues = heard.map((event) => (event.type === "night_ended" ? event.result : event.type));
    const { audible, audio } = this.#table;
    if (audible && audio) playTunes(audio, cues);
  }

  /**
   * Before each roll a screen reader hears what the roller holds, which others see at a glance.
   *
   * @param {Frame} frame
   * @param {string} words
   */
  #announcePrompt({ view }, words) {
    const hand = view.phase === "roll" && view.hands[view.roller];
    this.#announced = words;
    announce(hand ? `${words} ${handInWords(hand)}` : words, { interrupt: view.phase === "cry" });
  }

  /** Round one keyboard, each corner cries with its own number. */
  #onKey = (/** @type {KeyboardEvent} */ event) => {
    const here = seatsHere(this.#table);
    const seat = here[Number(event.key) - 1];
    if (event.repeat || inSheet()) return;
    if (here.length > 1 && seat !== undefined) this.#race.cry(seat, event.timeStamp);
  };

  #offerMicrophone() {
    const changed = () => this.#microphoneButton.classList.toggle("listening", this.#microphone.listening);
    openMicrophoneSheet(this.#microphone, changed);
  }
}

/** @param {number} index */
function corner(index) {
  const card = h("div", { class: "own-seat" });
  const buttons = h("div", { class: "buttons", role: "group" });
  return { card, buttons, element: h("div", { class: "corner", "data-corner": index + 1 }, card, buttons) };
}

/** A key or a voice in an open sheet, such as the microphone's own, is no cry. */
function inSheet() {
  return document.querySelector("dialog[open]") !== null;
}
