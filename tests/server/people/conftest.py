import pytest

from tests.support.club import Person
from tests.support.postgres import postgres
from tests.support.servers import running_server

__all__ = ["postgres"]


@pytest.fixture(params=["sqlite", "postgres"])
def database(request):
    return request.getfixturevalue("postgres") if request.param == "postgres" else None


@pytest.fixture
async def location(database, tmp_path):
    return await database.emptied() if database else str(tmp_path / "store.db")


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
