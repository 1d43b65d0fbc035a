"""Views are rendered after every move, and most of their parts are as they were.

A part that is the very same object as before also costs nothing to diff.
"""

from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple

from hako_engine.game import Viewer

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


class Memo:
    """The last result of each pure function for each viewer. All the states of a game share one.

    It only saves work, so it is no part of a state's value: any two are equal.
    """

    def __init__(self) -> None:
        self._last: dict[tuple[Viewer, object], tuple[object, Any]] = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Memo)

    def __hash__(self) -> int:
        return 0

    def call(
        self, viewer: Viewer, function: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        last = self._last.get((viewer, function))
        if last is None or last[0] != arguments:
            last = self._last[viewer, function] = (arguments, function(*arguments))
        result: Result = last[1]
        return result
