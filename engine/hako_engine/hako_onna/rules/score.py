"""What a finished game is worth, and what in it is worth a mention."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from hako_engine.game import Award, Seat
from hako_engine.hako_onna.events.base import Event
from hako_engine.hako_onna.events.remarks import Claimed
from hako_engine.hako_onna.events.tiles import Peeked
from hako_engine.hako_onna.events.turns import Noise
from hako_engine.hako_onna.names import ROUTES, room_of
from hako_engine.hako_onna.state import State

MOST_AWARDS = 3
_LIES = ("lie", "never_held", "no_longer_held", "never_seen")
"""The verdicts on a claim whose speaker knew better."""


def points(state: State) -> dict[Seat, int]:
    """One for a win, unless the winner is dead: a Hakobito, or the wearer of the Memory Ring.

    Losing and dying both give nothing, which is the least that there is, and a point is worth the same
    whoever else survives. So no death and no thrown game leaves anybody with more than playing on would.
    """
    winners = state.outcome.winners if state.outcome else ()
    return {seat: 1 for seat in winners if seat == state.ghost or state.is_alive(seat)}


def awards(state: State, events: Sequence[Event]) -> list[Award]:
    """The best stories first. None is for dying, or for what the dead did."""
    dead = len(state.visitors) - len(state.living)
    got_out = state.outcome and state.outcome.result in ROUTES
    found = [
        *_closest_call(state),
        *_most("boldest_lie", _liars(state), at_least=1),
        *([Award("last_move", (state.turn.seat,))] if got_out else ()),
        *([Award("hunter", (state.ghost,), dead)] if dead else ()),
        *_most("loudest", (event.seat for event in events if isinstance(event, Noise)), at_least=2),
        *_most("searcher", (event.seat for event in events if isinstance(event, Peeked)), at_least=2),
    ]
    return found[:MOST_AWARDS]


def _closest_call(state: State) -> Iterator[Award]:
    """Whoever looked most often in one room while she hid in it. Of equals, the first to have done so."""
    peeks = (moment.event for moment in state.story if moment.kind == "near_her")
    calls = Counter((peek.seat, room_of(peek.shadow)) for peek in peeks if isinstance(peek, Peeked))
    for (seat, room), count in calls.most_common(1):
        yield Award("closest_call", (seat,), count, {"room": room})


def _liars(state: State) -> Iterator[Seat]:
    for moment in state.story:
        if moment.kind in ("false_scream", "false_answer"):
            yield state.ghost
        elif moment.verdict in _LIES and isinstance(claim := moment.event, Claimed):
            yield from {claim.seat} & {state.ghost, *moment.rooms}


def _most(kind: str, doers: Iterable[Seat], at_least: int) -> Iterator[Award]:
    """Equals share it."""
    counts = Counter(doers)
    if (most := max(counts.values(), default=0)) >= at_least:
        yield Award(kind, tuple(sorted(seat for seat, count in counts.items() if count == most)), most)
