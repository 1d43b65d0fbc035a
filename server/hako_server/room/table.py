"""What the room's own actions do, and what follows from them with nobody asking."""

from collections.abc import Set
from random import Random
from typing import Any, assert_never

from hako_server.room import actions as a
from hako_server.room import commands as c
from hako_server.room import events as e
from hako_server.room import rotation, seating
from hako_server.room.events import Draft
from hako_server.room.evolve import unfold
from hako_server.room.motions import Ballot, attending, ballots, countdowns
from hako_server.room.offers import preset_options
from hako_server.room.state import Match, Member, Prompt, Room

MAX_DEFAULT_STEPS = 100
MAX_KEPT_OUT = 64


def perform(draft: Draft, member: Member, action: a.Action, rng: Random, token: str | None = None) -> None:
    """`action` is on offer to `member`, who sent it with `token`."""
    room = draft.room
    match action:
        case a.Start():
            volunteers = [seat for seat, player in enumerate(room.players) if player.volunteer]
            open_game(draft, room.own_game.start(len(room.players), room.options, volunteers, rng))
        case a.SetOption(name, value):
            draft.emit(e.OptionsChanged({**room.options, name: value}))
        case a.UsePreset(preset):
            draft.emit(e.OptionsChanged(dict(preset_options(room, preset))))
        case a.AddSeat():
            draft.emit(e.OptionsChanged({**room.options, **room.game.bigger_table}))
        case a.SetGathering(gathering):
            draft.emit(e.GatheringChanged(gathering))
        case a.SetVoice(on):
            draft.emit(e.VoiceChanged(on))
        case a.SetRotation(on):
            draft.emit(rotation.RotationChanged(on))
        case a.SitOut(wanted):
            if member in room.players:
                draft.emit(rotation.PlayerUnseated(member.id))
            draft.emit(rotation.SittingOutChanged(member.id, wanted))
        case a.AddBot(level):
            seating.add_bot(draft, level)
        case a.RemovePlayer(player):
            seating.remove(draft, e.member(room, player), by=member.id)
        case a.KeepOut(player):
            draft.emit(e.KeptOutChanged((*room.kept_out, *e.member(room, player).devices)[-MAX_KEPT_OUT:]))
            seating.remove(draft, e.member(room, player), by=member.id)
        case a.LetBackIn():
            draft.emit(e.KeptOutChanged(()))
        case a.StayHost():
            draft.emit(e.MotionDropped("take_over", member.id))
        case a.MakeHost(player):
            draft.emit(e.HostChanged(player))
        case a.Volunteer(player, wanted):
            draft.emit(e.Volunteered(player, wanted))
        case a.LeaveRoom():
            seating.leave(draft, member)
        case a.LeaveDevice():
            draft.emit(e.TokensRevoked(member.id, (str(token),)))
        case a.Pause():
            draft.emit(e.RoomPaused(member.id))
        case a.Resume():
            draft.emit(e.RoomResumed(member.id, _match(room).wait.number))
        case a.Nudge():
            draft.emit(e.Nudged(member.id, _match(room).wait.number))
        case a.Agree(motion, player):
            prompt = next(b.prompt for b in ballots(room) if (b.motion, b.player) == (motion, player))
            draft.emit(e.MotionAgreed(motion, player, member.id, prompt))
        case a.Withdraw(motion, player):
            draft.emit(e.VoteWithdrawn(motion, player, member.id))
        case a.RefuseClaim(player):
            seating.remove(draft, e.member(room, player))
        case a.TakeSeatBack():
            draft.emit(e.SeatTakenBack(member.id))
        case a.Rematch():
            _reopen_lobby(draft)
        case _:
            assert_never(action)


def open_game(draft: Draft, opening: list[Any]) -> None:
    draft.emit(e.GameOpened(draft.room.game_number + 1))
    draft.emit(e.Played(tuple(opening)))


def time_up(draft: Draft, countdown: c.TimeUp) -> None:
    if countdown not in countdowns(draft.room):
        return
    if countdown.motion == "claim":
        draft.emit(e.ClaimUnopposed(countdown.asker, str(e.member(draft.room, countdown.asker).claims)))
    elif countdown.motion == "take_over":
        draft.emit(e.HostChanged(countdown.asker))
        if draft.room.match:
            _reopen_lobby(draft)
    else:
        draft.emit(e.MotionDropped(countdown.motion, by=None))


def out_of_time(draft: Draft, prompt: Prompt, rng: Random) -> None:
    if draft.room.prompt == prompt and draft.room.turn_seconds:
        draft.emit(e.TimeRanOut())
        draft.emit(e.Played(_safe_defaults(draft.room, frozenset(), rng)))


