"""Section 4.8, for a call: who hears whom. Everything read here is public."""

from msgspec import Struct

from hako_engine.game import Earshot, Seat, Viewer
from hako_engine.hako_onna.actions import Call, Scream, SetPower, Skip, WithdrawPower
from hako_engine.hako_onna.phases import HER_TURN, HerScream, HerSecretSteps, HerSetting, HerSetup
from hako_engine.hako_onna.rules.free_actions import walkie_talkie_holders
from hako_engine.hako_onna.rules.her_turn import has_setting
from hako_engine.hako_onna.state import State

_BEFORE_SECRET_STEPS = (Scream, SetPower, WithdrawPower, Skip)


def earshot(state: State, speaker: Viewer) -> Earshot:
    if state.on_her_side(speaker):
        return _of_her_side(state, speaker)
    if isinstance(state.phase, HER_TURN):
        return Earshot(listeners=())
    if speaker in state.turn.calling:
        return Earshot(listeners=state.turn.calling)
    holders = walkie_talkie_holders(state)
    return Earshot(after=_after((Call,), holders) if speaker in holders else {})


def _of_her_side(state: State, speaker: Viewer) -> Earshot:
    side = tuple(seat for seat in (state.ghost, *state.visitors) if state.on_her_side(seat))
    if isinstance(state.phase, HerSecretSteps | HerSetup):
        return Earshot(listeners=side, whisper=side)
    if speaker == state.ghost and _secret_steps_may_follow(state):
        return Earshot(whisper=side, after=_after(_BEFORE_SECRET_STEPS, side))
    return Earshot(whisper=side)


def _secret_steps_may_follow(state: State) -> bool:
    if isinstance(state.phase, HerScream):
        return not has_setting(state)
    return isinstance(state.phase, HerSetting)


def _after(kinds: tuple[type[Struct], ...], listeners: tuple[Seat, ...]) -> dict[str, tuple[Seat, ...]]:
    return {str(kind.__struct_config__.tag): listeners for kind in kinds}
