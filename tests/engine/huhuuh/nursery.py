"""Sets up a moment of Huhuuh!. Ghosts are written as letters: "rrg" is two red ones and a green."""

from random import Random

from hako_engine.huhuuh import Huhuuh
from hako_engine.huhuuh.actions import Cry, KeepQuiet, Roll
from hako_engine.huhuuh.events import GhostsDealt
from hako_engine.huhuuh.table import Ghosts

GAME = Huhuuh()


def ghosts(letters):
    return Ghosts(*(letters.count(letter) for letter in "rgb"))


class LoadedDie(Random):
    def __init__(self, face):
        super().__init__()
        self.face = face

    def choice(self, faces):
        assert self.face in faces
        return self.face


class Scene:
    """Every ghost that nobody holds is at home."""

    def __init__(self, *hands, rays=0, roller=0, pace="timed", seed=0):
        home = Ghosts(*(4 - "".join(hands).count(letter) for letter in "rgb"))
        self.events = [GhostsDealt(pace, tuple(map(ghosts, hands)), home, rays, roller)]
        self.rng = Random(seed)

    @property
    def table(self):
        return GAME.replay(self.events)

    def holds(self, *hands):
        return self.table.hands == tuple(map(ghosts, hands))

    def legal(self, seat):
        return list(GAME.legal(self.table, seat))

    def play(self, seat, action, reaction_ms=None):
        self.events += GAME.decide(self.table, seat, action, self.rng, reaction_ms)
        return self

    def roll(self, face):
        self.events += GAME.decide(self.table, self.table.roller, Roll(), LoadedDie(face))
        return self

    def cry(self, seat, reaction_ms=None):
        return self.play(seat, Cry(self.table.roll), reaction_ms)

    def keep_quiet(self, seat):
        return self.play(seat, KeepQuiet(self.table.roll))

    def time_passes(self):
        self.events += GAME.expire(self.table, GAME.timer(self.table).number, self.rng)
        return self
