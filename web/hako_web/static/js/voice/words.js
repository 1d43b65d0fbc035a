/**
 * What the page says of the call.
 *
 * @import { Call } from "./call.js"
 */

import { h } from "../kit/dom.js";
import { t } from "../kit/i18n.js";
import { nameOf, namesOf } from "../room/names.js";
import { sentence } from "../verbatim.js";

/**
 * Who can hear you. It counts those whose link is not up, because that may change at any moment.
 *
 * @param {Call} call
 * @returns {{kind: "nobody" | "some" | "widening" | "everybody", text: HTMLElement}}
 */
export function audienceOf(call) {
  const { audience, others, seat } = call;
  const silence = whySilent(call);
  if (silence) return { kind: "nobody", text: h("span", {}, t(`voice.silent.${silence}`)) };
  const ids = others.filter((id) => audience.hearing.has(id) || audience.coming.has(id));
  const who = { who: namesOf(seat, ids) };
  const all = ids.length === others.length;
  if (audience.coming.size > 0) {
    return { kind: "widening", text: sentence(all ? "voice.soon.everybody" : "voice.soon.some", who) };
  }
  const everybody = call.mesh.unreached.size > 0 ? "voice.heard.reachable" : "voice.heard.everybody";
  if (all) return { kind: "everybody", text: sentence(everybody, {}) };
  return { kind: "some", text: sentence("voice.heard.some", who, { count: ids.length }) };
}

/** @param {Call} call */
function whySilent({ prepared, frame, sound, speaks, others, audience }) {
  if (!prepared) return "asking";
  if (!frame) return "connecting";
  if (frame.state === "full") return "full";
  if (!sound.capturing) return "listening";
  if (!speaks) return "muted";
  if (others.length === 0) return "alone";
  return audience.hearing.size + audience.coming.size === 0 ? "hushed" : null;
}

/**
 * Whatever keeps people from hearing each other, and what to do about it.
 *
 * @param {Call} call
 * @returns {HTMLElement[]}
 */
export function problemsOf(call) {
  const { frame, sound, seat, mesh } = call;
  const relay = frame?.ice_servers.some((server) => server.credential);
  const failures = [
    mesh.unreached.size > 0 && sentence("voice.unreached.you", { who: namesOf(seat, [...mesh.unreached]) }),
    ...brokenPairs(call).map((pair) => sentence("voice.unreached.others", { who: namesOf(seat, pair) })),
  ].filter((line) => line !== false);
  const advice = t(relay ? "voice.advice.check_relay" : "voice.advice.add_relay");
  return [
    sound.trouble && h("span", {}, t(`voice.microphone.${sound.trouble}`)),
    frame?.state === "full" && h("span", {}, t("voice.full")),
    frame?.elsewhere.length && sentence("voice.elsewhere", { who: namesOf(seat, frame.elsewhere) }),
    failures.length > 0 && h("span", {}, ...failures.map((line) => [line, " "]), advice),
  ].filter((line) => line instanceof HTMLElement);
}

/** The pairs of other people of whom one has reported a failure. @param {Call} call */
function brokenPairs({ others, mesh }) {
  const reports = (/** @type {string} */ one, /** @type {string} */ other) => {
    const link = mesh.links.get(one);
    return link?.state === "connected" && link.note.unreached.includes(other);
  };
  return others.flatMap((one, place) =>
    others
      .slice(place + 1)
      .filter((other) => reports(one, other) || reports(other, one))
      .map((other) => [one, other]),
  );
}

/**
 * @param {Call} call
 * @param {string} id
 */
export function companion({ mesh, seat, speaking, muted }, id) {
  const link = mesh.links.get(id);
  const route = link?.relayed ? "relayed" : "direct";
  return {
    name: nameOf(seat, id),
    link: mesh.unreached.has(id) ? "failed" : link?.state === "connected" ? route : "connecting",
    speaking: speaking.includes(id),
    muted: muted.has(id),
  };
}
