"""What living visitors have claimed, as far as it is still believed."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from hako_engine.game import Seat
from hako_engine.hako_onna.events.remarks import Claimed
from hako_engine.hako_onna.names import NOT_HER_WEAKNESS, NOT_IN_THE_CODE, Code, Shadow, Tile, Weapon
from hako_engine.hako_onna.notebook.notes import Notebook


class Hearsay(Struct, frozen=True):
    claims: Mapping[Tile | Shadow, Claimed] = {}
    """The latest about each tile, and for blanks about each shadow."""
    liars: frozenset[Seat] = frozenset()

    def hearing(self, claim: Claimed) -> "Hearsay":
        if claim.seat in self.liars:
            return self
        about = claim.shadow if claim.tile == "blank" and claim.shadow else claim.tile
        standing = self.without_place(claim.shadow).claims if claim.shadow else self.claims
        return replace(self, claims={**standing, about: claim})

    def about(self, shadow: Shadow) -> Claimed | None:
        return next((claim for claim in self.claims.values() if claim.shadow == shadow), None)

    def without_place(self, shadow: Shadow) -> "Hearsay":
        """The tile is no longer there, but has still been seen."""
        if not self.about(shadow):
            return self
        claims = {k: replace(c, shadow=None) if c.shadow == shadow else c for k, c in self.claims.items()}
        return replace(self, claims=claims)

    def without_liar(self, seat: Seat) -> "Hearsay":
        return Hearsay({k: c for k, c in self.claims.items() if c.seat != seat}, self.liars | {seat})

    def codes(self, book: Notebook) -> tuple[Code, ...]:
        """If the claims leave no code at all, one of them is false, and only the notebook counts."""
        out = {number for tile, number in NOT_IN_THE_CODE.items() if tile in self.claims}
        return tuple(filter(out.isdisjoint, book.codes)) or book.codes

    def weaknesses(self, book: Notebook) -> tuple[Weapon, ...]:
        out = [weapon for tile, weapon in NOT_HER_WEAKNESS.items() if tile in self.claims]
        return tuple(weapon for weapon in book.weaknesses if weapon not in out) or book.weaknesses
