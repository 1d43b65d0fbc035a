from contextlib import ExitStack
from functools import cache
from random import Random

import pytest
from playwright.sync_api import sync_playwright

from hako_server.runtime import Runtime
from tests.browser.chromium import launch
from tests.browser.people import People
from tests.browser.site import Site
from tests.server.local import LocalNode


@pytest.fixture(scope="package")
def playwright():
    """Not for the whole session: while Playwright runs, this thread can start no other event loop."""
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def crowd(playwright):
    with launch(playwright=playwright) as browser:
        yield People(browser)


@pytest.fixture
def open_site(postgres_url, stack):
    """`open_site(**settings)` starts a server on Postgres."""
    return lambda **settings: stack.enter_context(Site(postgres_url, **settings))


@pytest.fixture
def seeded(sqlite_url, stack):
    """`seeded(**settings)` is the address of a server whose luck is the same in every run."""
    return lambda **settings: (
        stack.enter_context(LocalNode(sqlite_url, Runtime(rng=Random(0)), **settings)).url
    )


@pytest.fixture(scope="package")
def _shared_site(postgres):
    with ExitStack() as sites:
        yield cache(lambda **settings: sites.enter_context(Site(postgres.create_database(), **settings)))


@pytest.fixture
def site(_shared_site, request):
    """Rooms share nothing, so one server does for all modules with the same `SITE_SETTINGS`, or none."""
    site = _shared_site(**getattr(request.module, "SITE_SETTINGS", {}))
    yield site
    site.dismiss_clients()
    if not site.server.running:
        site.server.start()


@pytest.fixture
def people(crowd):
    """Makes people, each with a browser of their own. A console error or a tap that does not show at once
    fails the test."""
    yield crowd
    faults = crowd.close()
    assert not faults, "\n".join(faults)
