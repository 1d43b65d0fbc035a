"""The true state of a game, with the questions that several rules ask of it. It never leaves the server."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct, field

from hako_engine.game import Outcome, Seat, Viewer
from hako_engine.hako_onna.actions import LayTrap
from hako_engine.hako_onna.asks import OpenAsk
from hako_engine.hako_onna.house import House
from hako_engine.hako_onna.memo import Memo
from hako_engine.hako_onna.names import DIARIES, Code, Door, Item, Power, Room, Shadow, Tile, Weapon, room_of
from hako_engine.hako_onna.notebook.notes import Notebook
from hako_engine.hako_onna.options import GameOptions
from hako_engine.hako_onna.phases import Phase
from hako_engine.hako_onna.sound_cards import SoundCards
from hako_engine.hako_onna.story.beats import Story
from hako_engine.hako_onna.table import Look, Table
from hako_engine.hako_onna.traces import Traces
from hako_engine.hako_onna.values import Values

Fate = Literal["alive", "hakobito", "destroyed"]
SecretStep = Literal["code", "weakness", "power", "bones", "use", "rearrange", "move"]


class Visitor(Struct, frozen=True):
    room: Room
    fate: Fate = "alive"
    items: tuple[Item, ...] = ()
    tiles: tuple[Tile, ...] = ()
    """Sorted, so that the order tells nothing."""
    ever_held: tuple[Tile, ...] = ()
    """For the story's verdicts."""


class Turn(Struct, frozen=True):
    """The present visitor's turn, or during hers the last one. All public."""

    seat: Seat
    interrupted: bool = False
    must_peek: bool = False
    calling: tuple[Seat, ...] = ()
    """The holders of the walkie-talkies, while they talk."""
    haunted: bool = False
    again: bool = False
    """During her turn: a noise caused it, so the same visitor goes again."""
    stepped: bool = False


class Window(Struct, frozen=True):
    """All public."""

    asked: tuple[Seat, ...]
    holders: tuple[Seat, ...] = ()
    answered: tuple[Seat, ...] = ()
    """Those who have declined openly."""

    @property
    def held(self) -> bool:
        return any(seat not in self.answered for seat in self.holders)


class Mover(Struct, frozen=True):
    """A ghost who has yet to finish moving."""

    moves: int = 1
    far: bool = False
    entered: Room | None = None
    """The room whose tiles it is looking at. It then hides nowhere."""


class Her(Struct, frozen=True):
    """What only her side knows, but for the order of the deck, which nobody does."""

    code: Code = ()
    weakness: Weapon | None = None
    deck: tuple[Power, ...] = ()
    hand: tuple[Power, ...] = ()
    slots: tuple[Power | None, ...] = (None, None)
    gone: tuple[Power, ...] = ()
    faked: bool = False
    """The Fake Scream is spent."""
    loot_item: Item | None = None
    loot_tile: Tile | None = None
    step: SecretStep | None = None
    offered: tuple[Power, ...] = ()
    used: tuple[Power, ...] = ()
    """In the present turn."""
    movers: Mapping[Seat, Mover] = {}
    plans: Mapping[Seat, Shadow] = {}
    forecasts: Mapping[Seat, Shadow] = {}
    foretold: Mapping[Seat, int] = {}
    traps: tuple[LayTrap, ...] = ()
    asks: tuple[OpenAsk, ...] = ()


class PublicClaim(Struct, frozen=True):
    seat: Seat
    tile: Tile
    shadow: Shadow | None
    held: bool
    her_turns: int


