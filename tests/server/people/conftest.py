import pytest

from tests.support.club import Person
from tests.support.postgres import database, location, postgres
from tests.support.servers import running_server

__all__ = ["database", "location", "postgres"]


@pytest.fixture
async def club(location):
    async with running_server(store=location, timezone="UTC", rate_limit=0) as server:
        yield server


@pytest.fixture
def red(club):
    return Person(club, "Red player")


@pytest.fixture
def blue(club):
    return Person(club, "蓝 player")
