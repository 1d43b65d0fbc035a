"""What a room remembers of its finished games. All of it is public."""

from msgspec import Struct

from hako_engine.game import Award


class Part(Struct, frozen=True):
    """One seat of a finished game."""

    id: str
    name: str
    bot: bool
    """A person keeps the points of a bot that stood in for them."""
    role: str
    won: bool
    points: int


class Ending(Struct, frozen=True):
    number: int
    result: str
    players: tuple[Part, ...]
    """In seat order."""
    awards: tuple[Award, ...]


class Tally(Struct, frozen=True):
    id: str
    name: str
    bot: bool
    points: int
    games: int


class Night(Struct, frozen=True):
    played: int = 0
    won: int = 0
    """The games that had a winner."""
    tallies: tuple[Tally, ...] = ()
    """Of all who have played, here or gone. A cooperative game has none."""
    endings: tuple[Ending, ...] = ()
