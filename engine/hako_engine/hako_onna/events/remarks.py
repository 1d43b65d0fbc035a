"""What is said rather than done."""

from collections.abc import Callable

from msgspec.structs import replace

from hako_engine.game import Seat
from hako_engine.hako_onna.actions import Haunting
from hako_engine.hako_onna.events.base import HerSide, Private, Public, with_her, with_turn
from hako_engine.hako_onna.names import NOT_HER_WEAKNESS, NOT_IN_THE_CODE, Power, Room, Shadow, Tile
from hako_engine.hako_onna.state import PublicClaim, State

CLAIMS_PER_SEAT = 12
CLUES: frozenset[Tile] = frozenset((*NOT_IN_THE_CODE, *NOT_HER_WEAKNESS))


def end_claims(state: State, outdated: Callable[[PublicClaim], bool]) -> State:
    """A clue is worth knowing wherever it has gone, so it loses only its place."""
    claims = (
        replace(claim, shadow=None, held=False) if outdated(claim) else claim
        for claim in state.claims
        if claim.tile in CLUES or not outdated(claim)
    )
    return replace(state, claims=tuple(claims))


class Pointed(Public, frozen=True):
    seat: Seat
    place: Room | Shadow


class PointedAside(HerSide, frozen=True):
    seat: Seat
    place: Room | Shadow


class Claimed(Public, frozen=True):
    seat: Seat
    tile: Tile
    shadow: Shadow | None
    held: bool

    def apply(self, state: State) -> State:
        """A seat's latest claims stand, so that nobody can crowd out another's. Its clues go last."""
        standing = [claim for claim in state.claims if not self._replaces(claim)]
        own = [claim for claim in standing if claim.seat == self.seat]
        if len(own) >= CLAIMS_PER_SEAT:
            standing.remove(min(own, key=lambda claim: claim.tile in CLUES))
        new = PublicClaim(self.seat, self.tile, self.shadow, self.held, state.her_turns)
        return replace(state, claims=(*standing, new))

    def _replaces(self, claim: PublicClaim) -> bool:
        same_shadow = self.shadow is not None and claim.shadow == self.shadow
        return claim.seat == self.seat and (same_shadow or claim.tile == self.tile != "blank")


class PowerClaimed(Public, frozen=True):
    seat: Seat
    power: Power
    slot: int | None


class Guided(Private, frozen=True):
    """The guide tells a newcomer where Mary and the bones lie."""

    mary: Shadow
    bones: Shadow


class Haunted(Public, frozen=True):
    """It names neither a place nor a seat."""

    sound: Haunting

    def apply(self, state: State) -> State:
        return with_turn(state, haunted=True)


class Planned(HerSide, frozen=True):
    seat: Seat
    shadow: Shadow | None

    def apply(self, state: State) -> State:
        plans = {seat: shadow for seat, shadow in state.her.plans.items() if seat != self.seat}
        return with_her(state, plans={**plans, self.seat: self.shadow} if self.shadow else plans)


class Foretold(HerSide, frozen=True):
    seat: Seat
    shadow: Shadow

    def apply(self, state: State) -> State:
        return with_her(state, forecasts={**state.her.forecasts, self.seat: self.shadow})


class ForecastsSettled(HerSide, frozen=True):
    shadow: Shadow
    right: tuple[Seat, ...]

    def apply(self, state: State) -> State:
        scores = {seat: state.her.foretold.get(seat, 0) + 1 for seat in self.right}
        return with_her(state, forecasts={}, foretold={**state.her.foretold, **scores})
