"""Positions from games between bots, and a page that draws one after another without loading again."""

import msgspec

from hako_engine.hako_onna.events.turns import Prompted
from hako_engine.hako_onna.phases import Acting, Flipping
from hako_engine.simulate import play
from hako_server.runtime import CODE_LETTERS
from tests.engine.hako_onna.scenes import GAME, GHOST, Scene
from tests.server.rooms import PureRoom, token

_LAST_LETTERS = iter(CODE_LETTERS)

# Stands in for the game's main.js: it keeps what the shell gives, and draws only what a test sends.
_MAIN = """import {mount as real} from "./main.js?real";
export function mount(root, table) {
    let screen;
    window.project = (text) => {
        screen?.unmount();
        root.replaceChildren();
        screen = real(root, table);
        screen.update(JSON.parse(text));
    };
    return {update: (frame) => screen || window.project(JSON.stringify(frame))};
}"""


def night(seed, share=0.85, players=5, phases=(Flipping, Acting), **options):
    """A game stopped at one of `phases`, `share` of the way through those that it had."""
    events, stops, move_ends = [], [], []

    class Watched:
        """`play` asks for the outcome after each move."""

        def __getattr__(self, name):
            return getattr(GAME, name)

        def outcome(self, state):
            move_ends.append(len(events))
            return GAME.outcome(state)

    def watch(state, event):
        events.append(event)
        if isinstance(event, Prompted) and isinstance(state.phase, phases):
            stops.append(len(events))

    options = {"pace": "untimed", **options}
    play(Watched(), ["normal"] * players, seed, options=options, volunteers=[GHOST], watch=watch)
    stop = stops[int(share * (len(stops) - 1))]
    first, *rest = events[: next(end for end in move_ends if end >= stop)]
    game = Scene(first)
    game.emit(*rest)
    return game


def frame(game, seat):
    """What the shell would give the game's screen after a reload, as JSON."""
    state, playing = game.state, seat is not None
    shown = {
        "seat": seat,
        "role": GAME.role(state, seat) if playing else "spectator",
        "view": GAME.view(state, seat),
        "legal": GAME.legal(state, seat) if playing else [],
        "controls": GAME.controls(state, seat) if playing else [],
        "events": [],
        "history": [event for event in game.events if GAME.observe(state, event, seat) is not None],
        "missed": 0,
        "wait": GAME.wait(game.state),
        "outcome": game.state.outcome,
        "options": game.state.options,
        "paused": False,
        "pending": None,
    }
    return msgspec.json.encode(shown).decode()


def big_table(site):
    """The link of a room with six players, all connected, whose names the projected games borrow."""
    game, code = night(0, 0, players=6, table="big"), f"HKSX{next(_LAST_LETTERS)}"
    PureRoom(players=6, code=code, table="big").begin(game.events).store(site.database)
    for seat in range(6):
        site.client(site.link(code), token=token(f"p{seat + 1}"))
    return site.link(code)


def with_projector(person):
    """Call before the person opens a room. The shell and the players' names stay that room's."""
    person.page.route(
        "**/hako_onna/static/main.js", lambda route: route.fulfill(body=_MAIN, content_type="text/javascript")
    )
    return person


def project(page, shown):
    page.evaluate("text => window.project(text)", shown)
