"""Who is in a room's call, and who hears whom there. It follows from public facts only."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from hako_engine.game import Earshot, Seat
from hako_server.room.state import Room

MAX_CALLERS = 8
"""Each device sends to every other one."""


class Hearing(Struct, frozen=True):
    """One caller's part. No list has the caller in it."""

    hears: tuple[str, ...] = ()
    heard_by: tuple[str, ...] = ()
    side: tuple[str, ...] = ()
    after: Mapping[str, tuple[str, ...]] = {}
    """By type of action: who alone may hear the caller while such an action of theirs is unanswered."""


def admitted(room: Room, asking: Iterable[str]) -> tuple[str, ...]:
    """Those who get a place, in the order of their asking. Seats come before watchers."""
    present = [id for id in asking if room.member(id)]
    placed = sorted(present, key=lambda id: room.seat(id) is None)[:MAX_CALLERS]
    return tuple(id for id in present if id in placed)


def hearings(room: Room, callers: Sequence[str]) -> dict[str, Hearing]:
    seats = {id: room.seat(id) for id in callers}
    earshots = {id: _earshot(room, seat) for id, seat in seats.items()}

    def others(speaker: str, within: Sequence[Seat] | None) -> tuple[str, ...]:
        return tuple(id for id in callers if id != speaker and (within is None or seats[id] in within))

    heard_by = {id: others(id, earshot.listeners) for id, earshot in earshots.items()}
    return {
        id: Hearing(
            hears=tuple(speaker for speaker in callers if id in heard_by[speaker]),
            heard_by=heard_by[id],
            side=others(id, earshot.whisper),
            after={action: others(id, within) for action, within in earshot.after.items()},
        )
        for id, earshot in earshots.items()
    }


def _earshot(room: Room, seat: Seat | None) -> Earshot:
    if not (match := room.playing):
        return Earshot()
    earshot = room.game.earshot(match.state, seat)
    if not room.halted:
        return earshot
    narrows = room.paused_by and earshot.listeners is not None
    return Earshot(None, earshot.whisper, {"resume": earshot.listeners or ()} if narrows else earshot.after)
