"""What the table may agree on, and who has a say. Only public facts count here."""

from collections.abc import Iterator

from msgspec import Struct

from hako_server.room.state import Match, Member, Motion, Room


class Ballot(Struct, frozen=True):
    motion: Motion
    player: str | None
    voters: tuple[str, ...]
    needed: int
    prompt: int | None = None
    """The wait that a vote cast now lapses with."""
    owner: str | None = None
    """A voter who carries the motion alone."""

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
        return len(agreed) >= self.needed or self.owner in agreed


def ballots(room: Room) -> list[Ballot]:
    """Of two claims that could both be granted, the newer comes first."""
    present = tuple([player.id for player in room.players if player.attends])
    found = [_claim(room, claimant, present) for claimant in reversed(room.claimants)]
    if match := room.playing:
        found.append(Ballot("end_game", None, present, _most(present), match.wait.number))
        found.extend(_against_absence(room, match, present))
    elif room.match:
        found.append(Ballot("rematch", None, present, _most(present)))
    return found


def _against_absence(room: Room, match: Match, present: tuple[str, ...]) -> Iterator[Ballot]:
    """Half is enough, so that a second absent player blocks nothing either."""
    prompt = match.wait.number
    overdue = room.overdue == prompt
    if not overdue and not any(player.away for player in room.players):
        return
    waited = [room.players[seat] for seat in match.wait.seats]
    people = [player for player in waited if player.bot is None]
    if not room.paused_by and (overdue or (people and all(player.away for player in people))):
        voters = tuple(id for id in present if all(player.id != id for player in waited))
        if not voters and len(people) > 1:
            voters = present
        yield Ballot("default", None, voters, _half(voters), prompt)
    for player in room.players:
        if player.bot is None and (player.away or (overdue and player in waited)):
            voters = tuple(id for id in present if id != player.id)
            yield Ballot("stand_in", player.id, voters, _half(voters), None if player.away else prompt)


def _claim(room: Room, claimant: Member, present: tuple[str, ...]) -> Ballot:
    seat = claimant.claims
    if present:
        others = tuple(id for id in present if id != seat)
        return Ballot("claim", claimant.id, present, _most(others), owner=seat)
    # With everybody away, those who are locked out vouch for each other: one browser for each other seat.
    vouchers = {other.claims: other.id for other in room.claimants if other.claims != seat and other.devices}
    other_people = sum(player.person and not player.left and player.id != seat for player in room.players)
    return Ballot("claim", claimant.id, tuple(vouchers.values()), (other_people + 1) // 2, owner=seat)


def _most(voters: tuple[str, ...]) -> int:
    return len(voters) // 2 + 1


def _half(voters: tuple[str, ...]) -> int:
    return max(1, (len(voters) + 1) // 2)
