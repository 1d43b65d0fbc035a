"""What everybody may know of a room. Built up field by field, from public facts only."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from hako_engine.game import Options, OptionValue, Timer
from hako_engine.own_values import OwnValues, ValueField
from hako_server.room.motions import Ballot, claim_needs
from hako_server.room.night import Night
from hako_server.room.offers import bigger_table, preset_options
from hako_server.room.rotation import next_out
from hako_server.room.score import scores
from hako_server.room.state import ROOMS_CACHED, Gathering, Member, Motion, Room

SPECTATOR = "spectator"
"""The role of whoever has no seat."""


class PlayerView(Struct, frozen=True):
    id: str
    name: str
    seat: int | None
    role: str | None
    side: str | None
    bot: str | None
    stand_in: bool
    away: bool
    volunteer: bool
    left: bool
    claim_needs: int


class WatcherView(Struct, frozen=True):
    id: str
    name: str


class ClaimView(Struct, frozen=True):
    id: str
    player: str | None
    owner_asked: bool


class LobbyView(Struct, frozen=True):
    min_players: int
    max_players: int
    choices: Mapping[str, tuple[OptionValue, ...]]
    presets: Mapping[str, Options]
    preset: str | None
    lead_role: str | None
    suggested: str | None
    bot_levels: tuple[str, ...]
    minutes: Mapping[str, int]
    variants: Mapping[str, tuple[OptionValue, ...]]
    bigger_table: Options | None
    fields: Sequence[ValueField] = ()


class WaitingView(Struct, frozen=True):
    players: list[str]
    side: str | None
    overdue: bool
    clocked: bool


class MotionView(Struct, frozen=True):
    motion: Motion
    player: str | None
    agreed: tuple[str, ...]
    needed: int


class RoomView(Struct, frozen=True):
    code: str
    game: str
    phase: Literal["lobby", "playing", "over"]
    game_number: int
    host: str | None
    players: tuple[PlayerView, ...]
    watchers: tuple[WatcherView, ...]
    claims: tuple[ClaimView, ...]
    options: Options
    gathering: Gathering | None
    lobby: LobbyView | None
    paused_by: str | None
    waiting: WaitingView | None
    timer: Timer | None
    motions: tuple[MotionView, ...]
    rotation: bool
    sitting_out: tuple[str, ...]
    next_out: tuple[str, ...]
    scores: dict[str, int]
    night: Night | None
    values: OwnValues = {}
    voice: bool = True


def room_view(room: Room, ballots: Sequence[Ballot]) -> RoomView:
    claims = [ClaimView(str(b.player), b.owner, b.held) for b in reversed(ballots) if b.motion == "claim"]
    motions = [
        MotionView(ballot.motion, ballot.player, agreed, ballot.needed)
        for ballot in ballots
        if (agreed := ballot.agreed(room)) or ballot.motion == "claim"
    ]
    return RoomView(
        code=room.code,
        game=room.game.id,
        phase="lobby" if room.match is None else "over" if room.match.outcome else "playing",
        game_number=room.game_number,
        host=room.host,
        players=player_views(room),
        watchers=tuple([WatcherView(watcher.id, watcher.name) for watcher in room.watchers]),
        claims=tuple(claims),
        options=room.options,
        values=room.values,
        gathering=room.gathering,
        voice=room.has_voice,
        lobby=None if room.match else _lobby(room),
        paused_by=room.paused_by,
        waiting=_waiting(room),
        timer=room.timer,
        motions=tuple(motions),
        rotation=room.rotation,
        sitting_out=tuple([watcher.id for watcher in room.watchers if watcher.sits_out]),
        next_out=tuple(next_out(room)),
        scores=scores(room),
        night=room.night if room.night.played and not room.playing else None,
    )


def player_views(room: Room) -> tuple[PlayerView, ...]:
    game, seats = room.game, range(len(room.players))
    if room.match is None:
        return _player_views(room.players, ((None, None, None),) * len(seats))
    state = room.match.state
    parts = [(seat, game.role(state, seat), game.side(state, seat)) for seat in seats]
    return _player_views(room.players, tuple(parts))


@lru_cache(ROOMS_CACHED)
def _player_views(
    players: tuple[Member, ...], parts: tuple[tuple[int | None, str | None, str | None], ...]
) -> tuple[PlayerView, ...]:
    """`parts` has each player's seat, role and side."""
    needs = claim_needs(players)
    return tuple(
        PlayerView(
            id=player.id,
            name=player.name,
            seat=seat,
            role=role,
            side=side,
            bot=player.bot,
            stand_in=player.person and player.bot is not None,
            away=player.away,
            volunteer=player.volunteer,
            left=player.left,
            claim_needs=needs[player.id],
        )
        for player, (seat, role, side) in zip(players, parts, strict=True)
    )


def _waiting(room: Room) -> WaitingView | None:
    if not (match := room.playing):
        return None
    wait = match.wait
    players = [room.players[seat].id for seat in wait.seats]
    return WaitingView(players, wait.side, room.overdue == wait.number, room.turn_seconds is not None)


def _lobby(room: Room) -> LobbyView:
    game = room.game
    presets = {name: preset_options(room, name) for name in game.presets}
    return LobbyView(
        min_players=room.seats[0],
        max_players=room.seats[-1],
        choices=game.options,
        presets=presets,
        preset=next((name for name, options in presets.items() if options == room.options), None),
        lead_role=game.lead_role,
        suggested=room.suggested,
        bot_levels=game.bot_levels,
        minutes=game.preset_minutes,
        variants=game.variants,
        bigger_table=bigger_table(room),
        fields=room.own_game.value_fields(room.options),
    )
