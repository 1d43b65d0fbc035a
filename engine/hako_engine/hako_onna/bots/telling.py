"""What a visitor says when asked, and unasked to people. It is all from its own notebook, and all true."""

from collections.abc import Iterable, Iterator

from hako_engine.hako_onna.actions import Claim, ClaimPower
from hako_engine.hako_onna.asks import OpenAsk, Response
from hako_engine.hako_onna.bots.mind import Mind
from hako_engine.hako_onna.events.remarks import CLUES
from hako_engine.hako_onna.names import Shadow, room_of
from hako_engine.hako_onna.view import View

Told = list[Claim | ClaimPower]


def answer(mind: Mind, view: View, ask: OpenAsk) -> tuple[Response, Told]:
    if ask.want == "know":
        told = [claim for claim in _all_it_knows(mind, view) if is_news(view, claim)]
    else:
        told = what_lies_in(mind, view, shadows_at(mind, ask))
    if not told:
        return "nothing_new" if ask.want == "know" else "not_seen", []
    marks = (mind.book.marks.get(claim.shadow) for claim in told if isinstance(claim, Claim) and claim.shadow)
    return "unsure" if any(mark and mark.doubtful for mark in marks) else "told", told


def for_people(mind: Mind, view: View) -> Told:
    """Bots wait to name the exit, and keep a glimpse to themselves. A person cannot plan round that."""
    exits = [shadow for shadow, mark in mind.book.marks.items() if mark.tile == "exit" and not mark.doubtful]
    return [*_glimpses(mind), *(claim for claim in what_lies_in(mind, view, exits) if is_news(view, claim))]


def shadows_at(mind: Mind, ask: OpenAsk) -> list[Shadow]:
    return [shadow for shadow in mind.book.house.all_shadows() if ask.place in (shadow, room_of(shadow))]


def what_lies_in(mind: Mind, view: View, shadows: Iterable[Shadow]) -> Told:
    book = mind.book
    return [
        Claim("blank" if shadow in book.bare else book.marks[shadow].tile, shadow)
        for shadow in shadows
        if shadow in book.bare or shadow in book.marks
    ]


def _all_it_knows(mind: Mind, view: View) -> Iterator[Claim | ClaimPower]:
    """But for the blanks, which would crowd out its other claims, and what all can see."""
    assert view.own
    book = mind.book
    yield from (Claim(tile) for tile in book.trails if tile in CLUES and tile not in book.lost)
    yield from (Claim(tile, held=True) for tile in view.own.tiles if tile not in CLUES)
    for shadow, mark in book.marks.items():
        is_unmoved = (mark.tile, shadow) == ("safe", view.rules.safe) and not mind.stirred
        is_plain = is_unmoved or view.table.shadows[shadow] == mark.tile
        if mark.tile != "blank" and mark.tile not in CLUES and not is_plain:
            yield Claim(mark.tile, shadow)
    yield from dict.fromkeys((*_glimpses(mind), *(ClaimPower(p, s) for s, p in book.known_slots.items())))


def _glimpses(mind: Mind) -> Iterator[ClaimPower]:
    """A power may have left its slot since."""
    slots = {power: slot for slot, power in mind.book.known_slots.items()}
    return (ClaimPower(power, slots.get(power)) for power in mind.untold)


def is_news(view: View, claim: Claim | ClaimPower) -> bool:
    return isinstance(claim, ClaimPower) or not any(
        said.seat == view.seat and Claim(said.tile, said.shadow, said.held) == claim for said in view.claims
    )