def settle(draft: Draft, rng: Random) -> None:
    """Each consequence can bring about another, so they are drawn until there are no more."""
    drawn = None
    while drawn != len(draft.events):
        drawn = len(draft.events)
        _drop_hopeless_claims(draft)
        if ballot := next((ballot for ballot in ballots(draft.room) if ballot.carried(draft.room)), None):
            _carry(draft, ballot, rng)
        _seat_watchers(draft)
        _keep_a_host(draft)


def _drop_hopeless_claims(draft: Draft) -> None:
    room = draft.room
    for claimant in room.claimants:
        gone = claimant.away or room.seat(claimant.claims) is None
        if gone or seating.crosses_sides(room, claimant.devices, claimant.claims):
            seating.remove(draft, claimant)


def _carry(draft: Draft, ballot: Ballot, rng: Random) -> None:
    room = draft.room
    match ballot.motion:
        case "default":
            draft.emit(e.DefaultPlayed())
            absent = {seat for seat in _match(room).wait.seats if room.players[seat].id not in ballot.voters}
            draft.emit(e.Played(_safe_defaults(room, absent, rng)))
        case "stand_in":
            draft.emit(e.BotStoodIn(str(ballot.player), room.game.default_bot_level, left=False))
        case "end_game":
            _reopen_lobby(draft)
        case "rematch":
            if room.host not in (agreed := ballot.agreed(room)):
                draft.emit(e.HostChanged(agreed[0]))  # Or the lobby would wait for the same host.
            _reopen_lobby(draft)
        case "claim":
            owner = e.member(room, ballot.owner)
            seating.grant(draft, str(ballot.player), owner, agreed=owner.id in ballot.agreed(room))


def _safe_defaults(room: Room, absent: Set[int], rng: Random) -> tuple[Any, ...]:
    """The open prompt, and any next ones for the `absent` alone, as one move: nobody can count the steps."""
    game, state, first = room.game, _match(room).state, _match(room).wait
    played: list[Any] = []
    for _ in range(MAX_DEFAULT_STEPS):
        wait = game.wait(state)
        goes_on = wait.number == first.number or (set(wait.seats) <= absent and not game.timer(state))
        seat = next((seat for seat in wait.seats if game.legal(state, seat)), None)
        if seat is None or not goes_on or game.outcome(state):
            break
        events = game.decide(state, seat, game.safe_default(state, seat, rng), rng)
        for event, after in unfold(game, state, events):
            played.append(event)
            state = after
    return tuple(played)


def _reopen_lobby(draft: Draft) -> None:
    room = draft.room
    draft.emit(e.LobbyReopened(_next_lead(room)))
    draft.emit(rotation.TurnsCounted())
    for player in room.players:
        if player.left:
            seating.remove(draft, player)


def _next_lead(room: Room) -> str | None:
    """The lead role goes round the people who stay at the table. A bot that had it keeps it."""
    state, going = _match(room).state, rotation.next_out(room)
    for seat, lead in enumerate(room.players):
        if room.game.role(state, seat) == room.game.lead_role:
            after = room.players[seat + 1 :] + room.players[: seat + 1]
            staying = (id for id in attending(after) if id not in going)
            return next(staying, None) if lead.person else lead.id
    return None


def _seat_watchers(draft: Draft) -> None:
    if draft.room.match:
        return
    for watcher in rotation.waiting(draft.room):
        if not draft.room.has_free_seat:
            _free_a_seat(draft, watcher)
        if draft.room.has_free_seat:
            draft.emit(e.PlayerSeated(watcher.id))


def _free_a_seat(draft: Draft, watcher: Member) -> None:
    players = draft.room.players
    if bots := [player for player in players if not player.person]:
        seating.remove(draft, bots[-1])
    elif player := rotation.gives_way(draft.room, watcher):
        draft.emit(rotation.PlayerUnseated(player.id))
    elif not attending(players):
        seating.remove(draft, players[-1])


def _keep_a_host(draft: Draft) -> None:
    """A host who sits a game out stays host."""
    room = draft.room
    people = [p for p in room.players if p.person] + [w for w in room.watchers if w.unseated]
    best = max(people, key=lambda player: (player.attends, player.id == room.host), default=None)
    host = best.id if best else None
    if host != room.host:
        draft.emit(e.HostChanged(host))


def _match(room: Room) -> Match:
    assert room.match, "only offered during a game"
    return room.match
