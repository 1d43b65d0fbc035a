"""Keeping the notebooks, the story and the traces as events happen.

No rule reads them, so a fault here may lose a hint, but never stops a game from being replayed.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from msgspec.structs import replace

from hako_engine.game import Viewer
from hako_engine.hako_onna.events.base import Event
from hako_engine.hako_onna.events.ending import Died
from hako_engine.hako_onna.events.her_turn import HerTurnBegan
from hako_engine.hako_onna.notebook.fold import is_worth_noting, note
from hako_engine.hako_onna.notebook.notes import Notebook
from hako_engine.hako_onna.notebook.trails import pooled
from hako_engine.hako_onna.state import State
from hako_engine.hako_onna.story.telling import TELLERS
from hako_engine.hako_onna.tracing import TRACERS

T = TypeVar("T")


def remember(state: State, event: Event) -> State:
    """`state` is the one right after the event."""
    if is_worth_noting(event):
        state = replace(state, notebooks=_notebooks(state, event))
    if type(event) in TELLERS:
        with suppress(Exception):
            state = replace(state, story=TELLERS[type(event)](state, event))
    if type(event) in TRACERS:
        with suppress(Exception):
            state = replace(state, traces=TRACERS[type(event)](state, event))
    return state


def _notebooks(state: State, event: Event) -> dict[Viewer, Notebook]:
    books = dict(state.notebooks)
    noted: dict[int, Notebook] = {}  # Until their first secret, seats share one notebook and so one house.
    for viewer, book in state.notebooks.items():
        if not book.spoiled and event.seen_by(state, viewer):
            if id(book) not in noted:
                noted[id(book)] = _unless_faulty(note, book, event)
            books[viewer] = noted[id(book)]
    if isinstance(event, Died | HerTurnBegan):
        for seat in state.visitors:
            if state.on_her_side(seat) and not books[seat].her_side:
                books[seat] = _unless_faulty(pooled, books[seat], books[state.ghost])
    return books


def _unless_faulty(learn: Callable[[Notebook, T], Notebook], book: Notebook, news: T) -> Notebook:
    """A notebook that has missed something would mislead, so it is emptied."""
    try:
        return learn(book, news)
    except Exception:
        return Notebook(book.values, book.ghost, book.expansion, spoiled=True)
