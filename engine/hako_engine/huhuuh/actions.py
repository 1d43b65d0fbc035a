"""What a player can do."""

from msgspec import Struct

from hako_engine.huhuuh.table import Colour


class Roll(Struct, frozen=True, tag="roll"):
    pass


class Cry(Struct, frozen=True, tag="cry"):
    roll: int
    """Names the roll, so that a late cry never counts against the next one."""


class KeepQuiet(Struct, frozen=True, tag="keep_quiet"):
    roll: int


class SendHome(Struct, frozen=True, tag="send_home"):
    colour: Colour


class TakeBack(Struct, frozen=True, tag="take_from_castle"):
    colour: Colour


Action = Roll | Cry | KeepQuiet | SendHome | TakeBack
