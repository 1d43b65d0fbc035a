"""The pieces, and where they lie."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from hako_engine.game import Seat

Colour = Literal["red", "green", "blue"]
Face = Literal["red", "green", "blue", "white", "black", "yellow"]
Pace = Literal["timed", "untimed"]
Phase = Literal["roll", "cry", "choose", "over"]
Result = Literal["home", "sunrise"]

COLOURS: tuple[Colour, ...] = ("red", "green", "blue")
FACES: tuple[Face, ...] = (*COLOURS, "white", "black", "yellow")
GHOSTS_PER_COLOUR = 4
RAYS_AT_SUNRISE = 9
WINDOW_SECONDS = 3.0


class Ghosts(Struct, frozen=True):
    """How many of each colour are in one player's hand, or in the castles."""

    red: int = 0
    green: int = 0
    blue: int = 0

    def count(self, colour: Colour) -> int:
        count: int = getattr(self, colour)
        return count

    def colours(self, only: Colour | None = None) -> list[Colour]:
        """The colours that are here, narrowed to one if `only` is given."""
        return [colour for colour in ((only,) if only else COLOURS) if self.count(colour)]

    def plus(self, colour: Colour, amount: int) -> "Ghosts":
        return replace(self, **{colour: self.count(colour) + amount})


class Step(Struct, frozen=True):
    """Something that a roll or a cry makes a player do. With no `colour`, any ghost will do."""

    seat: Seat
    kind: Literal["send", "take", "ray"]
    colour: Colour | None = None


class Shout(Struct, frozen=True):
    seat: Seat
    reaction_ms: int | None


class Table(Struct, frozen=True):
    pace: Pace
    hands: tuple[Ghosts, ...]
    home: Ghosts
    rays: int
    roller: Seat
    phase: Phase = "roll"
    roll: int = 0
    """How often the die has been rolled."""
    face: Face | None = None
    listening: tuple[Seat, ...] = ()
    """Who may yet cry at this roll."""
    shouts: tuple[Shout, ...] = ()
    steps: tuple[Step, ...] = ()
    """What is left to do before the die moves on."""
    prompt: int = 0
    result: Result | None = None

    def others(self) -> tuple[Seat, ...]:
        """Everybody but the roller, in seat order from the roller."""
        return (*range(self.roller + 1, len(self.hands)), *range(self.roller))
