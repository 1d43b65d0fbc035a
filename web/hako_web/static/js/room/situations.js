/** What in a room calls for a banner, and what each banner says and offers. */

import { h } from "../kit/dom.js";
import { has, list, t } from "../kit/i18n.js";
import { icon } from "../kit/icons.js";
import { remembers } from "../memory.js";
import { page } from "../page.js";
import { preferences } from "../preferences.js";
import { awaitsTap } from "../speaker.js";
import { sentence } from "../verbatim.js";
import { hurrying } from "./menu.js";
import { awaitedPeople, isAway, nameOf, namesOf, waitingLine } from "./names.js";
import { openVote, voteButton } from "./votes.js";
import { actionButton, button } from "./widgets.js";

/**
 * @import { Leaf } from "../kit/dom.js"
 * @import { ClaimView } from "../net/server.js"
 * @import { Stay } from "./stay.js"
 *
 * @typedef {object} Banner
 * @property {string} kind
 * @property {string | HTMLElement} text
 * @property {Leaf[]} [buttons]
 * @property {boolean} [dismissible]
 * @property {boolean} [apart] It has a place of its own, and so shows beside another.
 * @property {string | false} [asks] Names a question for this device, which no open sheet may hide.
 *
 * @typedef {(stay: Stay) => Banner | false | undefined} Situation
 */

const PRIMARY = { class: "button primary" };

/**
 * @param {Stay} stay
 * @returns {Banner[]} The most pressing first.
 */
export function bannersFor(stay) {
  const lost = connection(stay);
  if (lost) return [lost];
  if (!stay.seat.connected) return [];
  // Those locked out by a change of address vouch for each other, so one's own request must not hide the rest.
  const decides = (/** @type {ClaimView} */ { id }) =>
    Number(stay.seats.some((seat) => seat.offered({ type: "agree", player: id })));
  const claims = [...stay.seat.room.claims].sort((one, other) => decides(other) - decides(one));
  const situations = [takeOver, fullTable, ending, standIn, wait, watching, forgetful, pause, silence];
  return [
    ...claims.map((one) => claim(stay, one)),
    ...situations.flatMap((situation) => situation(stay) || []),
  ];
}

/** @type {Situation} */
function connection({ seats }) {
  const seat = seats.find(({ connected, shaken, databaseDown }) => databaseDown || (shaken && !connected));
  if (!seat) return;
  const kind = "connection";
  if (seat.databaseDown || seat.trouble?.code === "unavailable") return { kind, text: t("link.database") };
  if (seat.blocked) return { kind, text: t("link.blocked") };
  const key = !seat.ready ? "link.never" : seat.pending ? "link.lost_with_move" : "link.lost";
  return { kind, text: seat.trouble?.message ?? t(key) };
}

/**
 * @param {Stay} stay
 * @param {ClaimView} claim
 * @returns {Banner}
 */
function claim(stay, { id, player, owner_asked }) {
  const { seat, seats } = stay;
  const kind = "claim";
  const name = nameOf(seat, player);
  const owner = seat.room.players.find((member) => member.id === player);
  const claimant = stay.seatOf(id);
  const agree = voteButton(seats, "claim", id, t("claim.agree"), PRIMARY);
  if (claimant) {
    const { agreed = [], needed = 0 } = openVote(seat, "claim", id) ?? {};
    const approved = owner_asked && agreed.length >= needed;
    const key = !owner?.claim_needs
      ? "claim.waiting_alone"
      : approved
        ? "claim.waiting_owner"
        : "claim.waiting";
    const cancel = button("cancel", t("common.cancel"), () => stay.leave([claimant]));
    return { kind, text: sentence(key, { name }), buttons: [cancel, agree] };
  }
  const present = owner && !isAway(seat, owner);
  const key = stay.seatOf(player) ? "claim.yours" : present ? "claim.asks_present" : "claim.asks";
  const refuse = actionButton(seats, { type: "refuse_claim", player: id }, t("claim.refuse"));
  const keepOut = actionButton(seats, { type: "keep_out", player: id }, t("claim.keep_out"));
  const buttons = [refuse, keepOut, agree];
  return { kind, text: sentence(key, { name }), buttons, dismissible: !refuse, asks: !!refuse && id };
}

/** @type {Situation} */
function takeOver({ seat, seats }) {
  const [asker] = openVote(seat, "take_over")?.agreed ?? [];
  if (!asker) return;
  const names = { name: nameOf(seat, asker), host: nameOf(seat, seat.room.host) };
  const refuse = actionButton(seats, { type: "stay_host" }, t("host.stay"), PRIMARY);
  const text = sentence(refuse ? "host.asked_you" : "host.asked", names);
  const asked = seats.filter((seat) => seat.offered({ type: "withdraw", motion: "take_over" }));
  const buttons = refuse
    ? [actionButton(seats, { type: "make_host", player: asker }, t("host.hand_over")), refuse]
    : [actionButton(asked, { type: "withdraw", motion: "take_over" }, t("common.cancel"))];
  return { kind: "host", text, buttons, dismissible: !refuse, asks: !!refuse && `take over ${asker}` };
}

