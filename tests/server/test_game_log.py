import pytest
from msgspec import Struct

from hako_server.room.log import MOVES_PER_PAGE, Log


class Counted(Struct, frozen=True, tag=True):
    numbers: tuple[int, ...]


@pytest.mark.parametrize("length", [0, 1, MOVES_PER_PAGE - 1, MOVES_PER_PAGE, 2 * MOVES_PER_PAGE + 3])
def test_a_log_gives_back_its_moves_from_any_place(length):
    moves = [(Counted((n,)), Counted((n, n))) for n in range(length)]
    log = Log(Counted)
    for move in moves:
        log = log.plus(move)
    assert log.length == length
    assert len(log.latest) < MOVES_PER_PAGE
    for start in range(length + 1):
        assert log.in_order(start) == moves[start:]
