// The load driver: node driver.js PLAN. It obeys one JSON command a line, and answers each with one line.
const readline = require("node:readline");
const { Tally, sleep } = require("./common");
const { HakoRoom } = require("./hako-room");
const { PeerRoom } = require("./peer-room");

const plan = JSON.parse(process.argv[2]);
const tally = new Tally();
const rooms = [];
const OPENING_AT_ONCE = 10;

const commands = {
  async open(count) {
    const waiting = Array.from({ length: count }, () => new (plan.peer ? PeerRoom : HakoRoom)(plan, tally));
    rooms.push(...waiting);
    const opener = async () => {
      while (waiting.length) await waiting.pop().open();
    };
    await Promise.all(Array.from({ length: OPENING_AT_ONCE }, opener));
  },

  play() {
    for (const room of rooms) room.play();
  },

  /** Answers with the number of moves that each room took. */
  reachPadding: () => Promise.all(rooms.map((room) => room.reachPadding())),

  async playMore(moves) {
    await Promise.all(rooms.map((room) => Object.assign(room, { limit: room.played + moves }).play()));
  },

  /** Plays each room on by `mean` moves on average, at full speed. */
  async age(mean) {
    const { pace } = plan;
    plan.pace = 0;
    await Promise.all(rooms.map((room) => Object.assign(room, { limit: 2 * mean * Math.random() }).play()));
    for (const room of rooms) room.limit = Number.POSITIVE_INFINITY;
    plan.pace = pace;
  },

  /** Waits until every socket is back, and every room has made a move, from now on. */
  async recover() {
    const since = performance.now();
    while (!rooms.every((room) => room.connected && room.movedAt > since)) await sleep(20);
  },

  codes: () => rooms.map((room) => room.code),
  reset: () => tally.reset(),
  report: () => tally.report(),
};

async function obey() {
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const [name, argument] = JSON.parse(line);
    console.log(JSON.stringify((await commands[name](argument)) ?? null));
  }
  process.exit(0);
}

obey();
