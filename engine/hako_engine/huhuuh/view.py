"""The table as the players see it. It never says whether a cry would be right: spotting that is the game."""

from msgspec import Struct

from hako_engine.game import Seat
from hako_engine.huhuuh.table import Face, Ghosts, Pace, Phase, Step, Table


class View(Struct, frozen=True):
    pace: Pace
    phase: Phase
    hands: tuple[Ghosts, ...]
    home: Ghosts
    rays: int
    roller: Seat
    roll: int
    face: Face | None
    cried: tuple[Seat, ...]
    """Who has cried at the latest roll."""
    step: Step | None
    """The choice of colour that the game is waiting for."""


def view(table: Table) -> View:
    return View(
        pace=table.pace,
        phase=table.phase,
        hands=table.hands,
        home=table.home,
        rays=table.rays,
        roller=table.roller,
        roll=table.roll,
        face=table.face,
        cried=tuple([shout.seat for shout in table.shouts]),
        step=table.steps[0] if table.steps else None,
    )
