"""Whatever has happened in a room, the people who are connected can move its game on, and start the next."""

from random import Random

import msgspec
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from hako_engine.game import Choice
from hako_engine.registry import GAMES
from hako_server.live.timers import Timers
from hako_server.room import commands as c
from hako_server.room import offers, step
from hako_server.room.decide import bot_turn
from hako_server.settings import Settings
from tests.server.local import ManualClock
from tests.server.rooms import PureRoom, keys
from tests.support.scale import amount

SETTINGS = Settings(database="sqlite:///unused.db")
PATIENCE = 12
"""Rounds, in each of which everybody taps once, or else a minute passes."""
any_one = st.integers(0, 59)


class Evening:
    """A room with its real timers, and the people who are connected to it."""

    def __init__(self, room, online):
        self.room, self.online, self.rng = room, set(online), Random(0)
        self.clock, self._due = ManualClock(), []
        self._timers = Timers(SETTINGS, self.clock, self._due.append)
        self.follow()

    def fork(self):
        return Evening(self.room, self.online)

    def follow(self):
        self.online &= {member.id for member in self.room.members}
        if self.online:
            self._timers.follow_people(self.room, self.online)
            self._timers.follow_game(self.room)
        else:
            self._timers.stop()

    def do(self, command):
        taken = step(self.room, command, self.rng, listeners=())
        tokens = {token for id in self.online for token in self.room.member(id).tokens}
        self.room = taken.room
        self.online = {holder.id for token in tokens if (holder := self.room.holder(token))}
        self.follow()
        return taken

    def enter(self, command):
        self.do(command)
        self.connect(command.keys.token)

    def come_in(self):
        name = f"Guest {'i' * self.room.arrivals}"
        self.enter(c.Join(name, keys(self.room.next_id), SETTINGS.max_watchers))

    def connect(self, token):
        self.do(c.Restore(token))
        if member := self.room.holder(token):
            self.online.add(member.id)
            self.do(c.Attendance(member.id, away=False))

    def wait(self, seconds):
        self.clock.advance(seconds)
        while self._due:
            assert self.do(self._due.pop(0)).refusal is None
            self._due += [
                c.Attendance(m.id, away=False) for m in self.room.members if m.away and m.id in self.online
            ]

    def legal(self, id):
        return msgspec.to_builtins(list(offers.legal(self.room, self.room.member(id), self.room.seat(id))))

    def controls(self, id):
        return msgspec.to_builtins(
            offers.Offers(self.room).controls(self.room.member(id), self.room.seat(id))
        )

    def act(self, id, action):
        taken = self.do(
            c.Act(id, str(self.room.number), self.room.cursors[id].seq, msgspec.json.encode(action))
        )
        assert taken.refusal is None
        if action["type"] == "leave_room":
            self.online.discard(id)
            self.follow()

    def move(self):
        """One move of the game, by a bot or by somebody who is connected. Returns whether there was one."""
        room = self.room
        for seat, player in enumerate(room.players if room.running and self.online else ()):
            if legal := room.game.legal(room.match.state, seat):
                if player.bot:
                    return self.do(
                        c.BotMove(player.id, bot_turn(room, player), Choice(self.rng.choice(legal)))
                    )
                if player.id in self.online:
                    self.act(player.id, self.rng.choice(self.legal(player.id)))
                    return True
        return False

    def tap(self, id, wanted):
        """Takes the first wanted action or motion that is on offer. Returns whether there was one."""
        offered = self.legal(id) + self.controls(id)
        for name in wanted:
            for action in offered:
                if name == (action["motion"] if action["type"] == "agree" else action["type"]):
                    self.act(id, action)
                    return True
        return False

    def strive(self, wanted, done, idle=()):
        """Everybody but the idle taps what is wanted. A claimant who is not let in comes in as a newcomer."""
        for _ in range(PATIENCE):
            if done(self.room) or not self.online:
                return
            taps = [self.tap(id, wanted) for id in sorted(self.online - set(idle)) if id in self.online]
            if not any(taps):
                self.wait(60)
                while self.room.claimants:
                    self.tap(self.room.claimants[0].id, ["leave_room"])
                    self.come_in()
        raise AssertionError(f"{sorted(self.online)} are stranded, wanting {wanted}")


def one_of(things, index):
    return things[index % len(things)]


