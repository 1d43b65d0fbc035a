"""How public events leave their traces."""

from collections.abc import Callable, Mapping
from typing import Any, get_args

from msgspec.structs import replace

from hako_engine.hako_onna.events import her_turn, powers, tiles
from hako_engine.hako_onna.events.base import Event
from hako_engine.hako_onna.names import Shadow
from hako_engine.hako_onna.state import State
from hako_engine.hako_onna.traces import LastLook, LastScream, Traces

_Opened = tiles.TileTaken | tiles.TileRevealed | tiles.TileDestroyed | tiles.DiaryFound | tiles.LeftFaceUp


def _searched(traces: Traces, shadow: Shadow) -> Traces:
    return replace(traces, unsearched=tuple([other for other in traces.unsearched if other != shadow]))


def _looked(state: State, event: tiles.Peeked | tiles.TileLeft) -> Traces:
    look = LastLook(event.seat, state.her_turns, kept=event.shadow not in state.face_up)
    return replace(_searched(state.traces, event.shadow), looks={**state.traces.looks, event.shadow: look})


def _shown_or_gone(state: State, event: _Opened) -> Traces:
    traces = _searched(state.traces, event.shadow)
    if look := traces.looks.get(event.shadow):
        return replace(traces, looks={**traces.looks, event.shadow: replace(look, kept=False)})
    return traces


def _eyes_opened(state: State, event: her_turn.EyesOpened) -> Traces:
    return state.traces if state.her_turns else Traces(unsearched=tuple(event.table.shadows))


TRACERS: Mapping[type[Event], Callable[[State, Any], Traces]] = {
    her_turn.EyesOpened: _eyes_opened,
    powers.Screamed: lambda state, e: replace(state.traces, scream=LastScream(e.room, state.her_turns)),
    tiles.Peeked: _looked,
    tiles.TileLeft: _looked,
    **dict.fromkeys(get_args(_Opened), _shown_or_gone),
}
