"""Questions to servers that the window asks in the background. `BackgroundClient` starts them."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Generic, TypeVar

from gridparty.errors import GridpartyError
from gridparty.protocol.pages import RecordTable
from gridparty_client.connection.local_server import LocalServer, existing_stores
from gridparty_client.sdk import http
from gridparty_client.sdk.address import Address, parse_server
from gridparty_client.sdk.lan import REFRESH, FoundRoom, browse

T = TypeVar("T")

_log = logging.getLogger(__name__)


class Job(Generic[T]):
    """Background work, whose fields the window reads whenever it draws.

    `value` and `error` are both None while it is `waiting`. A live job replaces them as things
    change, until `cancel`. The link's `wake` is called after each change.
    """

    def __init__(self, wake: Callable[[], object]) -> None:
        self.value: T | None = None
        self.error: GridpartyError | None = None
        self.future: Future[None] | None = None
        self._wake = wake

    @property
    def waiting(self) -> bool:
        return self.value is None and self.error is None

    def cancel(self) -> None:
        if self.future:
            self.future.cancel()

    def report(self, value: T | None, error: GridpartyError | None = None) -> None:
        if (value, str(error)) != (self.value, str(self.error)):
            self.value, self.error = value, error
            self._wake()

    async def run(self, work: Callable[["Job[T]"], Awaitable[None]]) -> None:
        try:
            await work(self)
        except Exception as error:
            self.report(None, explained(error))


def explained(error: BaseException) -> GridpartyError:
    """`error` as a sentence, even when it is a bug."""
    if isinstance(error, GridpartyError):
        return error
    _log.debug("Unexpected failure on the network thread", exc_info=error)
    return GridpartyError("Something went wrong inside gridparty: {error}", error=repr(error))


@dataclass(frozen=True, slots=True)
class Source:
    """Where records and replays are kept: on a server, or in one of this user's stores."""

    address: str | None = None
    store: str | None = None

    @contextlib.asynccontextmanager
    async def opened(self) -> AsyncIterator[Address]:
        if self.store is None:
            yield parse_server(self.address or "")
            return
        server = LocalServer(self.store, public=False)
        in_order = ThreadPoolExecutor(1)  # However early this is cancelled, close follows start.
        try:
            await asyncio.wrap_future(in_order.submit(server.ensure_running))
            yield server.address
        finally:
            closing = in_order.submit(server.close)
            in_order.shutdown(wait=False)
        await asyncio.shield(asyncio.wrap_future(closing))


Tables = list[tuple[Source, RecordTable]]


async def watch_lan(job: Job[list[FoundRoom]]) -> None:
    changed = asyncio.Event()
    async with browse(changed.set) as browser:
        while True:
            job.report(browser.rooms)
            await changed.wait()
            changed.clear()


async def watch_rooms(typed: str | Address, job: Job[list[FoundRoom]]) -> None:
    address = parse_server(typed)
    while True:
        try:
            server, listing = await http.fetch_listing(address)
            job.report([FoundRoom(Address((server,), room.code), room) for room in listing.rooms])
        except GridpartyError as error:
            job.report(None, error)
        await asyncio.sleep(REFRESH)


async def get_records(address: str | None, job: Job[Tables]) -> None:
    async def read(source: Source) -> Tables:
        async with source.opened() as server:
            return [(source, table) for table in await http.fetch_leaderboard(server)]

    sources = [Source(address)] if address else [Source(store=name) for name in existing_stores()]
    results = await asyncio.gather(*map(read, sources), return_exceptions=True)
    tables = [table for result in results if isinstance(result, list) for table in result]
    failures = [result for result in results if isinstance(result, BaseException)]
    if failures and not tables:
        raise failures[0]
    job.report(tables)


async def get_replay(source: Source, replay: str, job: Job[bytes]) -> None:
    async with source.opened() as server:
        job.report(await http.fetch_replay(server, replay))
