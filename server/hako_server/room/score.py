"""The score over a room's games.

Reopening a room replays only its last game, so what an ending adds to the score is an event of its own.
"""

from msgspec.structs import replace

from hako_server.room.events import Event
from hako_server.room.night import Ending, Night, Part, Tally
from hako_server.room.state import Room
from hako_server.text import look_alike

GAMES_LISTED = 20
"""Every game counts, but only the latest are listed, since the list is part of a view."""


class GameScored(Event, frozen=True):
    ending: Ending

    def apply(self, room: Room) -> Room:
        night, parts = room.night, self.ending.players
        tallies = night.tallies
        for part in () if room.game.cooperative else parts:
            tallies = _credited(tallies, part, room)
        won = night.won + any(part.won for part in parts)
        endings = (*night.endings, self.ending)[-GAMES_LISTED:]
        return replace(room, night=Night(night.played + 1, won, tallies, endings))


def score_of(before: Room, after: Room) -> GameScored | None:
    """For the move that ends a game."""
    game, match = after.game, after.match
    if not (match and match.outcome) or (before.match and before.match.outcome):
        return None
    points, winners = game.points(match.state), match.outcome.winners
    parts = tuple(
        Part(p.id, p.name, not p.person, game.role(match.state, seat), seat in winners, points.get(seat, 0))
        for seat, p in enumerate(after.players)
    )
    awards = game.awards(match.state, match.chronicle.events(None, game.event_type))
    return GameScored(Ending(after.game_number, match.outcome.result, parts, tuple(awards)))


def scores(room: Room) -> dict[str, int]:
    """In a cooperative game the table's wins are everybody's, whoever sat out."""
    night = room.night
    if night.played and room.game.cooperative:
        return {member.id: night.won for member in room.players + room.watchers}
    return {tally.id: tally.points for tally in night.tallies}


def _credited(tallies: tuple[Tally, ...], part: Part, room: Room) -> tuple[Tally, ...]:
    """Somebody who left and came back has a new id, and is known by their name."""
    own = [tally for tally in tallies if tally.id == part.id] or [
        tally
        for tally in tallies
        if tally.bot == part.bot and not room.member(tally.id) and look_alike(tally.name, part.name)
    ]
    points, games = (own[0].points, own[0].games) if own else (0, 0)
    new = Tally(part.id, part.name, part.bot, points + part.points, games + 1)
    return tuple(new if tally is own[0] else tally for tally in tallies) if own else (*tallies, new)
