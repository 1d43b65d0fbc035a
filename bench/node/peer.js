// boardgame.io with a five-player hidden-state game, at its cheapest settings.
// node peer.js '{"port", "cells", "moves", "database"?, "deltas"?}'
const { Server, SocketIO } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");

const settings = JSON.parse(process.argv[2]);
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const game = {
  name: "house",
  minPlayers: 5,
  maxPlayers: 5,
  disableUndo: true,
  deltaState: Boolean(settings.deltas),
  setup: () => ({
    turn: 0,
    hands: times(5, (seat) => [seat, seat + 5]),
    hidden: times(settings.cells, (cell) => cell % 10),
    cells: times(settings.cells, (cell) => ({ room: `room${cell % 10}`, floor: cell % 2, visitor: null })),
  }),
  turn: { activePlayers: { all: null } }, // Cheaper than ending a turn with each move.
  moves: {
    peek: {
      client: false,
      move: ({ G, playerID }, cell) => {
        const hand = G.hands[playerID];
        [hand[0], G.hidden[cell]] = [G.hidden[cell], hand[0]];
        G.cells[cell].visitor = Number(playerID);
        G.turn += 1;
      },
    },
  },
  endIf: ({ G }) => G.turn >= settings.moves,
  playerView: ({ G, playerID }) => ({ turn: G.turn, hand: G.hands[playerID], cells: G.cells }),
};

const db = settings.database && new PostgresStore(settings.database, { logging: false });
const transport = new SocketIO({ socketOpts: { perMessageDeflate: false, transports: ["websocket"] } });
Server({ games: [game], db: db || undefined, transport, origins: [] })
  .run({ port: { host: "127.0.0.1", port: settings.port } })
  .then(() => console.log("The peer is running"));
