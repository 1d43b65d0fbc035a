// Five boardgame.io clients. Socket.IO's framing is spoken directly, so that they cost as little as Hako's.
const assert = require("node:assert");
const { Room, openSocket, post } = require("./common");

const EVENT = "42/house,";

class PeerRoom extends Room {
  async open() {
    const [port] = this.plan.ports;
    const lobby = `http://127.0.0.1:${port}/games/house`;
    this.match = (await post(`${lobby}/create`, { numPlayers: 5 })).matchID;
    this.turn = 0;
    // All join before any connects: bgio-postgres hangs when the two are interleaved.
    for (const id of ["0", "1", "2", "3", "4"]) {
      const joined = await post(`${lobby}/${this.match}/join`, { playerID: id, playerName: `Player ${id}` });
      this.seats.push({ id, credentials: joined.playerCredentials, turn: -1 });
    }
    for (const seat of this.seats) {
      seat.socket = openSocket(`ws://127.0.0.1:${port}/socket.io/?EIO=4&transport=websocket`, this.tally);
      seat.socket.on("message", (data) => this.receive(seat, data.toString()));
      seat.socket.on("close", () => assert.fail("the peer closed a socket"));
      await this.until(() => seat.turn === 0);
    }
  }

  emit(seat, ...event) {
    seat.socket.send(EVENT + JSON.stringify(event));
  }

  receive(seat, text) {
    if (text === "2") return seat.socket.send("3");
    if (text.startsWith("0")) return seat.socket.send("40/house,");
    if (text.startsWith("40")) return this.emit(seat, "sync", this.match, seat.id, seat.credentials, 5);
    const [kind, , payload, patched] = JSON.parse(text.slice(EVENT.length));
    if (kind === "sync") seat.turn = payload.state.G.turn;
    if (kind === "update" || kind === "patch") {
      assert(!payload.G?.hidden, "the peer's view must hide something");
      seat.turn = kind === "patch" ? patched : payload.G.turn;
      this.tally.views += 1;
      this.tally.viewBytes += text.length;
    }
    return this.changed();
  }

  async move(rested) {
    if (this.turn === this.plan.moves) return false;
    const seat = this.seats[this.turn % 5];
    const args = [Math.floor(Math.random() * this.plan.cells)];
    const payload = { type: "peek", args, playerID: seat.id, credentials: seat.credentials };
    const sent = performance.now();
    this.emit(seat, "update", { type: "MAKE_MOVE", payload }, this.turn, this.match, seat.id);
    this.turn += 1;
    await this.until(() => this.seats.every(({ turn }) => turn === this.turn));
    this.tally.delays.push(performance.now() - sent);
    this.tally.moves += 1;
    await rested;
    return true;
  }
}

module.exports = { PeerRoom };
