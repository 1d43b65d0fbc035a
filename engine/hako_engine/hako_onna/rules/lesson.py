"""The guided first game: the ordinary rules with an early dawn, with a kind opening for a visitor."""

from random import Random

from msgspec.structs import replace

from hako_engine.game import Options, Seat
from hako_engine.hako_onna.events.base import Event
from hako_engine.hako_onna.events.her_turn import StepBegan
from hako_engine.hako_onna.events.remarks import Guided
from hako_engine.hako_onna.events.setup import DeckShuffled, PowerKept, PowersOffered, WeaknessChosen
from hako_engine.hako_onna.move import Move
from hako_engine.hako_onna.names import CODES, WEAPONS, Power
from hako_engine.hako_onna.options import GameOptions
from hako_engine.hako_onna.rules import setup
from hako_engine.hako_onna.values import Values

OPTIONS: Options = {
    "house": "classic",
    "items": "dealt",
    "difficulty": "regular",
    "expansion": False,
    "night": "full",
}
GHOSTS_NIGHT = 4
VISITORS_NIGHT = 6
"""In turns of hers."""

MARY = "entrance_hall/1"
"""The newcomer goes first, so nobody else can take her."""
BONES = "bathroom/1"
"""Three moves from the entrance and five from her bedrooms: whoever walks straight there is first."""
FIRST_POWER = Power.FALSE_ANSWER
"""It can neither stop nor rob a visitor."""


def as_the_ghost(values: Values, options: GameOptions, players: int, seat: Seat, rng: Random) -> list[Event]:
    return setup.start(replace(values, last_turn=GHOSTS_NIGHT), options, players, (seat,), rng)


def as_a_visitor(values: Values, options: GameOptions, players: int, seat: Seat, rng: Random) -> list[Event]:
    """Her set-up is made for her, all but where she hides."""
    short = replace(values, last_turn=VISITORS_NIGHT)
    move = setup.open_game(short, options, players, ghost=(seat - 1) % players, first=seat, rng=rng)
    setup.choose_code(move, rng.choice(CODES))
    move.emit(WeaknessChosen(rng.choice(WEAPONS)))
    setup.deal_tiles(move, {MARY: "mary"})
    _stack_her_deck(move)
    setup.place_bones(move, BONES)
    move.emit(Guided((seat,), MARY, BONES))
    return move.events


def _stack_her_deck(move: Move) -> None:
    """The powers that need the most diaries lie on top."""
    powers = move.state.values.powers
    deck = sorted((power for power in powers if power != FIRST_POWER), key=lambda power: -powers[power].lock)
    move.emit(
        PowersOffered(tuple(sorted((FIRST_POWER, *deck[:2])))),
        StepBegan("power"),
        PowerKept(FIRST_POWER),
        DeckShuffled((*deck, Power.TIME_OF_DESPAIR)),
        StepBegan("bones"),
    )