class State(Struct, frozen=True):
    # Public.
    values: Values
    options: GameOptions
    ghost: Seat
    phase: Phase
    turn: Turn
    blanks: int
    prompts: int = 0
    timers: int = 0
    visitor_turns: int = 0
    her_turns: int = 0
    house: House = House()
    window: Window | None = None
    spare_items: tuple[Item, ...] = ()
    diaries: tuple[int, ...] = ()
    safe_open: bool = False
    sealed_turn: int = -1
    """The last turn of hers that the Sacred Drops sealed."""
    ringing: bool = False
    cursed: Seat | None = None
    """The visitor before whom My Mary lies."""
    sharing: tuple[Seat, ...] = ()
    """Those who used the Memory Ring, until her next turn. They are dead, and still side with the living."""
    conceding: tuple[Seat, ...] = ()
    claims: tuple[PublicClaim, ...] = ()
    outcome: Outcome | None = None

    # Public, but for changes made behind the curtain.
    curtain: Table | None = None
    """The table as visitors last saw it, while their eyes are closed."""
    face_up: frozenset[Shadow] = frozenset()
    barrier: Door | None = None
    barred_turn: int = -1

    # Wholly or partly secret.
    visitors: Mapping[Seat, Visitor] = {}
    her: Her = Her()
    hidden: Mapping[Seat, Shadow] = {}
    """Where each ghost hides."""
    tiles: Mapping[Shadow, Tile] = {}
    lost_tiles: tuple[Tile, ...] = ()
    """Those that have left the game."""
    sound: SoundCards = SoundCards()
    offered_tile: Tile | None = None
    """What a declared gift or drop would hand over."""
    declined: frozenset[Seat] = frozenset()
    hold_next: frozenset[Seat] = frozenset()
    notebooks: Mapping[Viewer, Notebook] = {}
    standing_order: Seat | None = None
    """The holder of the extinguisher, if they have left one."""
    story: Story = ()
    traces: Traces = Traces()
    memo: Memo = field(default_factory=Memo)
    asks: tuple[OpenAsk, ...] = ()
    """The visitors', which are public."""

    # The visitors.

    @property
    def active(self) -> Visitor:
        return self.visitors[self.turn.seat]

    @property
    def living(self) -> list[Seat]:
        return [seat for seat, visitor in self.visitors.items() if visitor.fate == "alive"]

    def is_alive(self, viewer: Viewer) -> bool:
        return viewer is not None and viewer in self.visitors and self.visitors[viewer].fate == "alive"

    def living_in(self, room: Room) -> list[Seat]:
        return [seat for seat, v in self.visitors.items() if v.fate == "alive" and v.room == room]

    def company(self, seat: Seat) -> list[Seat]:
        """The other living visitors in a visitor's room."""
        return [other for other in self.living_in(self.visitors[seat].room) if other != seat]

    def next_visitor(self, after: Seat) -> Seat:
        living = self.living
        return next((seat for seat in living if seat > after), living[0])

    def loose_tiles(self, seat: Seat) -> list[Tile]:
        """Those that a visitor may part with: under My Mary, not the doll."""
        return [tile for tile in self.visitors[seat].tiles if tile != "mary" or self.cursed != seat]

    @property
    def noise_at(self) -> int:
        return self.values.noise_at[self.options.difficulty]

    # Her side.

    def on_her_side(self, viewer: Viewer) -> bool:
        """Whether the viewer knows what she knows."""
        if viewer is None:
            return False
        return viewer == self.ghost or (self.visitors[viewer].fate != "alive" and viewer not in self.sharing)

    @property
    def her_room(self) -> Room:
        return room_of(self.hidden[self.ghost])

    def ghosts_in(self, shadow: Shadow) -> tuple[Seat, ...]:
        return tuple(sorted(seat for seat, place in self.hidden.items() if place == shadow))

    @property
    def any_power_set(self) -> bool:
        return any(power is not None for power in self.her.slots)

    def unlocked(self, power: Power) -> bool:
        return len(self.diaries) >= self.values.powers[power].lock

    def can_use(self, power: Power) -> bool:
        return power in self.her.slots and self.unlocked(power)

    # The shadows.

    def is_bare(self, shadow: Shadow) -> bool:
        return shadow not in self.tiles and shadow not in self.hidden.values()

    def is_found_diary(self, tile: Tile) -> bool:
        return DIARIES.get(tile) in self.diaries

    def table(self) -> Table:
        her = self.her
        lying = (self.house, self.tiles, self.face_up, self.hidden, self.barrier)
        return self.memo.call(None, _table, *lying, her.slots, len(her.hand), len(her.deck))


def _table(
    house: House,
    tiles: Mapping[Shadow, Tile],
    face_up: frozenset[Shadow],
    hidden: Mapping[Seat, Shadow],
    barrier: Door | None,
    slots: tuple[Power | None, ...],
    hand: int,
    deck: int,
) -> Table:
    """2.2: a ghost looks like a face-down tile, and the tile it covers adds nothing to the height."""
    looks: dict[Shadow, Look] = dict.fromkeys(house.all_shadows(), 0)
    looks.update(dict.fromkeys(tiles, 1))
    for shadow in face_up:
        looks[shadow] = tiles[shadow]
    places = list(hidden.values())
    for shadow in places:
        looks[shadow] = places.count(shadow)
    return Table(looks, barrier, tuple([power is not None for power in slots]), hand, deck)
