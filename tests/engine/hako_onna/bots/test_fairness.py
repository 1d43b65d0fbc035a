"""A bot's choice depends on its seat's observations and its seed, and on nothing else."""

import ast
import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from hako_engine.game import Bot, Choice
from hako_engine.hako_onna import bots
from hako_engine.hako_onna.actions import ChooseCode, ChooseWeakness, Claim, Skip
from hako_engine.hako_onna.bots.search import Budget, Searcher
from hako_engine.hako_onna.events.setup import DeckShuffled, TilesDealt
from hako_engine.hako_onna.game import HakoOnna
from hako_engine.hako_onna.names import WEAPONS, Power
from hako_engine.simulate import play
from tests.engine.hako_onna.bots.asking import choices
from tests.engine.hako_onna.scenes import GAME, her_turn, scene
from tests.support.scale import amount
from tests.support.tools import ROOT

LEVELS = ("easy", "normal", "hard")


def quick_bot(level, seat):
    return Searcher(seat, Budget(ghost=2, visitor=4)) if level == "hard" else GAME.bot(level, seat)


class Rigged(HakoOnna):
    """Her code, her weakness, her deck and two tiles in the basement differ from the plain game's."""

    def decide(self, state, seat, action, *rest):
        match action:
            case ChooseCode(code) if len(other := {*code} - {max(code)} | {max(code) % 6 + 1}) == len(code):
                action = ChooseCode(tuple(sorted(other)))
            case ChooseWeakness(weapon):
                action = ChooseWeakness(WEAPONS[WEAPONS.index(weapon) - 1])
        return [self._rig(event) for event in super().decide(state, seat, action, *rest)]

    def _rig(self, event):
        match event:
            case TilesDealt({"basement/1": one, "basement/2": other} as tiles):
                return TilesDealt({**tiles, "basement/1": other, "basement/2": one})
            case DeckShuffled((*upper, one, other, despair)):
                return DeckShuffled((*upper, other, one, despair))
        return event


class RiggedLuck(Rigged):
    """Only the shuffles differ, which she cannot tell either."""

    def decide(self, *arguments):
        return [self._rig(event) for event in HakoOnna.decide(self, *arguments)]


class Logged(Bot):
    def __init__(self, bot):
        self.bot, self.log = bot, []

    def observe(self, event):
        self.log.append(event)
        self.bot.observe(event)

    def choose(self, view, legal, rng):
        if view.her_side and view.seat != view.ghost:  # 7.3: no event tells a Hakobito what she knew.
            self.log.append((view.her_side, view.notes))
        self.log.append(choice := self.bot.choose(view, legal, rng))
        return choice


def same_choices_in_twins(new_bot, seed, watch=None):
    """How many choices were made alike before each seat observed a difference."""
    tables = [[Logged(new_bot(seat)) for seat in range(4)] for _ in range(2)]
    twin, options = Rigged() if seed % 2 else RiggedLuck(), {"expansion": seed % 4 > 1}
    ends = [
        play(game, table, seed, options=options, watch=watch, step_limit=amount(150, 2000)).state
        for game, table in zip((GAME, twin), tables, strict=True)
    ]
    alike = 0
    for one, other in zip(*tables, strict=True):
        for first, second in zip(one.log, other.log, strict=False):
            if first != second:
                assert Choice not in (type(first), type(second)), "The same observations gave another choice."
                break
            alike += isinstance(first, Choice)
    return alike if ends[0] != ends[1] else 0  # Swapping two blanks, say, makes no twin.


@pytest.mark.parametrize("level", LEVELS)
def test_twin_games_are_played_alike_until_a_seat_observes_the_difference(level):
    seeds = range(amount(4, 100))
    assert sum(same_choices_in_twins(lambda seat: quick_bot(level, seat), seed) for seed in seeds) > 30 * len(
        seeds
    )


def test_twin_games_catch_a_bot_that_looks_at_the_state():
    states = []

    class Cheat(Logged):
        def choose(self, view, legal, rng):
            return Choice(Random(str(states[-1].tiles)).choice(legal))

    with pytest.raises(AssertionError, match="another choice"):
        for seed in range(4):
            same_choices_in_twins(
                lambda seat: Cheat(GAME.bot("random", seat)), seed, lambda state, _: states.append(state)
            )


@pytest.mark.parametrize("level", LEVELS)
def test_a_visitor_chooses_alike_wherever_she_hides_and_whatever_she_has_set(level):
    def chosen(ghost, power):
        game = scene(ghost, {"a": "red_bedroom"}, held={"a": ["mary", "stake"]}, slots=[power], diaries=6)
        game.say("b", Claim("bones", "red_bedroom/2"))
        game.act("a")
        return choices(game, "a", level, times=2)

    assert chosen("red_bedroom/2", Power.BEHIND_YOU) == chosen("child_bedroom/1", Power.FALSE_ANSWER)


@pytest.mark.parametrize("level", LEVELS)
def test_she_chooses_alike_whatever_a_visitor_holds(level):
    def chosen(tile):
        game = her_turn(visitors={"a": "upstairs_hall"}, held={"a": [tile]})
        game.play("ghost", Skip())
        return choices(game, "ghost", level, times=2)

    assert chosen("stake") == chosen("number_4")


def test_only_the_search_has_states_and_they_are_its_own_imaginings():
    def reaches_the_engine(file):
        modules = [node for node in ast.walk(ast.parse(file.read_text())) if isinstance(node, ast.ImportFrom)]
        names = [f"{node.module}.{alias.name}".split(".") for node in modules for alias in node.names]
        return any(
            name[1:2] == ["hako_onna"] and name[2] in ("state", "move", "rules", "game") for name in names
        )

    files = Path(bots.__file__).parent.glob("*.py")
    assert {file.stem for file in files if reaches_the_engine(file)} == {"worlds", "rollout", "appraisal"}


def test_another_process_plays_the_same_game():
    """Bots think in a pool, whose processes order sets differently."""
    script = (
        "from tests.engine.hako_onna.bots.test_fairness import GAME, play, quick_bot\n"
        "for seed, level in enumerate(['normal', 'hard']):\n"
        "    table = [quick_bot(level, seat) for seat in range(4)]\n"
        "    end = play(GAME, table, seed, options={'expansion': True}).state\n"
        "    print(end.prompts, end.tiles, end.visitors)"
    )
    one, other = (
        subprocess.check_output(
            [sys.executable, "-c", script], cwd=ROOT, env={**os.environ, "PYTHONHASHSEED": order}
        )
        for order in "12"
    )
    assert one == other
    assert one.count(b"Visitor(") == 6