/** @type {Situation} */
function fullTable({ seats, leader }) {
  const { watchers, sitting_out, rotation, game_number } = leader.room;
  const add = actionButton(seats, { type: "add_seat" }, t("lobby.add_seat"), PRIMARY);
  // Once people have begun to take turns, the lobby's own button is enough.
  if (!add || (rotation && game_number > 0)) return;
  const { name } =
    watchers.find((watcher) => !sitting_out.includes(watcher.id) && !isAway(leader, watcher)) ?? watchers[0];
  const text = h(
    "span",
    {},
    sentence("lobby.table_full", { name }),
    " ",
    has("game.bigger_table") && t("game.bigger_table"),
  );
  return { kind: "full-table", text, buttons: [add], dismissible: true };
}

/** @type {Situation} */
function ending({ seat, seats }) {
  const vote = openVote(seat, "end_game");
  if (!vote) return;
  const cast = voteButton(seats, "end_game", null, t("menu.end_game"));
  const text = sentence("vote.end_game", { who: namesOf(seat, vote.agreed) });
  const asks = seats.some((seat) => seat.offered({ type: "agree", motion: "end_game" })) && "end game";
  return { kind: "vote", text, buttons: [cast], dismissible: true, asks };
}

/** @type {Situation} */
function standIn({ seats }) {
  const replaced = seats.filter((seat) => seat.offered({ type: "take_seat_back" }));
  if (replaced.length === 0) return;
  const shared = seats.length > 1;
  const names = replaced.map(({ me }) => me?.name ?? "");
  const buttons = replaced.map((seat, i) => {
    const label = shared ? sentence("stand_in.give_back", { name: names[i] }) : t("stand_in.take_back");
    return actionButton([seat], { type: "take_seat_back" }, label, PRIMARY);
  });
  const text = shared ? sentence("news.stood_in", { name: list(names) }) : t("stand_in.playing");
  return { kind: "stand-in", text, buttons, dismissible: shared };
}

/** @type {Situation} */
function wait(stay) {
  const { seat, seats } = stay;
  const { waiting, timer, paused_by } = seat.room;
  if (!waiting || timer || paused_by) return;
  const awaited = awaitedPeople(seat);
  const absent = awaited.filter((player) => isAway(seat, player));
  if (absent.length === 0 && !waiting.overdue) return;
  const standIns = (absent.length > 0 ? absent : awaited).map(({ id, name }) =>
    voteButton(seats, "stand_in", id, t("wait.stand_in", { name })),
  );
  const buttons = [...hurrying(stay), ...standIns];
  const ownTurn = seats.every(({ view }) => waiting.players.includes(view.you ?? ""));
  if (ownTurn && !(absent.length > 0 && buttons.some(Boolean))) return;
  const who = list(absent.map(({ name }) => name));
  const why = absent.length > 0 ? sentence("wait.away", { who }, { count: absent.length }) : t("wait.long");
  const text = h("span", {}, waitingLine(seat), " ", why);
  return { kind: absent.length > 0 ? "absence" : "wait", text, buttons, dismissible: true };
}

/** @type {Situation} */
function watching({ seat: { room, view } }) {
  const watches = room.phase === "playing" && room.watchers.some(({ id }) => id === view.you);
  const text = t(room.rotation ? "rotation.watching" : "people.watching_hint");
  return watches && { kind: "watching", text, dismissible: true };
}

/** @type {Situation} */
function forgetful() {
  return !page.screen && !remembers() && { kind: "storage", text: t("link.no_storage"), dismissible: true };
}

/** @type {Situation} */
function pause({ seat, seats }) {
  const { paused_by } = seat.room;
  if (!paused_by) return;
  const buttons = [actionButton(seats, { type: "resume" }, [icon("play"), t("pause.resume")], PRIMARY)];
  return {
    kind: "pause",
    text: sentence("pause.by", { name: nameOf(seat, paused_by) }),
    buttons,
    apart: true,
  };
}

/**
 * Browsers play nothing until they are touched, and nobody touches a television unasked.
 *
 * @type {Situation}
 */
function silence({ redraw }) {
  if (!page.screen || preferences.muted || !awaitsTap()) return;
  const buttons = [button("sound", t("screen.sound"), () => redraw(), PRIMARY)];
  return { kind: "sound", text: t("screen.silent"), buttons, apart: true };
}
