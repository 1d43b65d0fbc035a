"""Games and bots with a room's own values."""

import pytest
from hypothesis import HealthCheck, Phase, assume, example, given, settings
from hypothesis import strategies as st

from hako_engine.hako_onna import actions as a
from hako_engine.hako_onna.names import Power
from hako_engine.own_values import checked
from hako_engine.simulate import UNFINISHED, play
from tests.engine.hako_onna.bots.asking import may_do
from tests.engine.hako_onna.bots.test_fairness import quick_bot
from tests.engine.hako_onna.random_play import GAME, TABLES
from tests.engine.hako_onna.scenes import scene
from tests.support.scale import amount

FIELDS = GAME.value_fields(GAME.default_options())


def every(ending, value):
    return {field.key: value for field in FIELDS if ending in field.key}


def game_with(given):
    values, faults = checked(FIELDS, given)
    assert not faults
    assume(not GAME.value_faults(values))
    return GAME.with_values(values)


def allowed(field):
    if field.choices:
        return st.sampled_from(field.choices)
    number = st.integers(field.least, field.most)
    if not field.count:
        return number
    return st.lists(number, min_size=field.count - 1, max_size=field.count - 1).map(lambda cards: [0, *cards])


ALL_LEVELS = ["hard", "normal", "easy", "random", "normal", "hard"]


@given(
    given=st.fixed_dictionaries({}, optional={field.key: allowed(field) for field in FIELDS}),
    table=st.sampled_from(TABLES),
    levels=st.lists(st.sampled_from(GAME.bot_levels), min_size=6, max_size=6),
    seed=st.integers(0, 10**6),
)
@example({"sound_cards": [0] * 6, **every("noise_at", 1), **every("lock", 0)}, TABLES[0], ALL_LEVELS, 0)
@example(
    {"sound_cards": [0, 9, 9, 9, 9, 9], **every("noise_at", 10), **every("rank", "A")},
    TABLES[1],
    ALL_LEVELS,
    1,
)
@example({**every("noise_at", 30), **every("lock", 10), **every("rank", "C")}, TABLES[2], ALL_LEVELS, 2)
@settings(
    max_examples=amount(8, 1000),
    deadline=None,
    derandomize=True,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.explicit, Phase.generate],
)
def test_no_allowed_values_stall_a_game_or_crash_a_bot(given, table, levels, seed):
    players, options = table
    bots = [quick_bot(level, seat) for seat, level in enumerate(levels[:players])]
    played = play(game_with(given), bots, seed, options=options)
    assert played.result != UNFINISHED
    assert max(played.state.values.sound_cards) < played.state.noise_at
    assert not any(book.spoiled for book in played.state.notebooks.values())


def values(**own):
    return GAME.with_values(own).values


def test_the_odds_follow_the_cards():
    game = scene(values=values(sound_cards=[0, 4, 4, 4, 4, 8]))
    game.play("a", a.Flip(game.state.sound.values.index(4)))
    assert (game.view("a").sound.total, game.view("a").sound.chance) == (4, 20)


@pytest.mark.parametrize(
    ("own", "seals"),
    [
        ({"sound_cards": [0, 2, 2, 3, 4, 6]}, True),
        ({"sound_cards": [0, 7, 7, 7, 8, 8]}, False),
        ({"powers": {f"{power:d}": {"rank": "A"} for power in Power}}, False),
    ],
)
def test_the_drops_are_not_used_to_make_a_noise_or_to_seal_nothing(own, seals):
    setting = {"items": {"a": ["sacred_drops"]}, "held": {"a": ["mary"]}, "hand": [Power.I_WANT_THAT]}
    assert (a.UseDrops() in may_do(scene(values=values(**own), **setting), "a")) == seals


@pytest.mark.parametrize(("lock", "kept"), [(6, True), (10, False)])
def test_she_does_not_begin_with_a_power_whose_lock_is_out_of_reach(lock, kept):
    game, options = (
        GAME.with_values({"powers": {"5": {"lock": lock}}}),
        {"house": "classic", "items": "dealt"},
    )
    hands = []
    for seed in range(12):
        events = []
        play(game, ["normal"] * 3, seed, options=options, step_limit=3, watch=lambda _, e: events.append(e))  # noqa: B023
        if any(Power.BEHIND_YOU in getattr(event, "powers", ()) for event in events):
            hands.append(game.replay(events).her.hand)
    assert {hand == (Power.BEHIND_YOU,) for hand in hands} == {kept}
