"""The bad network is as bad as other tests take it to be."""

import socket
import time

import psycopg
import pytest

from tests.support.waiting import LOOPBACK, PATIENCE


@pytest.fixture
def wire(stack, proxy):
    listener = stack.enter_context(socket.create_server((LOOPBACK, 0)))
    network = proxy(listener.getsockname()[1])

    def dial():
        near = stack.enter_context(socket.create_connection((LOOPBACK, network.port), PATIENCE))
        far = stack.enter_context(listener.accept()[0])
        far.settimeout(PATIENCE)
        far.send(b"?")
        assert near.recv(9) == b"?"
        return near, far

    return network, dial


def hears_nothing(end):
    end.settimeout(0.3)
    with pytest.raises(TimeoutError):
        end.recv(9)
    end.settimeout(PATIENCE)


def test_a_delay_holds_data_back_and_a_cut_ends_the_connection(wire):
    network, dial = wire
    near, far = dial()
    network.delay = 0.2
    sent = time.monotonic()
    near.send(b"boo")
    assert far.recv(9) == b"boo"
    assert time.monotonic() - sent >= 0.2
    network.cut()
    assert near.recv(9) == far.recv(9) == b""


def test_a_stall_loses_nothing(wire):
    network, dial = wire
    near, far = dial()
    network.stalled = True
    near.send(b"boo")
    hears_nothing(far)
    network.stalled = False
    assert far.recv(9) == b"boo"


def test_silence_swallows_even_a_close_but_spares_new_connections(wire):
    network, dial = wire
    near, far = dial()
    network.silence()
    near.send(b"boo")
    near.close()
    hears_nothing(far)
    dial()


def test_each_test_gets_an_empty_database(postgres_url):
    with psycopg.connect(postgres_url) as connection:
        assert connection.execute("SELECT * FROM pg_tables WHERE schemaname = 'public'").fetchall() == []
