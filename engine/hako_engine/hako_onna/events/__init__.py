"""Everything that can happen: who observes it, and how it changes the state.

Events are the stored format. A new field needs a default, and no name or meaning ever changes.
"""

from collections.abc import Iterator

from hako_engine.hako_onna.events import asking, ending, her_turn, items, powers, remarks, setup, tiles, turns
from hako_engine.hako_onna.events.base import Event


def _kinds() -> Iterator[type[Event]]:
    for module in (setup, turns, tiles, items, powers, her_turn, ending, remarks, asking):
        for kind in vars(module).values():
            if isinstance(kind, type) and issubclass(kind, Event) and kind.__module__ == module.__name__:
                yield kind


EVENT_KINDS = tuple(_kinds())
