"""Everything that two rooms say to a viewer, compared byte for byte."""

from random import Random

import msgspec

from hako_engine.hako_onna import actions as a
from hako_server.room import PUBLIC, history, step
from hako_server.room import commands as c
from hako_server.room.voice import hearings
from tests.server.rooms import resynced


class LeakError(AssertionError):
    pass


def player(seat):
    return PUBLIC if seat is None else f"p{seat + 1}"


class Comparison:
    def __init__(self, rooms, viewers, label):
        self.rooms, self.label = rooms, label
        self._compared = dict.fromkeys(viewers, 0)

    def _expect_equal(self, what, viewer, first, second):
        if first != second:
            raise LeakError(
                f"{what} for {player(viewer) or 'the public'} differ ({self.label}):\n{first}\n{second}"
            )

    def frames(self):
        # Everybody's part in a call shows in who is audible, so none of it may differ.
        calls = (hearings(t.room, [member.id for member in t.room.members]) for t in self.rooms)
        self._expect_equal("Calls", None, *calls)
        for viewer, done in self._compared.items():
            first, second = (table.frames.get(player(viewer), [])[done:] for table in self.rooms)
            self._expect_equal("Frames", viewer, first, second)
            clocks = ((t.room.timer, t.room.prompt, t.room.turn_seconds) for t in self.rooms)
            self._expect_equal("Timers", viewer, *clocks)
            self._compared[viewer] += len(first)

    def answers(self, with_history=False):
        for viewer in self._compared:
            id = player(viewer)
            self._expect_equal("Resyncs", viewer, *(resynced(table.room, id) for table in self.rooms))
            if with_history:
                self._expect_equal("Histories", viewer, *(history(table.room, id) for table in self.rooms))
            if viewer is not None:
                probes = self._probes(viewer)
                self._expect_equal("Refusals", viewer, *(_refusals(table, probes) for table in self.rooms))

    def _probes(self, seat):
        """What a curious client might try, mostly out of turn."""
        first, second = (table.room.match.state for table in self.rooms)
        id, seq = player(seat), self.rooms[0].room.cursors[player(seat)].seq
        actions = [a.Extinguish(), a.Stay(), a.Decline(), a.Hold(), a.GuessCode(first.her.code), a.Listen(1)]
        actions += [a.StandingOrder(False), *first.her.traps, *second.her.traps]
        actions += [a.LiftTrap(trap.power) for trap in (*first.her.traps, *second.her.traps)]
        for state in (first, second):
            for other in range(len(state.visitors) + 1):
                actions += self.rooms[0].room.game.legal(state, other)[:3]
        shadows = [*first.hidden.values(), *second.hidden.values()]
        actions += [a.Peek(shadow) for shadow in shadows]
        remarks = [remark for s in shadows for remark in (a.Point(s), a.Plan(s), a.Claim("exit", s))]
        held, twins = ({tile for v in s.visitors.values() for tile in v.tiles} for s in (first, second))
        remarks += [a.Ask("give", tile=tile) for tile in sorted(held ^ twins)]
        remarks += [a.Ask("search", place=shadow) for shadow in shadows if shadows.count(shadow) == 1]
        remarks += [a.Respond(ask.seat, ask.want, "wont", ask.place) for ask in second.her.asks]
        return [
            *(c.Act(id, "probe", seq, msgspec.json.encode(action)) for action in actions),
            *(c.Act(id, "probe", old, b'{"type":"wait"}') for old in range(max(0, seq - 3), seq + 3)),
            *(c.Say(id, "probe", msgspec.json.encode(remark)) for remark in remarks),
            *(c.Chat(id, "probe", channel, "Hello?") for channel in ("table", "her_side", "walkie_talkie:1")),
        ]


def _refusals(table, probes):
    steps = (step(table.room, probe, Random(0), listeners=()) for probe in probes)
    return [taken.refusal and taken.frames for taken in steps]
