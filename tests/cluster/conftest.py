import pytest

from gridparty_server.ops.config import Config
from gridparty_server.stores import open_store
from tests.support.postgres import postgres

__all__ = ["postgres"]


@pytest.fixture
async def dsn(postgres):
    """An empty database."""
    return await postgres.emptied()


@pytest.fixture
async def join(dsn):
    """`await join("red")` opens the store as the node ws://red, and `join(None)` as a command."""
    stores = []

    async def join(name, location=dsn):
        stores.append(await open_store(Config(store=location), url=name and f"ws://{name}"))
        return stores[-1]

    yield join
    for store in stores:
        await store.close()
