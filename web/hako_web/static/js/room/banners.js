/** What lies over every screen while it lasts: a lost connection, a pause, a question for the table. */

import { h } from "../kit/dom.js";
import { fill } from "../kit/fill.js";
import { list, t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { announce } from "../kit/notices.js";
import { page } from "../page.js";
import { hurrying } from "./menu.js";
import { isAway, nameOf, waitingLine } from "./people.js";
import { actionButton, button, voteButton } from "./widgets.js";

/**
 * @typedef {import("../net/seat.js").Seat} Seat
 * @typedef {import("./stay.js").Stay} Stay
 *
 * @typedef {object} Banner
 * @property {string} kind
 * @property {string} text
 * @property {import("../kit/dom.js").Leaf[]} [buttons]
 * @property {boolean} [dismissible]
 */

const SETTLE_MS = 800;
const PRIMARY = { class: "button primary" };

export class Banners {
  element = h("div", { class: "banners" });
  #stay;
  /** @type {Set<string>} Until the banner would have gone anyway. */
  #dismissed = new Set();
  #shown = "";

  /** @param {Stay} stay */
  constructor(stay) {
    this.#stay = stay;
  }

  /** One at a time, the most pressing first: a phone has no room for more. */
  draw() {
    const due = bannersFor(this.#stay).filter((banner) => !!banner);
    this.#dismissed = new Set(due.map(({ text }) => text).filter((text) => this.#dismissed.has(text)));
    const banner = due.find(({ text }) => !this.#dismissed.has(text));
    if (banner && banner.text !== this.#shown) {
      setTimeout(() => this.#shown === banner.text && announce(banner.text), SETTLE_MS);
    }
    this.#shown = banner?.text ?? "";
    fill(this.element, banner && this.#render(banner));
  }

  /** @param {Banner} banner */
  #render({ kind, text, buttons = [], dismissible }) {
    const dismiss = () => {
      this.#dismissed.add(text);
      this.#stay.redraw();
    };
    const closer = { class: "icon-button", "aria-label": t("common.dismiss") };
    return h(
      "section",
      { class: "banner", "data-key": text, "data-kind": kind, "aria-label": text },
      h("p", {}, text),
      dismissible && button("dismiss", icon("close"), dismiss, closer),
      buttons.some(Boolean) && h("div", { class: "button-row" }, buttons),
    );
  }
}

/**
 * @param {Stay} stay
 * @returns {(Banner | false | null | undefined)[]}
 */
function bannersFor(stay) {
  const { seat } = stay;
  if (seat.databaseDown || (!seat.connected && seat.trouble?.code === "unavailable")) {
    return [{ kind: "connection", text: t("link.database") }];
  }
  if (!seat.connected) {
    const text = seat.trouble?.message ?? t(seat.pending ? "link.lost_with_move" : "link.lost");
    return [seat.shaken && { kind: "connection", text }];
  }
  // Those locked out by a change of address vouch for each other, so one's own request must not hide the rest.
  const decides = (/** @type {{id: string}} */ { id }) =>
    Number(!!seat.offered({ type: "agree", player: id }));
  const claims = [...seat.room.claims].sort((one, other) => decides(other) - decides(one));
  return [
    ...claims.map((claim) => claimBanner(stay, claim)),
    pauseBanner(seat),
    standInBanner(seat),
    endingBanner(seat),
    waitBanner(seat),
    watchingBanner(seat),
    soundBanner(stay),
  ];
}

/**
 * @param {Stay} stay
 * @param {{id: string, player: string}} claim
 * @returns {Banner}
 */
function claimBanner(stay, { id, player }) {
  const { seat } = stay;
  const name = nameOf(seat, player);
  if (id === seat.view.you) {
    const buttons = [button("cancel", t("common.cancel"), () => stay.leave())];
    return { kind: "claim", text: t("claim.waiting", { name }), buttons };
  }
  const owner = seat.room.players.find((member) => member.id === player);
  const present = owner && !isAway(seat, owner);
  const key = player === seat.view.you ? "claim.yours" : present ? "claim.asks_present" : "claim.asks";
  const buttons = [
    actionButton(seat, { type: "refuse_claim", player: id }, t("claim.refuse")),
    voteButton(seat, "claim", id, t("claim.agree"), PRIMARY),
  ];
  return { kind: "claim", text: t(key, { name }), buttons, dismissible: !buttons[0] };
}

/** @param {Seat} seat */
function pauseBanner(seat) {
  const { paused_by } = seat.room;
  if (!paused_by) return null;
  const buttons = [actionButton(seat, { type: "resume" }, [icon("play"), t("pause.resume")], PRIMARY)];
  return { kind: "pause", text: t("pause.by", { name: nameOf(seat, paused_by) }), buttons };
}

/** @param {Seat} seat */
function standInBanner(seat) {
  const back = actionButton(seat, { type: "take_seat_back" }, t("stand_in.take_back"), PRIMARY);
  return back && { kind: "stand-in", text: t("stand_in.playing"), buttons: [back] };
}

/** @param {Seat} seat */
function endingBanner(seat) {
  const vote = seat.room.motions.find(({ motion }) => motion === "end_game");
  if (!vote || !seat.offered({ type: "agree", motion: "end_game" })) return null;
  const text = t("vote.end_game", { who: list(vote.agreed.map((id) => nameOf(seat, id))) });
  const buttons = [voteButton(seat, "end_game", null, t("menu.end_game"))];
  return { kind: "vote", text, buttons, dismissible: true };
}

/** @param {Seat} seat */
function waitBanner(seat) {
  const { waiting, players, timer } = seat.room;
  if (!waiting || timer || waiting.players.includes(seat.view.you ?? "")) return null;
  const awaited = players.filter(({ id, bot }) => waiting.players.includes(id) && !bot);
  const absent = awaited.filter((player) => isAway(seat, player));
  if (absent.length === 0 && !waiting.overdue) return null;
  const who = list(absent.map(({ name }) => name));
  const why = absent.length > 0 ? t("wait.away", { who, count: absent.length }) : t("wait.long");
  const standIns = absent.map(({ id, name }) =>
    voteButton(seat, "stand_in", id, t("wait.stand_in", { name })),
  );
  const [nudge, safeMove] = hurrying(seat);
  const buttons = [absent.length < awaited.length && nudge, safeMove, ...standIns];
  return {
    kind: absent.length > 0 ? "absence" : "wait",
    text: `${waitingLine(seat)} ${why}`,
    buttons,
    dismissible: true,
  };
}

/** @param {Seat} seat */
function watchingBanner({ room, view }) {
  const watching = room.phase === "playing" && room.watchers.some(({ id }) => id === view.you);
  return watching && { kind: "watching", text: t("people.watching_hint"), dismissible: true };
}

/**
 * Browsers play nothing until they are touched, and nobody touches a television unasked.
 *
 * @param {Stay} stay
 */
function soundBanner(stay) {
  if (!page.screen || navigator.userActivation?.hasBeenActive !== false) return null;
  const buttons = [button("sound", t("screen.sound"), () => stay.redraw(), PRIMARY)];
  return { kind: "sound", text: t("screen.silent"), buttons };
}
