"""The games that a server offers. A new game is one more entry here."""

from collections.abc import Mapping

from hako_engine.game import AnyGame

_ALL: tuple[AnyGame, ...] = ()

GAMES: Mapping[str, AnyGame] = {game.id: game for game in _ALL}