class AWayOn(RuleBasedStateMachine):
    @initialize(
        game=st.sampled_from(list(GAMES)),
        people=st.integers(1, 8),
        data=st.data(),
        rotation=st.booleans(),
        begun=st.booleans(),
    )
    def open(self, game, people, data, rotation, begun):
        options = {name: data.draw(st.sampled_from(values)) for name, values in GAMES[game].options.items()}
        table = PureRoom(game, people, **options)
        self.evening = Evening(table.room, [player.id for player in table.room.players])
        for _ in range(people - len(table.room.players)):
            self.evening.come_in()
        if rotation:
            self.evening.tap("p1", ["set_rotation"])
        if begun:
            self.evening.strive(["start", "add_bot"], lambda room: room.match)

    @rule()
    def somebody_comes(self):
        self.evening.come_in()

    @precondition(lambda self: self.evening.room.players)
    @rule(seat=any_one)
    def somebody_claims_a_seat(self, seat):
        room = self.evening.room
        self.evening.enter(c.Claim(one_of(room.players, seat).id, keys(room.next_id)))

    @precondition(lambda self: self.evening.online)
    @rule(who=any_one, how_many=st.integers(1, 5))
    def pages_close(self, who, how_many):
        self.evening.online -= {one_of(sorted(self.evening.online), who + n) for n in range(how_many)}
        self.evening.follow()

    @rule(who=any_one)
    def a_page_opens_again(self, who):
        self.evening.connect(keys(f"p{who % self.evening.room.arrivals + 1}").token)

    @precondition(lambda self: self.evening.online)
    @rule(who=any_one, kind=any_one, which=any_one)
    def somebody_uses_a_control(self, who, kind, which):
        id = one_of(sorted(self.evening.online), who)
        offered = self.evening.legal(id) + self.evening.controls(id)
        if kinds := sorted({action["type"] for action in offered} - {"leave_device"}):
            self.evening.act(id, one_of([a for a in offered if a["type"] == one_of(kinds, kind)], which))

    @precondition(lambda self: self.evening.online and not self.evening.room.match)
    @rule(who=any_one, how_many=st.integers(1, 8))
    def places_are_given_up_or_asked_for_again(self, who, how_many):
        for n in range(how_many):
            self.evening.tap(one_of(sorted(self.evening.online), who + n), ["sit_out"])

    @precondition(lambda self: self.evening.online and self.evening.room.match)
    @rule()
    def the_lobby_reopens(self):
        self.evening.strive(["take_seat_back", "end_game", "rematch"], lambda room: not room.match)

    @precondition(lambda self: self.evening.room.running)
    @rule(moves=st.sampled_from([1, 5, 30, 400]))
    def the_game_goes_on(self, moves):
        for _ in range(moves):
            if not self.evening.move():
                break

    @rule(seconds=st.sampled_from([15, 30, 60, 120]))
    def time_passes(self, seconds):
        self.evening.wait(seconds)

    @invariant()
    def the_game_can_be_moved_on(self):
        trial = self.evening.fork()
        if match := trial.room.playing:

            def moved(room):
                return not room.playing or room.match.state is not match.state or trial.move()

            trial.strive(["take_seat_back", "resume", "default", "stand_in"], moved)

    @invariant()
    def the_game_can_be_stopped_and_the_next_one_started(self):
        trial, number = self.evening.fork(), self.evening.room.game_number
        if trial.online and all(trial.room.member(id).sits_out for id in trial.online):
            trial.tap(min(trial.online), ["sit_out"])  # One of them asks for a seat again.
        wanted = ["take_seat_back", "end_game", "rematch", "start", "add_bot"]
        trial.strive(wanted, lambda room: room.game_number > number)

    @invariant()
    def with_rotation_nobody_who_sat_out_waits_for_somebody_who_played(self):
        room = self.evening.room
        if room.rotation and not room.match:
            played = [player for player in room.players if player.streak > 0]
            assert not (
                played and [w for w in room.watchers if w.attends and w.streak < 0 and not w.sits_out]
            )

    @invariant()
    def an_idle_host_holds_nobody_up(self):
        trial, room = self.evening.fork(), self.evening.room
        guests = {player.id for player in room.players if not player.left} & trial.online - {room.host}
        if guests and not room.playing:
            wanted = ["rematch", "start", "add_bot", "take_over"]
            trial.strive(wanted, lambda now: now.game_number > room.game_number, idle=[room.host])


TestAWayOn = AWayOn.TestCase
TestAWayOn.settings = settings(
    max_examples=amount(40, 1500),
    stateful_step_count=20,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
