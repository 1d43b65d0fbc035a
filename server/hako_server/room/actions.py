"""What a member can ask of the room itself, beside the game's own actions."""

from msgspec import Struct

from hako_engine.game import OptionValue
from hako_server.room.events import snake_case
from hako_server.room.state import Gathering, Motion


class _Action(Struct, frozen=True, tag=snake_case, omit_defaults=True):
    pass


class Start(_Action, frozen=True):
    pass


class SetOption(_Action, frozen=True):
    name: str
    value: OptionValue


class UsePreset(_Action, frozen=True):
    preset: str


class SetGathering(_Action, frozen=True):
    gathering: Gathering


class SetVoice(_Action, frozen=True):
    on: bool


class AddBot(_Action, frozen=True):
    level: str | None = None


class RemovePlayer(_Action, frozen=True):
    player: str


class MakeHost(_Action, frozen=True):
    player: str


class Volunteer(_Action, frozen=True):
    player: str
    wanted: bool


class LeaveRoom(_Action, frozen=True):
    pass


class Pause(_Action, frozen=True):
    pass


class Resume(_Action, frozen=True):
    pass


class Nudge(_Action, frozen=True):
    pass


class Agree(_Action, frozen=True):
    motion: Motion
    player: str | None


class RefuseClaim(_Action, frozen=True):
    player: str


class TakeSeatBack(_Action, frozen=True):
    pass


class Rematch(_Action, frozen=True):
    pass


class Withdraw(_Action, frozen=True):
    motion: Motion
    player: str | None


class StayHost(_Action, frozen=True):
    pass


class KeepOut(_Action, frozen=True):
    player: str


class LetBackIn(_Action, frozen=True):
    pass


class LeaveDevice(_Action, frozen=True):
    pass


class AddSeat(_Action, frozen=True):
    pass


class SetRotation(_Action, frozen=True):
    on: bool


class SitOut(_Action, frozen=True):
    wanted: bool


Action = (
    Start
    | SetOption
    | UsePreset
    | SetGathering
    | SetVoice
    | AddBot
    | RemovePlayer
    | MakeHost
    | Volunteer
    | LeaveRoom
    | Pause
    | Resume
    | Nudge
    | Agree
    | RefuseClaim
    | TakeSeatBack
    | Rematch
    | Withdraw
    | StayHost
    | KeepOut
    | LetBackIn
    | LeaveDevice
    | AddSeat
    | SetRotation
    | SitOut
)
