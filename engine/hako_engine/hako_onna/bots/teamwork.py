"""What a visitor tells the others, and hands to them. She hears every claim."""

from collections.abc import Iterator, Sequence

from hako_engine.hako_onna.actions import Action, Call, Claim, Give, Peek, Show
from hako_engine.hako_onna.bots.goals import OPENS
from hako_engine.hako_onna.bots.outlook import Outlook
from hako_engine.hako_onna.bots.picking import only
from hako_engine.hako_onna.bots.telling import is_news
from hako_engine.hako_onna.names import NOT_HER_WEAKNESS, NOT_IN_THE_CODE, WEAPONS, Power, Tile

FEW_CODES = 4
"""The safe is about to open, so the others need to know the way out."""
WORTH_A_RUSH = 0.5
"""The chance that a strike hits her."""
HARMLESS = 0.01
"""The chance of dying that a bot accepts for the sake of a private word."""


def claims(outlook: Outlook) -> tuple[Claim, ...]:
    """Each thing is said once, and only while somebody else lives to hear it."""
    told = outlook.mind.hearsay.claims
    if len(outlook.mind.rooms) == 1:
        return ()
    return tuple(
        claim
        for claim in _worth_saying(outlook)
        if not (said := told.get(claim.tile)) or (claim.shadow and claim.shadow != said.shadow)
        # Standing in for a liar, it does not believe its own seat, so hearsay lacks what it has said.
        if is_news(outlook.view, claim)
    )


def _worth_saying(outlook: Outlook) -> Iterator[Claim]:
    """Clues and the bones tell her nothing new. The exit and Mary do, and are kept quiet for longer."""
    view, goals, book = outlook.view, outlook.goals, outlook.mind.book
    assert view.own
    for tile in (*outlook.held, view.own.found):
        if tile in NOT_HER_WEAKNESS or (tile in NOT_IN_THE_CODE and "safe" in goals.needed):
            yield Claim(tile)
    for shadow, mark in book.marks.items():
        if mark.tile in goals.needed and goals.places[shadow] == mark.tile and not mark.doubtful:
            is_time = mark.tile == "bones" or (mark.tile == "exit" and goals.codes <= FEW_CODES)
            if is_time or (mark.tile == "safe" and shadow != view.rules.safe):
                yield Claim(mark.tile, shadow)
    if "mary" in outlook.precious and not (view.table.hand or book.may_be_set(Power.I_WANT_THAT)):
        yield Claim("mary", held=True)


def before_a_peek(outlook: Outlook, peek: Peek, legal: Sequence[Action]) -> Give | None:
    """A visitor about to risk their life first gives away what should not die with them."""
    if outlook.risk(peek.shadow) < outlook.weights.hand_over_at:
        return None
    spare = [tile for tile in outlook.precious if peek.shadow not in outlook.goals.winning([tile])]
    return next((give for give in only(Give, legal) if give.tile in spare), None)


def after_acting(outlook: Outlook, legal: Sequence[Action]) -> Action | None:
    """A tile that can win goes to the companion whose turn comes first, and who may beat her to it.

    Otherwise tiles are spread, so that one death does not close two routes.
    """
    players = len(outlook.view.visitors) + 1
    gifts = [give for give in only(Give, legal) if give.tile in outlook.precious]
    if urgent := [give for give in gifts if _can_win(outlook, give.tile)]:
        return min(urgent, key=lambda give: (give.to - outlook.seat) % players)
    empty_handed = [give for give in gifts if not outlook.mind.unnamed.get(give.to)]
    if empty_handed and len(outlook.precious) > 1:
        return empty_handed[0]
    return _confide(outlook, legal)


def _can_win(outlook: Outlook, tile: Tile) -> bool:
    if tile in WEAPONS:
        return outlook.is_weakness(tile) * max(outlook.her.values(), default=0) >= WORTH_A_RUSH
    told = outlook.mind.hearsay.claims.get(OPENS[tile])
    return bool(told and told.shadow)


def _confide(outlook: Outlook, legal: Sequence[Action]) -> Show | Call | None:
    """What is not safe to say aloud can be shown, across the house by walkie-talkie."""
    mind = outlook.mind
    secrets = [
        tile for tile in outlook.precious if tile not in mind.shown and tile not in mind.hearsay.claims
    ]
    if shows := [show for show in only(Show, legal) if show.tile in secrets]:
        return shows[0]
    if secrets and Call() in legal and outlook.she_is_in(outlook.room) < HARMLESS:
        return Call()
    return None
