"""Section 6.1: striking a shadow with a weapon."""

from collections.abc import Iterator

from hako_engine.hako_onna.actions import Strike
from hako_engine.hako_onna.events.ending import HakobitoDestroyed
from hako_engine.hako_onna.events.items import Struck
from hako_engine.hako_onna.events.tiles import DiaryFound, TileDestroyed
from hako_engine.hako_onna.move import Move
from hako_engine.hako_onna.names import DIARIES, WEAPONS
from hako_engine.hako_onna.rules import death, ending, flow
from hako_engine.hako_onna.state import State


def offers(state: State) -> Iterator[Strike]:
    active = state.active
    for weapon in WEAPONS:
        if weapon in active.tiles:
            yield from (Strike(weapon, shadow) for shadow in state.house.shadows[active.room])


def strike(move: Move, action: Strike) -> None:
    state, shadow = move.state, action.shadow
    ghosts = state.ghosts_in(shadow)
    move.emit(Struck(state.turn.seat, action.weapon, shadow))
    if ghosts:
        death.show_ghosts(move, shadow)
    elif tile := state.tiles.get(shadow):
        move.emit(DiaryFound(shadow, DIARIES[tile]) if tile in DIARIES else TileDestroyed(shadow, tile))

    if state.ghost in ghosts and action.weapon == state.her.weakness:
        ending.end(move, "slain")
        return
    move.emit(*(HakobitoDestroyed(ghost) for ghost in ghosts if ghost != state.ghost))
    if state.ghost in ghosts:
        death.kill(move, {state.turn.seat: shadow}, "weapon")
    else:
        flow.after_main_action(move)
