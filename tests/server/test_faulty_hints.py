"""A hint that raises is lost, and its room still opens and plays on."""

import pytest
from msgspec.structs import replace

from hako_engine.hako_onna import goals, remembering, view
from hako_engine.hako_onna.names import Power
from hako_engine.hako_onna.story.telling import TELLERS
from hako_engine.hako_onna.tracing import TRACERS
from hako_server.room.rows import reopen
from tests.engine.hako_onna.scenes import A, scene
from tests.server.rooms import her_set_up

GHOST, VISITOR = "p1", "p2"


def faulty(*_):
    raise ZeroDivisionError


def reopened_after(break_something):
    """A stored game under way, as a faulty later release opens it."""
    table = her_set_up().play_randomly(until=lambda table: len(table.rows) > 60)
    assert not any(table.frame(id)["view"]["game"]["notes"]["spoiled"] for id in (GHOST, VISITOR))
    break_something()
    table.room = reopen(table.room.code, table.rows)
    return table


@pytest.mark.parametrize(
    ("module", "name", "viewer"),
    [
        (remembering, "note", VISITOR),
        (view, "_notes", VISITOR),
        (goals, "_need", VISITOR),
        (view, "guide", VISITOR),
        (view, "ahead", VISITOR),
        (view, "reach", GHOST),
        (view, "threats", GHOST),
    ],
    ids=lambda given: given if isinstance(given, str) else "",
)
def test_the_player_is_told_and_the_game_is_played_to_its_end(monkeypatch, module, name, viewer):
    table = reopened_after(lambda: monkeypatch.setattr(module, name, faulty))
    assert table.frame(viewer)["view"]["game"]["notes"]["spoiled"]
    assert table.play_randomly().room.match.outcome


@pytest.mark.parametrize("keepers", [TELLERS, TRACERS], ids=["story", "traces"])
def test_a_faulty_story_or_trace_stops_nothing(monkeypatch, keepers):
    table = reopened_after(lambda: [monkeypatch.setitem(keepers, kind, faulty) for kind in keepers])
    assert table.play_randomly().room.match.outcome


def test_a_notebook_does_not_allow_for_a_power_that_an_old_game_lacks():
    state = scene(slots=[Power.CLOSE_TO_YOU], diaries=10).state
    book, emptied = state.notebooks[A], replace(state.table(), slots=(False, False))
    assert book.may_have_used(Power.CLOSE_TO_YOU, emptied)
    powers = {power: its for power, its in book.values.powers.items() if power != Power.CLOSE_TO_YOU}
    old = replace(book, values=replace(book.values, powers=powers))
    assert not old.may_have_used(Power.CLOSE_TO_YOU, emptied)
