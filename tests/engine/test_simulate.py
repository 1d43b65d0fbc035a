import pytest

from hako_engine.game import RandomBot
from hako_engine.huhuuh import Huhuuh
from hako_engine.huhuuh.events import DieRolled
from hako_engine.simulate import UNFINISHED, play


class Deaf(Huhuuh):
    """Nobody may answer a roll, and seat 1 does not even see it."""

    def legal(self, state, seat):
        return () if state.phase == "cry" else super().legal(state, seat)

    def observe(self, state, event, viewer):
        return None if viewer == 1 and isinstance(event, DieRolled) else event


class Diarist(RandomBot):
    def __init__(self):
        self.seen = []

    def observe(self, event):
        self.seen.append(event)


def test_the_same_seed_gives_the_same_game():
    first, again, other = (play(Huhuuh(), ["child"] * 3, seed) for seed in (1, 1, 2))
    assert first == again != other


def test_the_watcher_sees_every_event_and_each_bot_only_what_it_observes():
    events, bots = [], [Diarist(), Diarist()]
    played = play(Deaf(), bots, 1, watch=lambda _, event: events.append(event))
    assert Deaf().replay(events) == played.state
    assert bots[0].seen == events
    assert bots[1].seen == [event for event in events if not isinstance(event, DieRolled)] != events


def test_a_timer_runs_out_when_nobody_can_act():
    assert play(Deaf(), ["random"] * 2, 1).result in {"home", "sunrise"}


def test_a_game_that_is_stuck_says_so():
    with pytest.raises(RuntimeError, match="stuck"):
        play(Deaf(), ["random"] * 2, 1, options={"pace": "untimed"})


def test_a_game_that_hits_the_step_limit_is_unfinished():
    played = play(Huhuuh(), ["steady"] * 2, 1, step_limit=5)
    assert (played.result, played.winners, played.steps) == (UNFINISHED, (), 5)
