"""The fold itself: each page of the notebook says which events it learns from."""

from collections.abc import Callable, Mapping
from typing import Any

from hako_engine.hako_onna.events.base import Event
from hako_engine.hako_onna.events.setup import Began
from hako_engine.hako_onna.notebook import ghosts, tiles, trails
from hako_engine.hako_onna.notebook.notes import Notebook

Learner = Callable[[Notebook, Any], Notebook]

# Tiles come first, because what she may have moved depends on where she was before her move.
_PAGES: tuple[Mapping[type[Event], Learner], ...] = (tiles.LEARNERS, ghosts.LEARNERS)
_LEARNERS = {kind: [page[kind] for page in _PAGES if kind in page] for page in _PAGES for kind in page}


def new_notebook(began: Began) -> Notebook:
    return trails.placed(
        Notebook(began.values, began.ghost, began.options.expansion), "safe", began.values.safe
    )


def is_worth_noting(event: Event) -> bool:
    return type(event) in _LEARNERS


def note(notebook: Notebook, event: Event) -> Notebook:
    for learn in _LEARNERS.get(type(event), ()):
        notebook = learn(notebook, event)
    return notebook
