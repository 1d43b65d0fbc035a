"""Judging a claim by what was so, and by what its speaker knew, at the moment that it was made."""

from hako_engine.hako_onna.events.remarks import Claimed
from hako_engine.hako_onna.names import Shadow, Tile
from hako_engine.hako_onna.state import State
from hako_engine.hako_onna.story.beats import Verdict


def lying_in(state: State, shadow: Shadow) -> Tile:
    """A bare shadow holds nothing, as one with a blank does."""
    return state.tiles.get(shadow, "blank")


def verdict(state: State, claim: Claimed) -> Verdict | None:
    """`None` for the plain truth."""
    if claim.shadow:
        tile = "safe" if claim.tile == "key" and not state.safe_open else claim.tile
        return _of_a_shadow(state, claim, tile, claim.shadow)
    if not claim.held:
        book = state.notebooks[claim.seat]
        known = claim.tile in ("blank", *book.trails) or state.is_found_diary(claim.tile)
        return None if known or book.spoiled else "never_seen"
    speaker = state.visitors[claim.seat]
    if claim.tile in speaker.tiles:
        return None
    return "no_longer_held" if claim.tile in speaker.ever_held else "never_held"


def _of_a_shadow(state: State, claim: Claimed, tile: Tile, shadow: Shadow) -> Verdict | None:
    book = state.notebooks[claim.seat]
    mark = book.marks.get(shadow)
    if tile == lying_in(state, shadow):
        return "lucky" if mark and mark.seen and mark.tile != tile else None
    if mark and mark.tile == tile:
        return "stale"
    if book.looked.get(shadow) == tile and tile not in book.carrying.get(claim.seat, ()):
        return "gone"
    return "lie" if book.rules_out(tile, shadow) or state.is_found_diary(tile) else "guess"
