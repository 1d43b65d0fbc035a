"""The ways in which twins differ, and the seeded random openings that make them differ.

A pair opens either in the lobby, or in the thick of a game, where the late powers and the rare items are.
"""

from msgspec.structs import replace

from hako_engine.hako_onna import actions as a
from hako_engine.hako_onna.events.setup import DeckShuffled, TilesDealt
from hako_engine.hako_onna.events.tiles import LeftFaceUp
from hako_engine.hako_onna.events.turns import CardsShuffled
from hako_engine.hako_onna.names import (
    BASE_ITEMS,
    CODES,
    DIARIES,
    EXPANSION_ITEMS,
    INTERRUPTS,
    TAKEABLE,
    WEAPONS,
    Power,
    room_of,
)
from hako_engine.hako_onna.rules.setup import tiles_to_deal
from hako_engine.hako_onna.values import short_night
from hako_engine.hako_onna.values_file import HOUSE_VALUES
from tests.engine.hako_onna.scenes import scene

SECRETS = {
    "tiles": lambda state: state.tiles,
    "deck": lambda state: state.her.deck,
    "sound cards": lambda state: state.sound.values,
    "visitors' tiles": lambda state: [visitor.tiles for visitor in state.visitors.values()],
    "code": lambda state: state.her.code,
    "weakness": lambda state: state.her.weakness,
    "powers": lambda state: (state.her.hand, state.her.slots),
    "shadow": lambda state: state.hidden,
    "secret steps": lambda state: state.notebooks[state.ghost].marks,
    "traps": lambda state: state.her.traps,
    "standing order": lambda state: state.standing_order,
}
"""Where each difference shows in the true state. Other steps leave her with other sights."""

HIDDEN_FROM_HER = ("tiles", "deck", "sound cards", "visitors' tiles", "standing order")
SWIFT_ONLY = ("traps", "standing order")
ONLY_IN_MIDGAME = ("visitors' tiles", *SWIFT_ONLY)

CHOSEN_APART = {
    "code": a.ChooseCode,
    "weakness": a.ChooseWeakness,
    "powers": a.KeepPower | a.SetPower,
    "tiles": a.PlaceBones,
    "visitors' tiles": a.Show | a.Give | a.Drop | a.ClosePeek,
    "traps": a.LayTrap,
}
"""The secret choices in which the second twin goes its own way."""


def swapped(things, one, other):
    return [other if thing == one else one if thing == other else thing for thing in things]


def other_luck(event, difference, rng):
    """The second twin's shuffle."""
    match event, difference:
        case TilesDealt(tiles), "tiles":
            return TilesDealt(_other_tiles(tiles, rng))
        case DeckShuffled(deck), "deck":
            return DeckShuffled(tuple(swapped(deck, *rng.sample(deck[1:], 2))))
        case CardsShuffled(values), "sound cards":
            places = range(len(values))  # Two cards may be alike.
            return CardsShuffled(tuple(values[n] for n in swapped(places, *rng.sample(places, 2))))
    return event


def _other_tiles(tiles, rng):
    dealt = list(tiles.values())
    for _ in range(3):
        dealt = swapped(dealt, *rng.sample(sorted(set(dealt) - {"safe"}), 2))
    return dict(zip(tiles, dealt, strict=True))


