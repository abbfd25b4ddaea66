"""Running the SQL that both stores share on SQLite."""

import asyncio
import sqlite3
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

from gridparty_server.errors import StoreError
from gridparty_server.stores.sqlite import file

INTERRUPT_EVERY_S = 0.01


def failure(error: sqlite3.Error) -> StoreError:
    return StoreError("The store failed: {reason}.", reason=str(error))


def run(db: sqlite3.Connection, statement: str, values: Sequence[object]) -> list[Any]:
    return db.execute(statement.replace("$", "?"), values).fetchall()


class SqliteTransaction:
    """Nothing here really waits, so no other task runs until the transaction ends."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    async def run(self, statement: str, *values: object) -> list[Any]:
        return run(self._db, statement, values)

    async def run_many(self, statement: str, rows: Sequence[Sequence[object]]) -> None:
        self._db.executemany(statement.replace("$", "?"), rows)


class Reader:
    """A connection and a thread for queries. With a write-ahead log they hold no commit up."""

    def __init__(self, path: Path) -> None:
        self._db = file.connect(path)
        self._thread = ThreadPoolExecutor(1, "store-reader")

    async def read(self, query: str, values: Sequence[object]) -> list[Any]:
        try:
            job = self._thread.submit(run, self._db, query, values)
        except RuntimeError:
            raise StoreError("The store is closed.") from None
        return await asyncio.wrap_future(job)

    def close(self) -> None:
        """Queries that are running or waiting are cut short."""
        last = self._thread.submit(int)
        self._thread.shutdown(wait=False)
        while wait([last], INTERRUPT_EVERY_S).not_done:
            self._db.interrupt()
        self._db.close()
