"""The rulebook: what a roll means, which cries are right, and when the night ends."""

from collections.abc import Sequence
from math import inf
from random import Random

from hako_engine.game import Seat
from hako_engine.huhuuh.events import CriesJudged, GhostsDealt
from hako_engine.huhuuh.table import (
    GHOSTS_PER_COLOUR,
    RAYS_AT_SUNRISE,
    Colour,
    Face,
    Ghosts,
    Pace,
    Result,
    Shout,
    Step,
    Table,
)

ALL_HOME = Ghosts(GHOSTS_PER_COLOUR, GHOSTS_PER_COLOUR, GHOSTS_PER_COLOUR)

SET_UP = {
    # players: (each holds, already home, rays laid)
    2: (Ghosts(2, 2, 2), Ghosts(0, 0, 0), 0),
    3: (Ghosts(1, 1, 1), Ghosts(1, 1, 1), 2),
    4: (Ghosts(1, 1, 1), Ghosts(0, 0, 0), 0),
}


def deal(players: int, pace: Pace, rng: Random) -> GhostsDealt:
    hand, home, rays = SET_UP[players]
    return GhostsDealt(pace, (hand,) * players, home, rays, roller=rng.randrange(players))


def meaning(face: Face, roller: Seat, home: Ghosts) -> Step:
    """What the die asks of the roller."""
    match face:
        case "yellow":
            return Step(roller, "ray")
        case "black":
            return Step(roller, "take")
        case "white":
            return Step(roller, "send")
        case colour:
            return Step(roller, "take" if home.count(colour) == GHOSTS_PER_COLOUR else "send", colour)


def is_race(asked: Step, hands: Sequence[Ghosts]) -> bool:
    """There is a race when the roller should send a ghost home and holds none that fits."""
    return asked.kind == "send" and not hands[asked.seat].colours(asked.colour)


def cry_is_right(asked: Step, hands: Sequence[Ghosts], crier: Seat) -> bool:
    return is_race(asked, hands) and bool(hands[crier].colours(asked.colour))


def quickest(shouts: Sequence[Shout], rng: Random) -> Seat:
    """Ties are drawn by lot, and so is a race in which nobody was timed."""
    times = {shout.seat: inf if shout.reaction_ms is None else shout.reaction_ms for shout in shouts}
    best = min(times.values())
    return rng.choice(sorted(seat for seat, time in times.items() if time == best))


def judge(table: Table, rng: Random) -> CriesJudged:
    """Nothing has moved since the die landed. Wrong cries are paid for first, and then the roll counts."""
    assert table.face is not None
    asked = meaning(table.face, table.roller, table.home)
    race = is_race(asked, table.hands)

    right = [shout for shout in table.shouts if cry_is_right(asked, table.hands, shout.seat)]
    winner = quickest(right, rng) if right else None
    slower = tuple(shout.seat for shout in right if shout.seat != winner)
    mistaken = {shout.seat for shout in table.shouts if shout not in right}
    wrong = tuple(seat for seat in table.others() if seat in mistaken)

    steps = [Step(seat, "take") for seat in wrong]
    if not race:
        steps.append(asked)
    elif winner is not None:
        steps.append(Step(winner, "send", asked.colour))
    return CriesJudged(race, winner, slower, wrong, tuple(steps))


def open_colours(table: Table, step: Step) -> list[Colour]:
    """A ghost is chosen from what is there by now."""
    source = table.hands[step.seat] if step.kind == "send" else table.home
    return source.colours(step.colour)


def result(table: Table) -> Result | None:
    if table.home == ALL_HOME:
        return "home"
    if table.rays >= RAYS_AT_SUNRISE:
        return "sunrise"
    return None
