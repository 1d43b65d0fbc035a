"""A moment at the table, drawn in a line or two and played on the real engine.

Scenes use the classic house. Her seat is "ghost", and visitors are "a", "b", "c" and "d" in turn order.

    red_bedroom - upstairs_hall - child_bedroom
                       | (stairs to entrance_hall)
    basement - storeroom - kitchen ----- dining_room - bathroom
                              |              |
                 study - entrance_hall - living_room
"""

from random import Random

from hako_engine.hako_onna.actions import Flip
from hako_engine.hako_onna.events.ending import Died
from hako_engine.hako_onna.events.her_turn import EyesClosed, EyesOpened, Hid
from hako_engine.hako_onna.events.powers import PowerDrawn, PowerSet, PowerSetWas
from hako_engine.hako_onna.events.setup import (
    Began,
    BoardLaid,
    CodeChosen,
    DeckShuffled,
    ItemTaken,
    TilesDealt,
    WeaknessChosen,
)
from hako_engine.hako_onna.events.tiles import DiaryFound, Saw, TileTaken
from hako_engine.hako_onna.events.turns import CardFlipped, CardsShuffled, Moved, Prompted, TurnBegan
from hako_engine.hako_onna.game import HakoOnna
from hako_engine.hako_onna.names import BASE_ITEMS, EXPANSION_ITEMS, Power
from hako_engine.hako_onna.options import GameOptions
from hako_engine.hako_onna.phases import HER_TURN, Flipping
from hako_engine.hako_onna.values_file import HOUSE_VALUES

GAME = HakoOnna()
SEATS = {"ghost": 0, "a": 1, "b": 2, "c": 3, "d": 4, "e": 5, "public": None}
GHOST, A, B, C, D = range(5)
CODE = (1, 2, 3)
WEAKNESS = "stake"
OFFSTAGE = "offstage/1"


class Scene:
    def __init__(self, began):
        self.state = GAME.begin(began)
        self.rng = Random(0)
        self.events = [began]
        self.seen = {who: [began] for who, seat in SEATS.items() if seat is None or seat < began.players}

    def emit(self, *events):
        for event in events:
            self.state = GAME.evolve(self.state, event)
            self.events.append(event)
            for who, seen in self.seen.items():
                if GAME.observe(self.state, event, SEATS[who]) is not None:
                    seen.append(event)

    def forget(self):
        """From here on, `seen` holds only what happens next."""
        self.seen = {who: [] for who in self.seen}

    # Playing.

    def play(self, who, *actions):
        for action in actions:
            self.emit(*GAME.decide(self.state, SEATS[who], action, self.rng))

    def say(self, who, remark):
        self.emit(*GAME.remark(self.state, SEATS[who], remark))

    def expire(self):
        self.emit(*GAME.expire(self.state, self.timer.number, self.rng))

    def deal(self, *values, flipped=0):
        """Lays the sound cards in this order, with the first few already face up."""
        self.emit(CardsShuffled(values))
        self.emit(*(CardFlipped(A, n, values[n], sum(values[: n + 1])) for n in range(flipped)))

    def flip(self, who):
        self.play(who, Flip(self.state.sound.face_down[0]))

    def act(self, who, *actions):
        """A quiet flip of fresh cards, then these actions."""
        self.deal(1, 2, 0, 3, 4, 5)
        self.flip(who)
        self.play(who, *actions)

    def make_noise(self, who):
        self.deal(5, 4, 3, 2, 1, 0, flipped=2)
        self.flip(who)

    def her_side_does_nothing(self):
        assert isinstance(self.state.phase, HER_TURN)
        while isinstance(self.state.phase, HER_TURN):
            who = next(who for who in self.seen if who != "public" and self.legal(who))
            self.play(who, GAME.safe_default(self.state, SEATS[who], self.rng))

    # Looking.

    def legal(self, who, kind=object):
        return [action for action in GAME.legal(self.state, SEATS[who]) if isinstance(action, kind)]

    def controls(self, who, kind=object):
        return [action for action in GAME.controls(self.state, SEATS[who]) if isinstance(action, kind)]

    def view(self, who="public"):
        return GAME.view(self.state, SEATS[who])

    def saw(self, who, kind):
        return [event for event in self.seen[who] if isinstance(event, kind)]

    def role(self, who):
        return GAME.role(self.state, SEATS[who])

    def held(self, who):
        return self.state.visitors[SEATS[who]].tiles

    def items(self, who):
        return self.state.visitors[SEATS[who]].items

    def look(self, shadow, who="public"):
        return self.view(who).table.shadows[shadow]

    @property
    def phase(self):
        return self.state.phase

    @property
    def waiting_for(self):
        return [who for who, seat in SEATS.items() if seat in GAME.wait(self.state).seats]

    @property
    def timer(self):
        return GAME.timer(self.state)

    @property
    def result(self):
        return self.state.outcome and self.state.outcome.result


