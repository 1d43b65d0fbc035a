"""Tests wait for conditions, never for a length of time."""

import random
import socket
import time

PATIENCE = 60.0
"""Long enough for an overloaded machine. Only a failing test waits it out."""

LOOPBACK = "127.0.0.1"


def wait_until(condition, what="the condition", timeout=PATIENCE):
    """Returns the first true value of `condition()`."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {timeout:g} s for {what}")
        time.sleep(0.03)
    return value


def free_port():
    """From below the ephemeral range, so that no outgoing connection takes it during a restart."""
    for port in random.SystemRandom().sample(range(12000, 32000), 100):
        with socket.socket() as probe:
            try:
                probe.bind((LOOPBACK, port))
            except OSError:
                continue
        return port
    raise OSError("no free port")


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0
