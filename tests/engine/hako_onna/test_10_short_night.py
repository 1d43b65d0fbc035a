"""Sections 10.2 and 10.3: the short night with its free step, and the big table."""

from msgspec.structs import replace

from hako_engine.hako_onna import actions as a
from hako_engine.hako_onna.actions import Step
from hako_engine.hako_onna.events.powers import DoorBarred, PhoneRang
from hako_engine.hako_onna.names import DIARIES
from hako_engine.hako_onna.phases import Acting, InterruptWindow
from hako_engine.hako_onna.values_file import HOUSE_VALUES
from tests.engine.hako_onna.scenes import GAME, new_game, scene

SHORT = HOUSE_VALUES.short


def stepping(**setting):
    return scene(values=replace(HOUSE_VALUES, free_step=True), **setting)


def set_up(players=3, seed=0, **options):
    game = new_game(players, seed, items="dealt", **options)
    game.play("ghost", a.DrawSetup())
    return game.state


def test_diaries_drawn_by_lot_are_found_from_the_start_and_the_rest_fill_a_smaller_house():
    states = [set_up(seed=seed, night="short") for seed in range(5)]
    assert len({state.diaries for state in states}) > 1
    for state in states:
        lying = [DIARIES[tile] for tile in state.tiles.values() if tile in DIARIES]
        assert len(state.diaries) == SHORT.found_diaries
        assert sorted([*lying, *state.diaries]) == list(range(1, 11))
        assert len(state.tiles) == len(state.house.all_shadows()) == 24 - SHORT.found_diaries


def test_difficulty_lowers_the_noise_by_0_1_or_2():
    totals = [set_up(night="short", difficulty=level).noise_at for level in GAME.options["difficulty"]]
    assert [totals[0] - total for total in totals] == [0, 1, 2]
    assert totals[0] < set_up().noise_at


def test_a_full_night_has_no_step():
    game = scene()
    game.act("a")
    assert game.legal("a", Step) == []


def test_one_step_comes_after_the_flip_and_before_a_main_action_which_may_be_a_move():
    game = stepping()
    assert game.legal("a", Step) == []
    game.act("a", Step("kitchen"))
    assert (game.phase, game.legal("a", Step)) == (Acting(), [])
    game.play("a", a.Go("storeroom"))
    game.act("b")
    assert (game.view().visitors[0].room, game.legal("b", Step)) == ("storeroom", [Step("dining_room")])


def test_a_step_is_barred_like_a_move():
    game = stepping()
    game.emit(DoorBarred(("entrance_hall", "study")))
    game.act("a")
    assert {step.room for step in game.legal("a", Step)} == {"kitchen", "living_room", "upstairs_hall"}


def test_a_step_is_declared_and_an_interrupted_one_is_not_spent_but_for_open_it():
    for power, is_left in ((8, True), (6, False)):
        game = stepping(slots=[power], diaries=6)
        game.act("a", Step("study"))
        assert game.phase == InterruptWindow(Step("study"))
        game.play("ghost", a.Interrupt(power))
        assert (game.state.active.room, bool(game.legal("a", Step))) == ("entrance_hall", is_left)


def test_a_step_springs_a_trap_on_its_room():
    game = stepping(slots=[6], diaries=6, pace="swift")
    game.play("ghost", a.LayTrap(6, "go", room="study"))
    game.act("a", Step("study"))
    assert game.legal("a") == [a.Peek("entrance_hall/1")]


def test_a_step_goes_only_towards_a_ringing_phone_and_can_answer_it():
    game = stepping(hand=[10])
    game.emit(PhoneRang())
    game.act("a")
    assert game.legal("a", Step) == [Step("living_room")]
    game.play("a", Step("living_room"))
    assert a.Peek("living_room/1") in game.legal("a")


def test_a_deadly_item_tests_the_new_room():
    game = stepping(ghost="kitchen/1", items={"a": ["dowsing_rods"]})
    game.act("a", Step("kitchen"), a.UseItem("dowsing_rods"))
    assert game.role("a") == "hakobito"


def test_the_big_table_seats_a_fifth_visitor_with_a_card():
    assert (GAME.players, GAME.seats(GAME.default_options())) == (range(3, 6), range(3, 6))
    assert GAME.seats(GAME.bigger_table) == range(3, 7)
    state = set_up(6, **GAME.bigger_table)
    assert [len(visitor.items) for visitor in state.visitors.values()] == [1] * 5
