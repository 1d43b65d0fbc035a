"""The keys that a script makes of names from elsewhere: the server's, a game's, or another script's."""

from typing import get_args

from hako_engine.game import TABLE_CHAT
from hako_engine.hako_onna import asks, names
from hako_engine.hako_onna.values_file import HOUSE_VALUES
from hako_engine.registry import GAMES
from hako_server.errors import Code
from hako_server.network.reach import Reach
from hako_server.room.state import Gathering

AWARDS = {
    "hako-onna": ["closest_call", "boldest_lie", "last_move", "hunter", "loudest", "searcher"],
    "huhuuh": ["just_in_time", "rescues", "sharp_eyes", "flights"],
}


def keys(pattern, values):
    return {pattern.format(value) for value in values}


def needed_by_the_shell():
    return {
        *keys("error.{}", [*Code, "no_storage"]),
        *keys("reach.{}", Reach),
        *keys("gathering.{}", get_args(Gathering)),
        f"chat.channel.{TABLE_CHAT}",
        "home.guide",
        *keys("voice.link.{}", ["connecting", "direct", "relayed", "failed"]),
        *keys("voice.microphone.{}", ["insecure", "refused", "missing", "busy"]),
    }


def needed_by_the_lobby(game):
    needed = keys("game.{}", ["title", "tagline", "facts", "credit"]) | keys("bot.{}", game.bot_levels)
    needed |= keys("preset.{}", game.presets) | keys("preset.{}.hint", game.presets)
    for name, values in game.options.items():
        needed |= {f"option.{name}", *(f"option.{name}.{str(value).lower()}" for value in values)}
    for field in game.value_fields(game.default_options()):
        section = "values." + field.key.partition(".")[0]
        needed |= {*field.labels, section, f"{section}.hint"}
    if game.lead_role:
        needed |= {f"role.{game.lead_role}", "game.volunteer", "game.play.lead", "game.play.other"}
    return needed


def _hako_onna():
    rooms = {room: n for board in HOUSE_VALUES.boards.values() for room, n in board.rooms.items()}
    places = [f"{room}.{n + 1}" for room, count in rooms.items() for n in range(count)]
    powers = [*map(int, names.Power)]
    wants = [*get_args(asks.Want), "plan", "hide"]
    states = ["bare", "face_up", "stack", "ghost", "seen", "claimed", "looked", "unseen"]
    return {
        *keys("room.{}", rooms) | keys("map.short.{}", rooms),
        *keys("place.{}", places) | keys("place.{}.in", places),
        *keys("power.{}", powers) | keys("power.{}.text", powers) | keys("power.{}.when", [0, *powers]),
        *keys("tile.{}.text", ["weakness", *(tile.split("_")[0] for tile in get_args(names.Tile))]),
        *keys("diary.{}", names.DIARIES.values()),
        *keys("shadow.{}.text", states),
        *keys("ask.{}", wants) | keys("ask.said.{}", wants) | keys("ask.answer.will.{}", wants),
        *keys("ask.answer.{}", get_args(asks.Response)),
        *keys("pencil.{}", ["check", "question", "deadly"]),
        *keys("values.fault.{}", ["no_zero", "first_flip"]),
        *keys("sound.card.{}", ["down", "removed"]),
        *keys("lesson.{}", ["finish", "first_power", "first_room", "set"]),
        *keys("real_game.{}", ["lead.search", "lead.friends", "other.search", "other.friends"]),
        *("game.guide.lead", "game.guide.other", "role.visitor", "side.her_side", "chat.channel.her_side"),
    }


def reachable(game):
    """All that may be in the catalogue of a game, or of the shell, on that account."""
    if game is None:
        return needed_by_the_shell().union(*(keys("bot.{}", game.bot_levels) for game in GAMES.values()))
    lobby = needed_by_the_lobby(GAMES[game])
    hints = {f"{key}.hint" for key in lobby if key.startswith("option.") and key.count(".") == 2}
    awards = keys("award.{}", AWARDS[game]) | keys("award.{}.text", AWARDS[game])
    return lobby | hints | awards | (_hako_onna() if game == "hako-onna" else set())
