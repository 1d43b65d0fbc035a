"""The values that a room plays with in place of its game's usual ones."""

from hako_engine.game import AnyGame
from hako_engine.own_values import OwnValues, checked
from hako_server.errors import Code, RefusalError, bad_token
from hako_server.room import commands as c
from hako_server.room.events import Draft, ValuesChanged

MOST_FAULTS = 30


def accepted(game: AnyGame, given: OwnValues) -> OwnValues:
    """In their clean form, or a refusal that names each fault."""
    values, faults = checked(game.value_fields(game.default_options()), given)
    if faults := (faults or list(game.value_faults(values)))[:MOST_FAULTS]:
        raise RefusalError(Code.BAD_VALUES, " ".join(fault.message for fault in faults), faults)
    return values


def set_values(draft: Draft, command: c.SetValues) -> None:
    room = draft.room
    member = room.holder(command.token)
    if member is None:
        raise bad_token()
    if member.id != room.host:
        raise RefusalError(Code.NOT_HOST, "Only the host can change the room's values.")
    if room.match:
        raise RefusalError(Code.STARTED, "The values can be changed only in the lobby.")
    if (values := accepted(room.game, command.values)) != room.values:
        draft.emit(ValuesChanged(dict(values)))
