"""Taking turns at a table with more people than seats. Who sits out never depends on how a game went."""

from msgspec.structs import replace

from hako_server.room.events import Event, Notice, member
from hako_server.room.state import Member, Room


class RotationChanged(Notice, frozen=True):
    on: bool

    def apply(self, room: Room) -> Room:
        return replace(room, rotation=self.on)


class PlayerUnseated(Notice, frozen=True):
    player: str

    def apply(self, room: Room) -> Room:
        return replace(
            room,
            players=tuple(player for player in room.players if player.id != self.player),
            watchers=(*room.watchers, replace(member(room, self.player), volunteer=False, unseated=True)),
            suggested=None if room.suggested == self.player else room.suggested,
        )


class SittingOutChanged(Notice, frozen=True):
    player: str
    wanted: bool

    def apply(self, room: Room) -> Room:
        watchers = (replace(w, sits_out=self.wanted) if w.id == self.player else w for w in room.watchers)
        return replace(room, watchers=tuple(watchers))


class TurnsCounted(Event, frozen=True):
    """A game is left behind, finished or not."""

    def apply(self, room: Room) -> Room:
        return replace(
            room,
            players=tuple(replace(p, streak=max(p.streak, 0) + 1, games=p.games + 1) for p in room.players),
            watchers=tuple(replace(w, streak=min(w.streak, 0) - 1, sits_out=False) for w in room.watchers),
        )


def waiting(room: Room) -> list[Member]:
    """The watchers who want a seat, in the order in which they get one."""
    return sorted((w for w in room.watchers if w.attends and not w.sits_out), key=_turns_had)


def gives_way(room: Room, watcher: Member) -> Member | None:
    """Whose seat a watcher gets in a full lobby: one who played the last game, for one who sat it out."""
    if not room.rotation or watcher.streak >= 0:
        return None
    return next((player for player in _first_to_go(room) if player.streak > 0), None)


def next_out(room: Room) -> list[str]:
    """Who will give way after the game in hand, or the one that the lobby is for, if nobody comes or goes."""
    if not (room.rotation and room.watchers):
        return []
    later = TurnsCounted().apply(room)
    people = _first_to_go(later)
    too_many = len(people) + len(waiting(later)) - room.seats[-1]
    return [player.id for player in people[: max(too_many, 0)]]


def may_sit_out(room: Room) -> bool:
    """A seat that nobody waits for is open to newcomers, so without a bound a room could grow for ever."""
    return bool(waiting(room)) or len(room.watchers) < room.seats[-1]


def _first_to_go(room: Room) -> list[Member]:
    """Of equals, whoever sat down last, and the host last of all."""
    people = [player for player in reversed(room.players) if player.person and not player.left]
    return sorted(people, key=lambda p: (p.away, _turns_had(p), p.id != room.host), reverse=True)


def _turns_had(person: Member) -> tuple[int, int]:
    return person.streak, person.games
