// What the clients of both servers share: the same sockets, the same pace and the same counters.
const WebSocket = require("ws");

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const pick = (items) => items[Math.floor(Math.random() * items.length)];

class Tally {
  constructor() {
    this.reset();
  }

  reset() {
    Object.assign(this, { moves: 0, views: 0, viewBytes: 0, wireBytes: 0, games: 0, stale: 0, delays: [] });
  }

  report() {
    const { delays, ...counts } = this;
    delays.sort((a, b) => a - b);
    const at = (share) => delays[Math.floor(delays.length * share)] ?? null;
    return { ...counts, p50: at(0.5), p99: at(0.99), timed: delays.length };
  }
}

/** Offers compression, as browsers do, and counts the bytes that TCP delivers. */
function openSocket(url, tally) {
  const socket = new WebSocket(url, { skipUTF8Validation: true });
  socket.on("upgrade", ({ socket: tcp }) =>
    socket.once("open", () =>
      tcp.on("data", (chunk) => {
        tally.wireBytes += chunk.length;
      }),
    ),
  );
  socket.on("error", () => {}); // A close follows.
  return socket;
}

async function post(url, body) {
  const headers = { "content-type": "application/json" };
  const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${url}: ${response.status} ${await response.text()}`);
  return response.json();
}

/** A room has one move in flight. `pace` is the mean time between its moves; 0 is as fast as it can. */
class Room {
  constructor(plan, tally) {
    Object.assign(this, { plan, tally, seats: [], played: 0, limit: Number.POSITIVE_INFINITY });
  }

  /** Plays until `limit` moves are made, replacing each finished game with a new room. */
  async play() {
    const { pace } = this.plan;
    if (pace) await sleep(pace * Math.random());
    while (this.played < this.limit) {
      const rested = pace && sleep(pace * (0.5 + Math.random()));
      if (await this.move(rested)) {
        this.played += 1;
      } else {
        this.tally.games += 1;
        await this.replace();
      }
    }
  }

  /** A game may end just as its server restarts. */
  async replace() {
    this.close();
    try {
      await this.open();
    } catch (error) {
      if (!this.plan.reconnect) throw error;
      await sleep(1000);
      await this.replace();
    }
  }

  /** Resolves once `condition` holds. It is looked at again at each `changed()`. */
  until(condition) {
    if (condition()) return undefined;
    return new Promise((resolve) => {
      this.waiter = { condition, resolve };
    });
  }

  changed() {
    if (!this.waiter?.condition()) return;
    this.waiter.resolve();
    this.waiter = null;
  }

  close() {
    for (const { socket } of this.seats)
      socket?.removeAllListeners("close").removeAllListeners("message").close();
    this.seats = [];
  }
}

module.exports = { Room, Tally, openSocket, pick, post, sleep };
