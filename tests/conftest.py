import gc
import os
import sys
from contextlib import ExitStack

import hypothesis
import pytest

from tests.support import scale
from tests.support.postgres import HOW_TO_GET, Postgres, find_postgres
from tests.support.proxy import Proxy
from tests.support.server import Server, environment

# Servers made inside this process get the same guards as child processes: see `environment`.
_guarded = {key: value for key, value in environment().items() if key.startswith("HAKO_")}
for _key in [key for key in os.environ if key.startswith("HAKO_") and not key.startswith("HAKO_TEST_")]:
    del os.environ[_key]
os.environ.update(_guarded)

# Only a soak looks for new examples, so that any other run can be repeated.
hypothesis.settings.register_profile("hako", derandomize=not scale.FULL, deadline=None)
hypothesis.settings.load_profile("hako")

Server.may_fork = sys.platform == "linux" and not scale.FULL

gc.set_threshold(50_000)  # Or the collector spends its time walking through modules and collected tests.


def pytest_collection_finish():
    gc.freeze()


def pytest_collection_modifyitems(config, items):
    if scale.FULL:
        for item in items:
            item.add_marker(pytest.mark.timeout(4 * 60 * 60), append=False)
    elif long := [item for item in items if item.get_closest_marker("soak")]:
        config.hook.pytest_deselected(items=long)
        items[:] = [item for item in items if item not in long]


def _fail_if_skipped_in_ci(report):
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"CI skips nothing. {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_skipped_in_ci((yield))


@pytest.fixture(scope="session")
def postgres_programs():
    return find_postgres() or pytest.skip(HOW_TO_GET)


@pytest.fixture(scope="session")
def postgres(postgres_programs):
    """One cluster for each test process. A test that stops Postgres makes its own."""
    with Postgres(postgres_programs) as cluster:
        yield cluster


@pytest.fixture
def postgres_url(postgres, stack):
    """Dropped by `stack`, after the servers that use it have stopped."""
    url = postgres.create_database()
    stack.callback(postgres.drop_database, url)
    return url


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'hako.sqlite3'}"


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    """An empty database of each kind in turn."""
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def serve(stack):
    """`serve(database_url, *flags, **settings)` starts a `Server` that ends with the test."""
    return lambda *arguments, **settings: stack.enter_context(Server(*arguments, **settings))


@pytest.fixture
def proxy(stack):
    """`proxy(port, delay=…)` starts a `Proxy` that ends with the test."""
    return lambda *arguments, **options: stack.enter_context(Proxy(*arguments, **options))


@pytest.fixture
def distant(postgres, postgres_url, proxy):
    """The test's database behind a proxy: the proxy, and the URL that goes through it."""
    network = proxy(postgres.port)
    return network, postgres_url.replace(f":{postgres.port}/", f":{network.port}/")
