/** Requests to the server, and refusals in the player's language. */

import { has, t } from "../kit/i18n.js";
import { deviceId, noteVisit, randomId, tokensFor, visits } from "../memory.js";

const PATIENCE_MS = 8000;
const RETRY_AFTER_MS = [400, 1500];

export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} [fallback] The server's words, for a code newer than this page.
   * @param {import("./server.js").ValueFault[]} [faults]
   */
  constructor(code, fallback = code, faults = []) {
    super(has(`error.${code}`) ? t(`error.${code}`) : fallback);
    this.code = code;
    this.faults = faults;
  }
}

/**
 * For `catch` blocks: passes on what is not a refusal.
 *
 * @param {unknown} error
 */
export function refusalOf(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

/**
 * A GET, or with a body a POST. It is repeated if the answer is lost.
 *
 * @template [Answer=unknown] The caller names it, from server.d.ts.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<Answer>}
 */
export async function call(path, body) {
  let answer = await attempt(path, body);
  for (const delay of RETRY_AFTER_MS) {
    if (answer) break;
    await new Promise((resolve) => setTimeout(resolve, delay));
    answer = await attempt(path, body);
  }
  if (!answer) throw new Refusal("offline");
  if (answer.error) throw new Refusal(answer.error.code, answer.error.message, answer.error.faults);
  return answer;
}

/**
 * @param {string} path
 * @param {object} [body]
 */
async function attempt(path, body) {
  const post = body && {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), PATIENCE_MS);
  try {
    return await (await fetch(path, { ...post, signal: limit.signal })).json();
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Asks for a place in a room, and keeps its token. The key is kept first, so that a lost answer, or a reload
 * while waiting for it, leads to the same place.
 *
 * @param {{code: string, game: string}} room
 * @param {"players" | "watchers" | "claims" | "transfers"} route
 * @param {object} body
 */
export async function enter({ code, game }, route, body) {
  const key = visits()[code]?.key ?? randomId();
  noteVisit(code, { game, key });
  /** @type {import("./server.js").Admission} */
  const { token } = await call(`/api/rooms/${code}/${route}`, { ...body, key, device: deviceId() });
  noteVisit(code, { key: undefined, tokens: [...new Set([...tokensFor(code), token])] });
}
