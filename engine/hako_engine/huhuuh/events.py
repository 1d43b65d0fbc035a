"""What can happen, and what it does to the table. Everybody sees all of it."""

from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from hako_engine.game import Seat
from hako_engine.huhuuh.table import Colour, Face, Ghosts, Pace, Result, Shout, Step, Table


class GhostsDealt(Struct, frozen=True, tag="ghosts_dealt"):
    pace: Pace
    hands: tuple[Ghosts, ...]
    home: Ghosts
    rays: int
    roller: Seat


class DieRolled(Struct, frozen=True, tag="die_rolled"):
    seat: Seat
    face: Face


class Cried(Struct, frozen=True, tag="cried"):
    seat: Seat
    reaction_ms: int | None


class KeptQuiet(Struct, frozen=True, tag="kept_quiet"):
    seat: Seat


class CriesJudged(Struct, frozen=True, tag="cries_judged"):
    race: bool
    winner: Seat | None
    slower: tuple[Seat, ...]
    wrong: tuple[Seat, ...]
    steps: tuple[Step, ...]


class SentHome(Struct, frozen=True, tag="sent_home"):
    seat: Seat
    colour: Colour


class TookBack(Struct, frozen=True, tag="took_back"):
    seat: Seat
    colour: Colour


class NothingToTake(Struct, frozen=True, tag="nothing_to_take"):
    seat: Seat


class RayLaid(Struct, frozen=True, tag="ray_laid"):
    pass


class DiePassed(Struct, frozen=True, tag="die_passed"):
    seat: Seat


class NightEnded(Struct, frozen=True, tag="night_ended"):
    result: Result


Event = (
    GhostsDealt
    | DieRolled
    | Cried
    | KeptQuiet
    | CriesJudged
    | SentHome
    | TookBack
    | NothingToTake
    | RayLaid
    | DiePassed
    | NightEnded
)


def begin(event: Event) -> Table:
    if not isinstance(event, GhostsDealt):
        raise ValueError("A game of Huhuuh! begins by dealing the ghosts.")
    return Table(event.pace, event.hands, event.home, event.rays, event.roller)


def evolve(table: Table, event: Event) -> Table:
    match event:
        case KeptQuiet(seat):
            return _answered(table, seat)
        case Cried(seat, reaction_ms):
            return replace(_answered(table, seat), shouts=(*table.shouts, Shout(seat, reaction_ms)))
        case DieRolled(face=face):
            rolled = replace(table, roll=table.roll + 1, face=face, listening=table.others(), shouts=())
            return replace(rolled, phase="cry", prompt=table.prompt + 1)
        case CriesJudged(steps=steps):
            return replace(table, phase="choose", listening=(), steps=steps, prompt=table.prompt + 1)
        case DiePassed(seat):
            return replace(table, phase="roll", roller=seat)
        case SentHome(seat, colour):
            return _step_done(_fly_home(table, seat, colour, 1))
        case TookBack(seat, colour):
            return _step_done(_fly_home(table, seat, colour, -1))
        case NothingToTake():
            return _step_done(table)
        case RayLaid():
            return _step_done(replace(table, rays=table.rays + 1))
        case NightEnded(result):
            return replace(table, phase="over", result=result)
        case GhostsDealt():
            return begin(event)
        case _:
            assert_never(event)


def _answered(table: Table, seat: Seat) -> Table:
    return replace(table, listening=tuple(other for other in table.listening if other != seat))


def _step_done(table: Table) -> Table:
    return replace(table, steps=table.steps[1:], prompt=table.prompt + 1)


def _fly_home(table: Table, seat: Seat, colour: Colour, ghosts: int) -> Table:
    hands = list(table.hands)
    hands[seat] = hands[seat].plus(colour, -ghosts)
    return replace(table, hands=tuple(hands), home=table.home.plus(colour, ghosts))
