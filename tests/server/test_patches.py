"""Lean frames and replays, which share their patches."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Struct, defstruct, to_builtins
from msgspec.structs import replace

from hako_engine.hako_onna.game import HakoOnna
from hako_server.live.deltas import Deltas
from hako_server.room import PUBLIC, history, resync
from hako_server.room.frames import Shared, encode
from hako_server.room.patches import SMALL, diff
from tests.server.local import received, refusal
from tests.server.patching import apply
from tests.server.rooms import PureRoom, her_set_up, token
from tests.support.client import get, play_randomly

LONG = "x" * SMALL


class Pair(Struct, tag=True):
    left: object
    right: object = LONG


class Sparse(Struct, omit_defaults=True):
    left: object
    right: object = None


VALUES = st.recursive(
    st.sampled_from([None, 0, 1, False, True, LONG]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.tuples(inner, inner)
        | st.dictionaries(st.sampled_from(["a", "b", 1]), inner)
        | st.builds(Pair, inner)
        | st.builds(Sparse, inner, inner)
    ),
)


def as_json(value):
    return json.dumps(json.loads(encode(value)), sort_keys=True)


@given(VALUES, VALUES)
def test_a_patch_turns_one_value_into_the_other(old, new):
    assert as_json(apply(json.loads(encode(old)), json.loads(encode(diff(old, new))))) == as_json(new)


@pytest.mark.parametrize(
    ("old", "new", "patch"),
    [
        (Pair(0), Pair(False), '[[["left"],false]]'),
        (Pair((1, 0)), Pair((True, 0)), '[[["left"],[true,0]]]'),
        ({1: 0, 2: LONG}, {1: False, 2: LONG}, '[[["1"],false]]'),
        ({1: 0, 2: LONG}, {2: LONG}, '[[["1"]]]'),
        ([LONG, 0], [LONG, 1], "[[[1],1]]"),
        (Pair([1]), Pair((1,)), "[]"),
        (Sparse(LONG, 1), Sparse(LONG), f'[[[],{{"left":"{LONG}"}}]]'),
    ],
    ids=range(7),
)
def test_a_patch_holds_what_differs_in_the_json_and_no_more(old, new, patch):
    assert encode(diff(old, new)).decode() == patch


def test_deltas_add_up_to_the_whole_views_in_a_fraction_of_the_bytes(local, sqlite_url):
    table = her_set_up(players=5).store(sqlite_url)
    node = local(sqlite_url)
    lean = node.client("HAKO", token("p2")).hello(lean=True)
    clients = node.seats(table)
    play_randomly(clients, moves=100)

    (shown,), deltas, (_, *wholes) = (
        received(lean, "view"),
        received(lean, "delta"),
        received(clients[1], "view"),
    )
    for delta, whole in zip(deltas, wholes, strict=True):
        shown = {**apply(shown, delta["patch"]), "seq": delta["seq"], "events": delta["events"]}
        assert shown == whole
    assert len(json.dumps(deltas)) < len(json.dumps(wholes)) / 3


def test_a_view_may_change_its_class_or_have_no_personal_part():
    bidding, playing, nothing = defstruct("B", ["bid"]), defstruct("P", ["trick"]), defstruct("N", [])
    [lobby], shown, deltas = resync(PureRoom().room, PUBLIC), None, Deltas()
    for common in (None, bidding(1), bidding(2), playing(3), None):
        parts = replace(lobby, shared=Shared(lobby.shared.room, common), personal=common and nothing())
        frame = json.loads(deltas.shrink(parts))
        shown = apply(shown, frame["patch"]) if shown else frame
        assert shown["view"]["game"] == to_builtins(common)


@pytest.mark.parametrize("part", ["common", "personal"])
def test_a_view_that_cannot_be_rendered_fails_before_there_is_a_row(monkeypatch, part):
    table, real = PureRoom(), HakoOnna.split_view

    def faulty(*given):
        return replace(real(*given), personal=lambda _: 1 / 0) if part == "personal" else 1 / 0

    monkeypatch.setattr(HakoOnna, "split_view", faulty)
    stored = len(table.rows)
    with pytest.raises(ZeroDivisionError):
        table.play("p1", {"type": "start"})
    assert len(table.rows) == stored


@pytest.fixture(scope="module")
def finished():
    """A finished game, its history by viewer, and a second game under way."""
    table = her_set_up().play_randomly()
    seen = {
        viewer: (table.frame(viewer), json.loads(history(table.room, viewer)))
        for viewer in table.room.cursors
    }
    return table.play("p1", {"type": "rematch"}).start(), seen


def test_a_finished_game_replays_from_every_seat(local, sqlite_url, finished):
    table, seen = finished
    table.store(sqlite_url)
    node, lengths = local(sqlite_url), set()
    for viewer, query in {PUBLIC: "", "p1": "?seat=0", "p2": "?seat=1"}.items():
        replay = get(f"{node.url}/api/rooms/HAKO/games/1/replay{query}").json()
        last, events = seen[viewer][0]["view"], seen[viewer][1]["events"]
        shown = None
        for step in replay["steps"]:
            shown = apply(shown, step["patch"])
        assert (shown, replay["outcome"]) == ({"role": last["role"], "game": last["game"]}, last["outcome"])
        assert [event for step in replay["steps"] for event in step["events"]] == events
        lengths.add(len(replay["steps"]))
    assert len(lengths) == 1
    assert refusal(get(f"{node.url}/api/rooms/HAKO/games/1/replay?seat=3")) == (404, "no_player")


def test_a_game_that_is_live_or_was_given_up_has_no_replay(local, sqlite_url, finished):
    finished[0].store(sqlite_url)
    given_up = PureRoom(code="OVER").start()
    for player in ("p1", "p2"):
        given_up.play(player, {"type": "agree", "motion": "end_game", "player": None})
    given_up.store(sqlite_url)
    node = local(sqlite_url)
    for game in ("HAKO/games/2", "HAKO/games/0", "HAKO/games/3", "OVER/games/1"):
        assert refusal(get(f"{node.url}/api/rooms/{game}/replay?seat=0")) == (404, "no_replay")
