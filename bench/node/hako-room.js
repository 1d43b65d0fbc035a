// A table of Hako Onna over the public protocol, whose clients pick at random from `legal`.
const assert = require("node:assert");
const { Room, openSocket, pick, post, sleep } = require("./common");

const NAMES = ["Aiko", "Ben", "Carla", "Dev", "Emil"];
const GAME = { game: "hako-onna", options: { pace: "untimed" } };

// A client cannot know which seats will see a move. At full speed, one move in so many is followed by
// a ping to every seat, whose pong comes after any view. At a human pace, all have come by the next move.
const TIME_ONE_IN = 16;

// As in the page's connection.js.
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 3000;

// A visitor who has taken a tile may show it to another as often as they like.
const PADDING_BY = 40;
const TOWARDS_PADDING = [
  ({ type }) => type === "show",
  ({ take }) => take,
  ({ type }) => type === "peek",
  ({ type }) => type === "flip",
];

/** Only what a move is chosen by. Collecting thousands of whole views would stall the driver, and be timed. */
const kept = ({ legal, view }) => ({ legal, view: { outcome: view.outcome } });
const isKept = ([[part, field]]) => part === "legal" || (part === "view" && field === "outcome");

function patched(whole, patch) {
  const root = { whole };
  for (const change of patch.filter(isKept)) {
    const path = ["whole", ...change[0]];
    const key = path.pop();
    const parent = path.reduce((node, step) => node[step], root);
    if (change.length > 1) parent[key] = change[1];
    else delete parent[key];
  }
  return root.whole;
}

class HakoRoom extends Room {
  attempts = 0;

  async open() {
    const { ports, bots } = this.plan;
    const api = (port) => `http://127.0.0.1:${port}/api`;
    const made = bots
      ? await post(`${api(pick(ports))}/solo`, {
          ...GAME,
          name: NAMES[0],
          level: bots,
          players: 5,
          lead: false,
        })
      : await post(`${api(pick(ports))}/rooms`, GAME);
    this.code = made.code;
    this.port = ports[Buffer.from(made.code).reduce((sum, byte) => sum + byte) % ports.length];
    if (bots) this.seats.push({ token: made.token });
    for (const name of bots ? [] : NAMES) {
      this.seats.push({
        token: (await post(`${api(this.port)}/rooms/${this.code}/players`, { name })).token,
      });
    }
    for (const seat of this.seats) this.connect(seat);
    await this.until(() => this.connected);
  }

  get connected() {
    return this.seats.length > 0 && this.seats.every((seat) => seat.shown);
  }

  connect(seat) {
    const socket = openSocket(`ws://127.0.0.1:${this.port}/ws/${this.code}`, this.tally);
    seat.socket = socket;
    socket.on("open", () => {
      socket.send(JSON.stringify({ type: "hello", token: seat.token, lean: Boolean(this.plan.lean) }));
    });
    socket.on("message", (data) => this.receive(seat, JSON.parse(data), data.length));
    socket.on("close", async (code) => {
      assert(this.plan.reconnect, `a socket closed with ${code}`);
      seat.shown = null;
      seat.failures = (seat.failures ?? 0) + 1;
      await sleep(
        Math.min(FIRST_RETRY_MS * 2 ** (seat.failures - 1), LAST_RETRY_MS) * (0.5 + Math.random() / 2),
      );
      if (this.seats.includes(seat)) this.connect(seat);
    });
  }

  receive(seat, frame, bytes) {
    if (frame.type === "view" && !seat.shown) {
      seat.failures = 0;
      if (this.plan.reconnect && frame.view.game) seat.socket.send('{"type":"history"}'); // As a page does.
      if (seat.attempt) seat.socket.send(seat.attempt);
    } else if (frame.type === "view" || frame.type === "delta") {
      this.viewedAt = performance.now();
      this.tally.views += 1;
      this.tally.viewBytes += bytes;
    }
    if (frame.type === "view" || frame.type === "delta") {
      seat.shown = frame.patch ? patched(seat.shown, frame.patch) : kept(frame);
      seat.seq = frame.seq;
    } else if (frame.type === "ack" || frame.type === "error") {
      // Another seat's move, whose view was still on its way, may have withdrawn the offer.
      const overtaken = frame.code === "illegal" && seat.seq > JSON.parse(seat.attempt).seq;
      assert(frame.type === "ack" || frame.code === "stale" || overtaken || !frame.id, JSON.stringify(frame));
      if (frame.id) Object.assign(seat, { attempt: null, accepted: frame.type === "ack" });
    } else if (frame.type === "pong") {
      seat.pinged = false;
    } else if (frame.type === "probe") {
      seat.socket.send(JSON.stringify({ type: "echo", n: frame.n }));
    }
    this.changed();
  }

  offers(wanted) {
    return this.seats.flatMap((seat) => seat.shown.legal.filter(wanted).map((action) => [seat, action]));
  }

  /** Who moves next, and how. */
  choose() {
    for (const wanted of this.plan.padding ? TOWARDS_PADDING : []) {
      const offers = this.offers(wanted);
      if (offers.length) return pick(offers);
    }
    const seat = pick(this.seats.filter(({ shown }) => shown.legal.length));
    return [seat, pick(seat.shown.legal)];
  }

  /** Plays on until a free action is on offer, which can then be repeated for ever. Late games start anew. */
  async reachPadding() {
    do {
      if (this.played >= PADDING_BY) {
        this.close();
        this.played = 0;
        await this.open();
      }
      this.limit = this.played + 1;
      await this.play();
      await this.pingAll();
    } while (!this.offers(TOWARDS_PADDING[0]).length);
    return this.played;
  }

  async move(rested) {
    const over = () => this.seats[0].shown.view.outcome;
    for (;;) {
      await this.until(
        () => this.connected && (over() || this.seats.some(({ shown }) => shown.legal.length)),
      );
      if (over()) return false;
      const [seat, action] = this.choose();
      seat.attempt = JSON.stringify({ type: "act", id: String(this.attempts++), seq: seat.seq, action });
      const sent = performance.now();
      seat.socket.send(seat.attempt);
      await this.until(() => !seat.attempt);
      if (seat.accepted) {
        this.tally.moves += 1;
        this.movedAt = performance.now();
        if (rested || this.attempts % TIME_ONE_IN === 0) {
          await (rested || this.pingAll());
          this.tally.delays.push(this.viewedAt - sent);
        }
        return true;
      }
      this.tally.stale += 1;
    }
  }

  pingAll() {
    for (const seat of this.seats) {
      seat.pinged = true;
      seat.socket.send('{"type":"ping"}');
    }
    return this.until(() => !this.seats.some((seat) => seat.pinged));
  }
}

module.exports = { HakoRoom };
