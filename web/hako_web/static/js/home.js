/** The home page, and each game's own: make a room, play at once with bots, or go back to a room. */

import { h } from "./kit/dom.js";
import { fill } from "./kit/fill.js";
import { t } from "./kit/i18n.js";
import { toast } from "./kit/notices.js";
import { deviceId, noteVisit, randomId, recall, remember, remembers, visits } from "./memory.js";
import { call, Refusal, refusalOf } from "./net/api.js";
import { isOwn, ownBox, playWith, withValues } from "./own-box.js";
import { loadMessages } from "./page.js";
import { sentence } from "./verbatim.js";

const RECENT_MS = 24 * 60 * 60 * 1000;
const MOST_RECENT = 2;

const ready = loadMessages();

/** @param {HTMLElement} card */
function presetsOf(card) {
  return [...card.querySelectorAll("button")].filter(({ dataset }) => dataset.preset);
}

/**
 * The preset last chosen in this browser. Until one is, the first for a newcomer, and then the standard game.
 *
 * @param {HTMLElement} card
 */
function chosenPreset(card) {
  const { game } = card.dataset;
  const presets = presetsOf(card);
  const last = presets.find(({ dataset }) => dataset.preset === recall(`preset.${game}`, ""));
  if (last) return last;
  return recall(`played.${game}`, false)
    ? presets.find(({ dataset }) => "standard" in dataset)
    : presets.at(0);
}

/** @param {HTMLElement} card */
function markPreset(card) {
  const chosen = chosenPreset(card);
  for (const button of presetsOf(card)) button.setAttribute("aria-pressed", String(button === chosen));
  const hint = card.querySelector(".presets > .hint");
  if (hint) fill(hint, chosen?.dataset.hint);
}

/**
 * Those of the link that led here, or else this browser's own, unless they are put aside.
 *
 * @param {HTMLElement} card
 * @returns {import("./own-box.js").Values}
 */
function chosenValues({ dataset: { game = "", values } }) {
  const box = ownBox(game);
  return values ? JSON.parse(values) : box.used ? box.values : {};
}

/** @param {HTMLElement} card */
function markBox(card) {
  const { game = "", values: linked } = card.dataset;
  const { values, used } = ownBox(game);
  const boxSwitch = /** @type {HTMLElement} */ (card.querySelector("[data-box]"));
  boxSwitch.hidden = Boolean(linked) || !isOwn(values);
  boxSwitch.setAttribute("aria-checked", String(used));
  card
    .querySelector("[data-rules]")
    ?.setAttribute("href", withValues(`/games/${game}/rules`, chosenValues(card)));
}

/**
 * @param {HTMLElement} card
 * @param {DOMStringMap} button
 * @returns {Promise<string>} The new room's code.
 */
async function makeRoom(card, { start, side }) {
  const { game = "", gentleBots } = card.dataset;
  // A guide teaches the published game, whatever has been chosen.
  const preset = start === "guide" ? presetsOf(card).at(0) : chosenPreset(card);
  const values = start === "guide" ? {} : chosenValues(card);
  // A link's values do not displace those that were typed here.
  if (!isOwn(ownBox(game).values)) playWith(game, values);
  const setting = { game, preset: preset?.dataset.preset, values, rotation: true };
  if (start === "room") {
    /** @type {import("./net/server.js").Invitation} */
    const { code } = await call("/api/rooms", setting);
    return code;
  }
  // The token could not be carried to the room's page.
  if (!remembers()) throw new Refusal("no_storage");
  /** @type {import("./net/server.js").SoloGame} */
  const { code, token } = await call("/api/solo", {
    ...setting,
    name: recall("name", t("home.default_name")),
    lead: side === "lead",
    level: start === "guide" || !side ? gentleBots : undefined,
    guided: start === "guide",
    key: randomId(),
    device: deviceId(),
  });
  noteVisit(code, { game, tokens: [token], guide: start === "guide" ? side : undefined });
  return code;
}

/** @param {HTMLElement} card */
function wire(card) {
  for (const button of card.querySelectorAll("button")) {
    button.addEventListener("click", async () => {
      if (button.dataset.preset) {
        remember(`preset.${card.dataset.game}`, button.dataset.preset);
        return markPreset(card);
      }
      if ("box" in button.dataset) {
        const { values, used } = ownBox(card.dataset.game ?? "");
        playWith(card.dataset.game ?? "", used ? {} : values);
        return markBox(card);
      }
      if (document.querySelector("[aria-busy]")) return;
      button.setAttribute("aria-busy", "true");
      await ready;
      try {
        location.assign(`/r/${await makeRoom(card, button.dataset)}`);
      } catch (error) {
        button.removeAttribute("aria-busy");
        toast(refusalOf(error).message, { kind: "error" });
      }
    });
  }
}

async function offerRecentRooms() {
  await ready;
  const links = Object.entries(visits()).flatMap(([code, { game, tokens, at }]) => {
    const title = document.getElementById(`title-${game}`)?.textContent;
    if (!title || tokens.length === 0 || Date.now() - at > RECENT_MS) return [];
    return h("a", { class: "button", href: `/r/${code}` }, sentence("home.resume", { code }, { title }));
  });
  fill(/** @type {HTMLElement} */ (document.getElementById("resume")), links.slice(0, MOST_RECENT));
}

const cards = document.querySelectorAll("section");
cards.forEach(wire);
cards.forEach(markPreset);
cards.forEach(markBox);
// Also when the Back button brings the page out of the browser's cache, just as it was left.
addEventListener("pageshow", () => {
  document.querySelector("[aria-busy]")?.removeAttribute("aria-busy");
  cards.forEach(markPreset);
  cards.forEach(markBox);
  offerRecentRooms();
});
