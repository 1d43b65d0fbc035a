"""Huhuuh!, Ullrich Eikenberg's co-operative dice game: get twelve ghosts home before sunrise."""

from hako_engine.huhuuh.game import Huhuuh

__all__ = ["Huhuuh"]
