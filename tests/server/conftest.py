import logging

import pytest

from tests.server.local import LocalNode


@pytest.fixture
def local(stack):
    """`local(database_url, **settings)` starts a `LocalNode` that ends with the test."""
    return lambda *arguments, **settings: stack.enter_context(LocalNode(*arguments, **settings))


@pytest.fixture
def node(local, database_url):
    return local(database_url)


@pytest.fixture(autouse=True)
def errors_logged(caplog):
    """A test fails if the server logged an error, unless it calls this to collect them."""
    collected = []

    def collect():
        found = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR and r not in collected]
        collected.extend(found)
        return [record.getMessage() for record in found]

    yield collect
    assert collect() == []
