"""What a visitor in a bot's seat knows and suspects: a notebook, hearsay and hunches.

Her side's secrets are kept out of it, and read from the view instead. So her bot's mind is her picture of
what the visitors think, and a visitor's mind stays useful when they turn Hakobito.
"""

from collections.abc import Mapping

from msgspec import Struct

from hako_engine.game import Seat
from hako_engine.hako_onna.bots.hearsay import Hearsay
from hako_engine.hako_onna.bots.hunch import Chances, Hunch
from hako_engine.hako_onna.bots.weights import Suspicion
from hako_engine.hako_onna.names import Code, Power, Room, Shadow, Tile, Weapon
from hako_engine.hako_onna.notebook.notes import Notebook


class Mind(Struct):
    """A field is replaced, never changed in place, so a copy without `mirror` is a mind of its own."""

    book: Notebook
    suspicion: Suspicion
    rooms: Mapping[Seat, Room]
    """Of the living."""
    mirror: "Mind | None" = None
    """What she takes the visitors to think: an ordinary mind, fed with public events only."""
    distances: Mapping[Room, Mapping[Room, int]] = {}
    hearsay: Hearsay = Hearsay()
    hunches: Mapping[Seat, Hunch] = {}
    searched: frozenset[Shadow] = frozenset()
    safe_open: bool = False
    last_find: int = 0
    """Her turn after which the visitors last got somewhere."""
    stirred: bool = False
    """Moving Things may have been used, so a claim that turns out wrong need not have been a lie."""
    unnamed: Mapping[Seat, int] = {}
    """How many tiles each visitor took without a word: those are the ones worth having."""
    has_spoken: bool = False
    """In the present peek."""
    shown: frozenset[Tile] = frozenset()
    """What this seat has shown to another visitor, or been shown."""
    asked: frozenset[Room] = frozenset()
    """The rooms that the doll has asked about."""
    played: frozenset[Power] = frozenset()
    """The powers that she has used openly, and so is known to have."""
    screams: int = 0
    """Since Time of Despair last went under the deck."""
    buried: tuple[Power, ...] = (Power.TIME_OF_DESPAIR,)
    """For her: the powers that went under the deck, in order."""
    untold: tuple[Power, ...] = ()
    """What the Smartphone showed, until somebody names it."""

    @property
    def as_she_sees_it(self) -> "Mind":
        return self.mirror or self

    @property
    def codes(self) -> tuple[Code, ...]:
        return self.hearsay.codes(self.book)

    @property
    def weaknesses(self) -> tuple[Weapon, ...]:
        return self.hearsay.weaknesses(self.book)

    def places(self) -> dict[Shadow, Tile]:
        """What each shadow is thought to hold."""
        places = {shadow: mark.tile for shadow, mark in self.book.marks.items()}
        places.update({c.shadow: c.tile for c in self.hearsay.claims.values() if c.shadow})
        return places

    def thought_to_hold(self, seat: Seat) -> set[Tile]:
        said = {claim.tile for claim in self.hearsay.claims.values() if claim.held and claim.seat == seat}
        return said.union(self.book.carrying.get(seat, ())).difference(self.book.lost)

    def chances(self, ghost: Seat) -> Chances:
        return self.hunches[ghost].chances(self.book.whereabouts[ghost])