def midgames(difference, rng, dead, options, values=HOUSE_VALUES):
    """Each twin's first events: a full table, well equipped, and most of them close to her."""
    living = [who for who in ("abcde" if options["table"] == "big" else "abcd") if who not in dead]
    values = short_night(values) if options["night"] == "short" else values
    shadows = scene(values=values).state.house.all_shadows()
    rooms = tuple(dict.fromkeys(map(room_of, shadows)))
    code, weakness = rng.choice(CODES), rng.choice(WEAPONS)
    diaries = max(values.found_diaries, rng.choice((3, 6, 8)))
    pool = [tile for tile in tiles_to_deal(code, weakness) if DIARIES.get(tile, 99) > diaries]
    rng.shuffle(pool)
    portable = [tile for tile in pool if tile in TAKEABLE]
    if difference == "standing order":
        portable = swapped(portable, portable[1], "extinguisher")
    held = {who: portable[n : 2 * len(living) : len(living)] for n, who in enumerate(living)}
    lying = [tile for tile in (*pool, "bones") if tile not in portable[: 2 * len(living)]]
    cards = rng.sample((*BASE_ITEMS, *EXPANSION_ITEMS), 13)
    powers = rng.sample([power for power in Power if power], 11)
    if difference == "traps":
        powers.sort(key=lambda power: power not in INTERRUPTS)
    elif diaries == 8:  # Left to chance, the events of these two take up to a hundred games to occur.
        powers.sort(key=lambda power: power not in (Power.BEHIND_YOU, Power.MOVING_THINGS))
    near = ("study", "study", "entrance_hall")
    setting = {
        "ghost": rng.choice(("study/2", "entrance_hall/1", "kitchen/1", "living_room/1")),
        "visitors": {who: rng.choice(near) for who in living},
        "hakobito": {who: rng.choice(shadows) for who in dead},
        "items": {who: cards[n :: len(living)] for n, who in enumerate(living)},
        "held": held,
        "tiles": dict(
            zip(rng.sample([s for s in shadows if s != values.safe], len(lying)), lying, strict=True)
        ),
        "slots": powers[:2],
        "hand": powers[2:6],
        "deck": powers[6:],
        "diaries": diaries,
        "code": code,
        "weakness": weakness,
        "values": replace(values, last_turn=1000, her_rooms=rooms, blanks=rng.choice((0, values.blanks))),
        **{name: options[name] for name in ("difficulty", "pace", "whereabouts", "night", "table", "clock")},
        "expansion": True,
    }
    games = [scene(**setting), scene(**{**setting, **_changes(setting, difference, shadows, rng)})]
    for shadow in shadows:
        if all(game.state.tiles[shadow] == "blank" and not game.state.ghosts_in(shadow) for game in games):
            for game in games:
                game.emit(LeftFaceUp(shadow, "blank"))
    if difference == "traps":
        games[1].play("ghost", a.LayTrap(powers[0], "peek", shadow=rng.choice(shadows)))
    if difference == "standing order":
        games[1].play(living[1], a.StandingOrder(True))
    return [game.events for game in games]


def _changes(setting, difference, shadows, rng):
    match difference:
        case "tiles":
            return {"tiles": _other_tiles(setting["tiles"], rng)}
        case "deck":
            return {"deck": setting["deck"][::-1]}
        case "visitors' tiles" if "extinguisher" in setting["tiles"].values():
            *_, last = setting["held"]
            tile, *others = setting["held"][last]
            lying = swapped(setting["tiles"].values(), tile, "extinguisher")
            return {
                "held": {**setting["held"], last: ["extinguisher", *others]},
                "tiles": dict(zip(setting["tiles"], lying, strict=True)),
            }
        case "visitors' tiles":
            *_, one, other = setting["held"]
            return {"held": {**setting["held"], one: setting["held"][other], other: setting["held"][one]}}
        case "code":
            return {"code": rng.choice([code for code in CODES if code != setting["code"]])}
        case "weakness":
            return {"weakness": rng.choice([weapon for weapon in WEAPONS if weapon != setting["weakness"]])}
        case "powers":
            hand, deck = setting["hand"], setting["deck"]
            return {"slots": hand[:2], "hand": [*setting["slots"], *deck[:2]], "deck": [*hand[2:], *deck[2:]]}
        case "shadow":
            # A stack's height is public, so she is in one in both twins or in neither.
            hers, theirs = setting["ghost"], setting["hakobito"].values()
            free = [shadow for shadow in shadows if shadow != hers and shadow not in theirs]
            return {} if hers in theirs else {"ghost": rng.choice(free)}
    return {}
