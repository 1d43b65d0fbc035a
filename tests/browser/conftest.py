import pytest

from tests.browser.chromium import launch
from tests.browser.people import People
from tests.browser.site import Site


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session: while Playwright runs, this thread can start no other event loop."""
    with launch() as browser:
        yield browser


@pytest.fixture
def open_site(postgres_url, stack):
    """`open_site(**settings)` starts a server on Postgres."""
    return lambda **settings: stack.enter_context(Site(postgres_url, **settings))


@pytest.fixture(scope="module")
def _shared_site(postgres, request):
    database = postgres.create_database()
    with Site(database, **getattr(request.module, "SITE_SETTINGS", {})) as site:
        yield site
    postgres.drop_database(database)


@pytest.fixture
def site(_shared_site):
    """Rooms share nothing, so one server does for a whole module, with its `SITE_SETTINGS` if it has any."""
    yield _shared_site
    _shared_site.dismiss_clients()
    if not _shared_site.server.running:
        _shared_site.server.start()


@pytest.fixture
def people(browser):
    """Makes people, each with a browser of their own. A console error in any of them fails the test."""
    people = People(browser)
    yield people
    people.close()
    assert not people.faults, "\n".join(people.faults)
