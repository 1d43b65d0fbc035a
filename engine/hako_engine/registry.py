"""The games that a server offers. A new game is one more entry here."""

from collections.abc import Mapping

from hako_engine.game import AnyGame
from hako_engine.hako_onna.game import HakoOnna
from hako_engine.huhuuh import Huhuuh

_ALL: tuple[AnyGame, ...] = (HakoOnna(), Huhuuh())

GAMES: Mapping[str, AnyGame] = {game.id: game for game in _ALL}
