"""Bots for the ghost, the visitors and the Hakobito. docs/bots.md says how they think."""

from collections.abc import Callable, Mapping

from hako_engine.game import Bot, Seat
from hako_engine.hako_onna.actions import Action
from hako_engine.hako_onna.bots import weights
from hako_engine.hako_onna.bots.player import Player, Wanderer
from hako_engine.hako_onna.bots.search import Searcher
from hako_engine.hako_onna.events.base import Event
from hako_engine.hako_onna.view import View

LEVELS: Mapping[str, Callable[[Seat], Bot[Action, Event, View]]] = {
    "random": lambda seat: Wanderer(),
    "easy": lambda seat: Player(seat, weights.EASY_VISITOR, weights.EASY_GHOST),
    "normal": lambda seat: Player(seat, weights.NORMAL_VISITOR, weights.NORMAL_GHOST),
    "hard": Searcher,
}
