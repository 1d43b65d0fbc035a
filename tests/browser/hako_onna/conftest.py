import pytest

from tests.browser.hako_onna.nights import big_table
from tests.browser.hako_onna.staging import Studio
from tests.browser.site import Site


@pytest.fixture(scope="package")
def studio(postgres):
    """One server for all the staged scenes. Its windows stay open, however slow the machine."""
    database = postgres.create_database()
    with Site(database, time_scale=100, absence_seconds=3600, overdue_seconds=3600) as site:
        yield Studio(site, database)
    postgres.drop_database(database)


@pytest.fixture(scope="module")
def big_room(studio):
    return big_table(studio.site)
