"""What the table may agree on, and who has a say. Only public facts count here."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from hako_server.room.commands import TimeUp
from hako_server.room.state import ROOMS_CACHED, Match, Member, Motion, Room


class Ballot(Struct, frozen=True):
    motion: Motion
    player: str | None
    voters: tuple[str, ...]
    needed: int
    prompt: int | None = None
    """The wait that a vote cast now lapses with."""
    owner: str | None = None
    """A voter who carries the motion alone."""
    held: bool = False
    """Whether whoever would lose by it still has time to refuse."""

    def agreed(self, room: Room) -> tuple[str, ...]:
        if not room.votes:
            return ()
        valid = (None, room.match.wait.number) if room.match else (None,)
        return tuple(
            vote.by
            for vote in room.votes
            if (vote.motion, vote.player) == (self.motion, self.player)
            and vote.by in self.voters
            and vote.prompt in valid
        )

    def carried(self, room: Room) -> bool:
        agreed = self.agreed(room)
        return (len(agreed) >= self.needed and not self.held) or self.owner in agreed


def ballots(room: Room) -> list[Ballot]:
    """Watchers vote where no player can. Of two claims that could both be granted, the newer comes first."""
    present = attending(room.players)
    found = [_claim(room, claimant, present) for claimant in reversed(room.claimants)]
    voters = present or attending(room.watchers)
    if match := room.playing:
        return [
            *found,
            Ballot("end_game", None, voters, _most(voters)),
            *_against_absence(room, match, present),
        ]
    if room.match:
        found.append(Ballot("rematch", None, voters, _most(voters)))
    if room.host in present or room.host in attending(room.watchers):
        askers = present + attending(room.watchers) if room.match else present
        found.append(Ballot("take_over", None, tuple(id for id in askers if id != room.host), 1, held=True))
    return found


def countdowns(room: Room) -> Iterator[TimeUp]:
    """What a clock must run for: a vote to stop lapses, and a claim or take-over goes unrefused."""
    if to_stop := [vote for vote in room.votes if vote.motion == "end_game" and vote.prompt is None]:
        yield TimeUp("end_game", to_stop[-1].by)
    for ballot in ballots(room) if room.votes or room.claimants else ():
        if ballot.held and (asker := ballot.player or next(iter(ballot.agreed(room)), None)):
            yield TimeUp(ballot.motion, asker)


@lru_cache(ROOMS_CACHED)
def attending(members: tuple[Member, ...]) -> tuple[str, ...]:
    return tuple([member.id for member in members if member.attends])


def claim_needs(players: tuple[Member, ...]) -> dict[str, int]:
    """How many others must agree to a claim on each seat: most of those here, or else half of those away."""
    people = {player.id for player in players if player.person and not player.left}
    present = attending(players)
    needs = {}
    for player in players:
        here, others = len(present) - (player.id in present), len(people) - (player.id in people)
        needs[player.id] = here // 2 + 1 if here else (others + 1) // 2
    return needs


def _against_absence(room: Room, match: Match, present: tuple[str, ...]) -> Iterator[Ballot]:
    """Half is enough, so that a second absent player blocks nothing either."""
    prompt = match.wait.number
    overdue = room.overdue == prompt
    if not overdue and not any(player.away for player in room.players):
        return
    watchers = attending(room.watchers)
    waited, people = [room.players[seat] for seat in match.wait.seats], room.awaited
    if not room.paused_by and (overdue or (people and all(player.away for player in people))):
        voters = tuple(id for id in present if all(player.id != id for player in waited))
        voters = voters or (present if len(people) > 1 else ()) or watchers
        yield Ballot("default", None, voters, _half(voters), prompt)
    for player in room.players:
        if player.bot is None and (player.away or (overdue and player in waited)):
            voters = tuple(id for id in present if id != player.id) or watchers
            yield Ballot("stand_in", player.id, voters, _half(voters), None if player.away else prompt)


def _claim(room: Room, claimant: Member, present: tuple[str, ...]) -> Ballot:
    seat = claimant.claims
    needed = claim_needs(room.players).get(str(seat), 0)
    if present:
        held = seat in present and not claimant.unopposed
        return Ballot("claim", claimant.id, present, max(1, needed), owner=seat, held=held)
    # With everybody away, those who are locked out vouch for each other: one browser for each other seat.
    vouchers = {other.claims: other.id for other in room.claimants if other.claims != seat and other.devices}
    return Ballot("claim", claimant.id, tuple(vouchers.values()), needed, owner=seat)


def _most(voters: tuple[str, ...]) -> int:
    return len(voters) // 2 + 1


def _half(voters: tuple[str, ...]) -> int:
    return max(1, (len(voters) + 1) // 2)
