"""Section 9: the expansion."""

import pytest

from hako_engine.hako_onna.actions import (
    Answer,
    Bequeath,
    Call,
    ClosePeek,
    Concede,
    Decline,
    EndTurn,
    Give,
    Interrupt,
    Peek,
    PickItem,
    Scream,
    Show,
    Skip,
    Stay,
    UseItem,
    Wait,
)
from hako_engine.hako_onna.events.ending import Died
from hako_engine.hako_onna.events.her_turn import RoomSeen
from hako_engine.hako_onna.events.items import Lied
from hako_engine.hako_onna.events.tiles import (
    TileRevealed,
)
from hako_engine.hako_onna.names import Power
from hako_engine.hako_onna.phases import (
    Acting,
    Flipping,
    HerScream,
)
from tests.engine.hako_onna.scenes import GAME, GHOST, SEATS, A, B, C, her_turn, new_game, scene


def holding(item, **setting):
    items = {"a": [item], **setting.pop("items", {})}
    return scene(expansion=True, items=items, **setting)


@pytest.mark.parametrize(("expansion", "cards", "powers"), [(False, 6, 11), (True, 13, 12)])
def test_it_adds_seven_item_cards_and_one_power(expansion, cards, powers):
    game = new_game(expansion=expansion)
    assert len(game.view().spare_items) == cards
    while not game.state.visitor_turns:
        game.play(game.waiting_for[0], game.legal(game.waiting_for[0])[0])
    assert game.view().table.hand + game.view().table.deck == powers


def test_the_fake_scream_is_always_kept():
    game = her_turn(expansion=True, deck=[11])
    game.play("ghost", Scream("red_bedroom"))
    assert game.state.her.hand == (Power.FAKE_SCREAM,)


def test_a_fake_scream_names_any_room_and_returns_in_the_secret_steps_for_good():
    game = her_turn(expansion=True, slots=[11])
    assert len(game.legal("ghost", Scream)) == 11
    game.play("ghost", Scream("basement"), Skip())
    assert (game.view("a").table.slots, game.saw("a", Lied)) == ((True, False), [])
    game.play("ghost", Stay())
    assert (game.view("a").table.slots, game.view("a").table.hand) == ((False, False), 1)
    game.make_noise("a")
    game.play("ghost", Skip())
    assert (game.legal("ghost"), game.view("ghost").reasons) == ([Skip()], {"set_11": "spent"})


def test_a_true_scream_does_not_spend_it():
    game = her_turn(expansion=True, slots=[11])
    game.play("ghost", Scream("red_bedroom"), Skip(), Stay())
    assert game.state.her.slots == (11, None)


@pytest.mark.parametrize(
    "use", [UseItem("black_letter"), UseItem("doll", room="kitchen"), Peek("study/3", goggles=True)]
)
def test_the_letter_the_doll_and_the_goggles_are_deadly(use):
    item = getattr(use, "item", "infrared_goggles")
    game = holding(item, ghost="study/2", visitors={"a": "study"}, deck=[0, 1])
    game.act("a", use)
    assert (game.role("a"), game.state.her.deck) == ("hakobito", (0, 1))
    assert game.saw("ghost", RoomSeen | TileRevealed) == []


def test_the_black_letter_buries_time_of_despair():
    game = holding("black_letter", deck=[1, 0, 2])
    game.act("a", UseItem("black_letter"))
    assert game.state.her.deck == (1, 2, 0)


def test_walkie_talkies_let_two_talk_and_show_from_afar_until_the_turn_ends():
    game = holding(
        "walkie_talkie", items={"b": ["walkie_talkie"]}, held={"b": ["mary"]}, visitors={"c": "study"}
    )
    game.act("a")
    game.play("b", Call())
    channels = {who: GAME.chats(game.state, SEATS[who]).write for who in ("a", "b", "c", "ghost")}
    assert [who for who in channels if "walkie_talkie:1" in channels[who]] == ["a", "b"]
    assert game.controls("b", Show | Give) == [Show("mary", A)]
    game.play("a", Wait(), EndTurn())
    assert GAME.chats(game.state, A).read == ("table",)


def test_only_the_caller_is_at_risk_and_the_turn_goes_on():
    setting = {"ghost": "bathroom/1", "items": {"b": ["walkie_talkie"]}}
    game = holding("walkie_talkie", **setting)
    game.act("a", Call())
    assert game.role("b") == "visitor"
    game = holding("walkie_talkie", **setting)
    game.act("a")
    game.play("b", Call())
    assert (game.role("b"), game.phase, game.waiting_for) == ("hakobito", Acting(), ["a"])


def test_one_walkie_talkie_calls_nobody():
    game = holding("walkie_talkie")
    game.act("a")
    assert (game.legal("a", Call), game.view("a").reasons) == ([], {"walkie_talkie": "no_partner"})


def dying_with_the_ring():
    game = holding(
        "memory_ring", ghost="entrance_hall/1", held={"a": ["mary"]}, tiles={"bathroom/1": "bones"}
    )
    game.act("a", Peek("entrance_hall/1"))
    assert game.legal("a") == [Bequeath(), Bequeath(B)]
    game.play("a", Bequeath(B))
    return game


