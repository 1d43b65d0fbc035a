"""A real game draws from the operating system, and nothing secret follows from its code or the clock."""

from random import SystemRandom

from hako_server.runtime import Runtime
from tests.server.local import LocalNode, ManualClock
from tests.support.client import Table


def test_a_node_has_no_seed_or_generator_state_to_leak():
    assert isinstance(Runtime().rng, SystemRandom)


def test_two_games_with_the_same_code_clock_and_choices_are_dealt_differently(tmp_path, stack):
    deals = []
    for twin in range(2):
        runtime = Runtime(clock=ManualClock(), new_code=lambda: "HAKO")
        node = stack.enter_context(LocalNode(f"sqlite:///{tmp_path / str(twin)}", runtime))
        table = stack.enter_context(Table(node.url, house="classic", items="dealt"))
        table.start().play(moves=6)
        deals.append(node.node.rooms["HAKO"].room.match.state)
    assert deals[0].her.code == deals[1].her.code
    assert deals[0].tiles != deals[1].tiles
