"""Which events become beats: her path, the near misses, the lies and the deaths."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from msgspec.structs import astuple, replace

from hako_engine.hako_onna.events import ending, her_turn, items, powers, remarks, tiles, turns
from hako_engine.hako_onna.events.base import Event
from hako_engine.hako_onna.names import room_of
from hako_engine.hako_onna.state import State
from hako_engine.hako_onna.story.beats import BeatKind, Moment, Story, Tone
from hako_engine.hako_onna.story.verdicts import lying_in, verdict

SMALL_STEPS_UNTIL = 30
"""A story of more visitors' turns has no time for its minor beats, and forgets them."""
CLAIMS_TOLD_PER_SEAT = 12
"""Only a seat's latest are kept, so that no amount of talk can fill the server's memory."""

Told = (
    her_turn.Hid | turns.Moved | turns.Noise | remarks.Claimed | ending.Died | ending.Won
    | tiles.Peeked | tiles.TileTaken | tiles.TileGiven | tiles.DiaryFound | tiles.CodeGuessed
    | items.Answered | items.Struck | powers.Screamed | powers.TilesSwapped | powers.PowerPlayed
)  # fmt: skip


class Beat(Moment, frozen=True):
    """A moment as the view has it. The state cannot name the events' types, since they act on it."""

    event: Told


def beats(story: Story) -> tuple[Beat, ...]:
    return tuple(Beat(*astuple(moment)) for moment in story)


def _moment(state: State, event: Told, tone: Tone, kind: BeatKind, minor: bool = False) -> Moment:
    rooms = {seat: visitor.room for seat, visitor in state.visitors.items() if visitor.fate == "alive"}
    return Moment(kind, event, tone, minor, getattr(event, "shadow", None), state.hidden, rooms)


def _told(state: State, event: Told, tone: Tone, kind: BeatKind = "logged", **details: object) -> Story:
    story = state.story
    if state.visitor_turns > SMALL_STEPS_UNTIL:
        story = tuple([moment for moment in story if not moment.minor])
    return (*story, replace(_moment(state, event, tone, kind), **details))


def _small_step(state: State, event: Told) -> Story:
    if state.visitor_turns > SMALL_STEPS_UNTIL:
        return state.story
    return (*state.story, _moment(state, event, "plain", "logged", minor=True))


def _hid(state: State, event: her_turn.Hid) -> Story:
    path = (moment.shadow for moment in reversed(state.story) if moment.kind in ("began", "crept"))
    lair = next(path, None)
    if event.seat != state.ghost or event.shadow == lair:
        return state.story
    return _told(state, event, "plain", "crept" if lair else "began")


def _peeked(state: State, event: tiles.Peeked) -> Story:
    near = {ghost: lair for ghost, lair in state.hidden.items() if room_of(lair) == room_of(event.shadow)}
    if state.ghost in near:
        return _told(state, event, "hopeful", "near_her", lair=near[state.ghost])
    if near:
        return _told(state, event, "hopeful", "near_hakobito", lair=min(near.values()))
    return _small_step(state, event)


def _lied(state: State, event: items.Lied) -> Story:
    """It follows the scream or the answer that was false."""
    *earlier, said = state.story
    kind = "false_scream" if isinstance(said.event, powers.Screamed) else "false_answer"
    return (*earlier, replace(said, kind=kind, tone="grave", minor=False, truth=event.truth))


def _claimed(state: State, event: remarks.Claimed) -> Story:
    """Until the first turn there is no house of tiles to be wrong about."""
    if not state.visitor_turns or not (judged := verdict(state, event)):
        return state.story
    truth = event.shadow and lying_in(state, event.shadow)
    story = _told(state, event, "grave", "claim", truth=truth, verdict=judged)
    own = [m for m in story if isinstance(m.event, remarks.Claimed) and m.event.seat == event.seat]
    return tuple(m for m in story if m is not own[0]) if len(own) > CLAIMS_TOLD_PER_SEAT else story


def _guessed(state: State, event: tiles.CodeGuessed) -> Story:
    return _told(state, event, "hopeful") if event.right else _small_step(state, event)


TELLERS: Mapping[type[Event], Callable[[State, Any], Story]] = {
    her_turn.Hid: _hid,
    turns.Moved: _small_step,
    turns.Noise: _small_step,
    remarks.Claimed: _claimed,
    tiles.Peeked: _peeked,
    tiles.TileTaken: _small_step,
    tiles.TileGiven: _small_step,
    tiles.DiaryFound: _small_step,
    tiles.CodeGuessed: _guessed,
    items.Answered: partial(_told, tone="plain"),
    items.Lied: _lied,
    items.Struck: partial(_told, tone="hopeful"),
    powers.Screamed: partial(_told, tone="plain"),
    powers.TilesSwapped: partial(_told, tone="plain"),
    powers.PowerPlayed: partial(_told, tone="plain"),
    ending.Died: partial(_told, tone="grave"),
    ending.Won: partial(_told, tone="grave"),
}