def scene(
    ghost="red_bedroom/1",
    visitors=None,
    hakobito=None,
    items=None,
    held=None,
    tiles=None,
    hand=(),
    slots=(),
    deck=(),
    diaries=0,
    code=CODE,
    weakness=WEAKNESS,
    values=HOUSE_VALUES,
    **options,
):
    """Visitor "a" is about to flip. Every shadow holds a blank but the safe's and those in `tiles`.

    `visitors` gives rooms, `hakobito` shadows, `items` and `held` lists; a tile of `None` is a bare shadow.
    """
    hakobito = hakobito or {}
    rooms = {"a": "entrance_hall", "b": "bathroom", **(visitors or {})}
    options = GameOptions(**{"house": "classic", "pace": "untimed", **options})
    cards = (*BASE_ITEMS, *EXPANSION_ITEMS) if options.expansion else BASE_ITEMS
    game = Scene(Began(values, options, 1 + len({*rooms, *hakobito}), GHOST, A, cards))
    game.emit(*map(BoardLaid, values.classic), CodeChosen(code), WeaknessChosen(weakness))
    game.emit(*(Moved(SEATS[who], room) for who, room in rooms.items()))
    game.emit(*(ItemTaken(SEATS[who], item) for who, taken in (items or {}).items() for item in taken))

    for who, tile in ((who, tile) for who, taken in (held or {}).items() for tile in taken):
        game.emit(TilesDealt({OFFSTAGE: tile}), Saw((SEATS[who],), OFFSTAGE, tile))
        game.emit(TileTaken(SEATS[who], OFFSTAGE))
    for number in range(1, diaries + 1):
        game.emit(TilesDealt({OFFSTAGE: f"diary_{number}"}), DiaryFound(OFFSTAGE, number))
    dealt = {**dict.fromkeys(game.state.house.all_shadows(), "blank"), values.safe: "safe", **(tiles or {})}
    game.emit(TilesDealt({shadow: tile for shadow, tile in dealt.items() if tile}))

    owned = [Power(power) for power in (*slots, *hand)]
    game.emit(DeckShuffled(tuple(dict.fromkeys((*owned, *map(Power, deck), Power.TIME_OF_DESPAIR)))))
    game.emit(*(PowerDrawn(power, kept=True) for power in owned))
    for slot, power in enumerate(slots):
        game.emit(PowerSet(slot), PowerSetWas(slot, Power(power)))

    game.emit(EyesClosed(), Hid(GHOST, ghost))
    game.emit(EyesOpened(game.state.table()))
    game.emit(*(Died(SEATS[who], "peek", shadow, (), ()) for who, shadow in hakobito.items()))
    game.deal(*(values.sound_cards[n] for n in (1, 2, 0, 3, 4, 5)))
    game.emit(TurnBegan(A), Prompted(Flipping()))
    game.forget()
    return game


def new_game(players=3, seed=0, volunteers=(GHOST,), **options):
    """A real set-up, from its first prompt."""
    first, *rest = GAME.start(players, {**GAME.default_options(), **options}, volunteers, Random(seed))
    game = Scene(first)
    game.emit(*rest)
    return game


def her_turn(**setting):
    """A scene in which "a" has just made a noise, and she is about to scream."""
    game = scene(**setting)
    game.make_noise("a")
    while game.state.window:
        who = game.waiting_for[0]
        game.play(who, GAME.safe_default(game.state, SEATS[who], game.rng))
    return game
