"""Lean frames and replays, which share their patches."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import defstruct, to_builtins

from hako_engine.game import Chats
from hako_server.room import PUBLIC, history
from hako_server.room.parts import NO_PART
from hako_server.room.patches import diff
from hako_server.room.view_frames import NO_SIGHT, Deltas, Offered, Sight, Standing, ViewFrame
from tests.server.local import received, refusal
from tests.server.patching import apply
from tests.server.rooms import PureRoom, her_set_up, token
from tests.support.client import get, play_randomly

VALUES = st.recursive(
    st.none() | st.integers(2, 4) | st.booleans(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["a", "b", "type"]), inner),
)


@given(VALUES, VALUES)
def test_a_patch_turns_one_value_into_the_other(old, new):
    assert apply(old, diff(old, new)) == new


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
    standing, shown, deltas, sight = (
        NO_PART.then(Standing(None, None, None, Chats())),
        None,
        Deltas(),
        NO_SIGHT,
    )
    for common in (bidding(1), bidding(2), playing(3)):
        parts = (sight.common.then(common), sight.personal.then(nothing()), NO_PART.then(Offered([], [])))
        sight = Sight(standing, NO_PART, *parts)
        frame = json.loads(deltas.shrink(ViewFrame(1, sight, b"[]")))
        shown = apply(shown, frame["patch"]) if shown else frame
        assert shown["view"]["game"] == to_builtins(common)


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
