"""Every way in which the server says no."""

from collections.abc import Sequence
from enum import StrEnum

from hako_engine.own_values import ValueFault


class Code(StrEnum):
    MALFORMED = "malformed"
    UNKNOWN_GAME = "unknown_game"
    BAD_OPTION = "bad_option"
    BAD_NAME = "bad_name"
    BAD_TEXT = "bad_text"
    BAD_TOKEN = "bad_token"
    BAD_TICKET = "bad_ticket"
    REMOVED = "removed"
    BAD_ORIGIN = "bad_origin"
    OTHER_SIDE = "other_side"
    NO_ROOM = "no_room"
    NO_PLAYER = "no_player"
    NO_REPLAY = "no_replay"
    NOT_FOUND = "not_found"
    BAD_METHOD = "bad_method"
    HELLO_TIMEOUT = "hello_timeout"
    ROOM_FULL = "room_full"
    STARTED = "started"
    NAME_TAKEN = "name_taken"
    TOO_MANY_WATCHERS = "too_many_watchers"
    TOO_MANY_SOCKETS = "too_many_sockets"
    ROOM_EXHAUSTED = "room_exhausted"
    ROOM_BROKEN = "room_broken"
    STALE = "stale"
    ILLEGAL = "illegal"
    TOO_LARGE = "too_large"
    RATE_LIMITED = "rate_limited"
    INTERNAL = "internal"
    UNAVAILABLE = "unavailable"
    KEPT_OUT = "kept_out"
    BAD_VALUES = "bad_values"
    NOT_HOST = "not_host"


class RefusalError(Exception):
    """Nothing changed. The message is for whoever asked, and depends on no secret."""

    def __init__(self, code: Code, message: str, faults: Sequence[ValueFault] = ()) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.faults = tuple(faults)

    def copy(self) -> "RefusalError":
        """Keep one, and raise another: a traceback would tie whatever keeps it into a reference cycle."""
        return RefusalError(self.code, self.message, self.faults)


def no_room() -> RefusalError:
    return RefusalError(Code.NO_ROOM, "No room has that code. Check the letters; or the room has expired.")


def bad_token() -> RefusalError:
    return RefusalError(Code.BAD_TOKEN, "That token opens no seat in this room.")


def broken_room() -> RefusalError:
    return RefusalError(
        Code.ROOM_BROKEN, "This room's saved game does not open. Tell whoever runs the server."
    )


def unavailable() -> RefusalError:
    return RefusalError(Code.UNAVAILABLE, "The server's database is not answering. Try again in a moment.")


def too_many(what: str) -> RefusalError:
    return RefusalError(Code.RATE_LIMITED, f"Too many {what}. Wait a moment, and try again.")
