"""Asking a bot what it would do in a scene."""

from collections import Counter
from random import Random

from hako_engine.hako_onna.events.ending import GhostsShown
from hako_engine.hako_onna.events.tiles import LeftFaceUp, Peeked, PutBack, Saw
from tests.engine.hako_onna.scenes import GAME, GHOST, SEATS, A


def bot_in(game, who, level="normal"):
    """A bot that has watched the whole scene from this seat."""
    seat, state = SEATS[who], GAME.begin(game.events[0])
    bot = GAME.bot(level, seat)
    bot.observe(game.events[0])
    for event in game.events[1:]:
        state = GAME.evolve(state, event)
        if GAME.observe(state, event, seat):
            bot.observe(event)
    return bot


def choices(game, who, level="normal", times=12):
    bot = bot_in(game, who, level)
    return [bot.choose(game.view(who), game.legal(who), Random(seed)) for seed in range(times)]


def does(game, who, level="normal", times=12):
    """The bot's usual action: the one that it takes with most seeds."""
    ((action, count),) = Counter(choice.action for choice in choices(game, who, level, times)).most_common(1)
    assert count > times / 2, f"no usual action; {action} came {count} times in {times}"
    return action


def may_do(game, who, level="normal"):
    return {choice.action for choice in choices(game, who, level)}


def says(game, who):
    return set(choices(game, who, times=1)[0].remarks)


def show_her(game):
    """Everybody learns where she hides."""
    game.emit(GhostsShown(game.state.hidden[GHOST], (GHOST,)))


def saw(game, shadow, seat=A):
    game.emit(Peeked(seat, shadow), Saw((seat,), shadow, game.state.tiles[shadow]), PutBack(seat, shadow))


def searched_all_but(game, *shadows):
    """Everybody knows that the other shadows hold blanks."""
    for shadow, tile in game.state.tiles.items():
        if shadow not in shadows and tile == "blank" and shadow not in game.state.hidden.values():
            game.emit(Peeked(A, shadow), LeftFaceUp(shadow, "blank"))