def test_the_memory_ring_passes_everything_on_and_shares_a_win_before_her_turn():
    game = dying_with_the_ring()
    assert (game.held("b"), game.items("b"), game.saw("public", Died)[0].tiles) == (
        ("mary",),
        ("memory_ring",),
        (),
    )
    assert game.view("a").her_side is None
    game.act("b", Peek("bathroom/1"))
    assert game.state.outcome.winners == (A, B)


def test_after_her_next_turn_the_rings_holder_is_on_her_side():
    game = dying_with_the_ring()
    game.make_noise("b")
    game.play("b", Decline())
    assert game.view("a").her_side == game.view("ghost").her_side
    game.her_side_does_nothing()
    game.act("b", Peek("bathroom/1"))
    assert game.state.outcome.winners == (B,)


def test_the_ring_asks_nothing_when_nobody_lives_on():
    game = holding(
        "memory_ring", ghost="study/2", visitors={"a": "study", "b": "study"}, slots=[5], diaries=6
    )
    game.make_noise("a")
    assert game.result == "all_dead"


def test_the_goggles_show_the_tile_to_all():
    game = holding("infrared_goggles", tiles={"entrance_hall/1": "exit"})
    game.act("a", Peek("entrance_hall/1", goggles=True))
    assert game.saw("public", TileRevealed) == [TileRevealed("entrance_hall/1", "exit")]
    assert game.legal("a") == [ClosePeek()]


def test_a_diary_under_the_goggles_earns_an_undrafted_card():
    game = holding("infrared_goggles", items={"b": ["doll"]}, tiles={"entrance_hall/1": "diary_1"})
    game.act("a", Peek("entrance_hall/1", goggles=True))
    assert PickItem("doll") not in game.legal("a")
    game.play("a", PickItem("travel_bag"), ClosePeek())
    assert game.items("a") == ("infrared_goggles", "travel_bag")


def test_the_travel_bag_adds_a_shadow_once():
    game = holding("travel_bag")
    game.act("a", UseItem("travel_bag"))
    assert (game.look("entrance_hall/2"), game.state.tiles["entrance_hall/2"], game.items("a")) == (
        1,
        "blank",
        (),
    )


@pytest.mark.parametrize(("covered", "reply", "diaries"), [("study/2", "no", (3,)), ("study/3", "yes", ())])
def test_the_doll_shows_her_a_room_asks_for_mary_and_finds_uncovered_diaries(covered, reply, diaries):
    game = holding("doll", ghost=covered, tiles={"study/2": "mary", "study/3": "diary_3"})
    game.act("a", UseItem("doll", room="study"))
    assert (game.legal("ghost"), len(game.saw("ghost", RoomSeen)), game.saw("a", RoomSeen)) == (
        [Answer(reply)],
        1,
        [],
    )
    game.play("ghost", Answer(reply))
    assert (game.view().diaries, game.look("study/3")) == (diaries, 1)


def test_the_ring_serves_its_heir_too_and_both_share_the_win():
    game = holding(
        "memory_ring",
        ghost="entrance_hall/1",
        visitors={"b": "entrance_hall", "c": "bathroom"},
        items={"b": ["doll"]},
        held={"a": ["mary"]},
        tiles={"bathroom/1": "bones"},
    )
    game.act("a", Peek("entrance_hall/1"), Bequeath(B))
    game.act("b", Peek("entrance_hall/1"), Bequeath(C))
    assert (game.items("c"), game.view("a").her_side) == (("doll", "memory_ring"), None)
    game.act("c", Peek("bathroom/1"))
    assert game.state.outcome.winners == (A, B, C)


def test_who_shares_the_visitors_win_does_not_share_hers():
    game = dying_with_the_ring()
    game.play("b", Concede(True))
    assert game.state.outcome.winners == (GHOST,)


def test_the_ring_saves_things_from_behind_you_for_a_survivor_and_then_it_is_her_turn():
    visitors = {"a": "study", "b": "study", "c": "kitchen"}
    game = holding("memory_ring", ghost="study/2", visitors=visitors, slots=[5], diaries=6)
    game.make_noise("a")
    assert game.legal("a") == [Bequeath(), Bequeath(C)]
    assert {GAME.safe_default(game.state, A, game.rng) for _ in range(20)} == {Bequeath(C)}
    game.play("a", Bequeath(C))
    assert (game.state.living, game.phase) == ([C], HerScream())


def test_a_finished_turn_ends_when_the_caller_who_kept_it_open_dies():
    game = holding(
        "walkie_talkie", ghost="bathroom/1", items={"b": ["walkie_talkie"]}, visitors={"c": "study"}
    )
    game.act("a", Wait())
    game.play("b", Call())
    assert (game.waiting_for, game.phase) == (["c"], Flipping())


def test_a_call_ends_when_she_takes_a_walkie_talkie():
    game = holding("walkie_talkie", items={"b": ["walkie_talkie"]}, slots=[7])
    game.act("a", Call(), Wait())
    game.play("ghost", Interrupt(7, "walkie_talkie"))
    assert GAME.chats(game.state, B).write == ("table",)
