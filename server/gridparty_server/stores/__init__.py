"""Where rooms, rounds and records are kept."""

from gridparty_server.config import Config
from gridparty_server.errors import StoreError
from gridparty_server.stores.base import Store
from gridparty_server.stores.sqlite import SqliteStore


async def open_store(config: Config, *, url: str | None) -> Store:
    """Open the configured store for the server at `url` or, with None, for a command."""
    if not config.store.lower().startswith(("postgresql://", "postgres://")):
        return SqliteStore(config.store, serving=url is not None, fsync=config.fsync)
    try:
        from gridparty_server.stores.postgres import PostgresStore
    except ModuleNotFoundError:
        raise StoreError("Postgres needs the “cluster” extra: pip install '.[cluster]'") from None
    return await PostgresStore.open(config.store, url=url)
