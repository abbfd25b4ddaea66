"""Group commit: the one place where a room's output is let go, after its events are saved."""

import asyncio
import logging
from collections.abc import Iterable
from time import perf_counter
from typing import TYPE_CHECKING

from gridparty.errors import Refusal
from gridparty.protocol import Close
from gridparty_server.errors import StoreError
from gridparty_server.metrics import Metrics
from gridparty_server.stores.base import Store, Write

if TYPE_CHECKING:
    from gridparty_server.room import Room

log = logging.getLogger(__name__)

GATHER_S = 0.002
"""The least time between commits. A move on an idle server waits for none of it."""


def store_failed() -> Refusal:
    return Refusal(
        "store_failed", "The server cannot save moves just now. Play goes on when it can again."
    )


class Journal:
    def __init__(self, store: Store, metrics: Metrics) -> None:
        self._store = store
        self._metrics = metrics
        self._waiting: dict[Room, None] = {}
        self._wake = asyncio.Event()
        self._working = True
        self._closing = False
        self._task = asyncio.create_task(self._run())

    @property
    def healthy(self) -> bool:
        return self._working and self._store.leased

    def enqueue(self, room: "Room") -> None:
        """Note that a room has something to save or to send."""
        self._waiting[room] = None
        self._wake.set()

    def fail(self, error: StoreError) -> None:
        if self._working:
            log.error("%s Play waits until it works again.", error)
        self._working = False

    async def probe(self) -> None:
        """Find out whether a failed store is back. Raises `StoreError` if it is not."""
        if not self._working:
            await self._store.commit([])
            self._working = True
            log.warning("The store works again.")

    async def close(self) -> None:
        """Save and send all that is waiting."""
        self._closing = True
        self._wake.set()
        await self._task

    async def _run(self) -> None:
        while self._waiting or not self._closing:
            if not self._waiting:
                await self._wake.wait()
            self._wake.clear()
            if await self._flush_waiting() and not self._closing:
                await asyncio.sleep(GATHER_S)

    async def _flush_waiting(self) -> bool:
        rooms, self._waiting = self._waiting, {}
        try:
            return await self._flush(rooms)
        except Exception:
            log.exception("A commit failed. Its rooms will be loaded again")
            for room in rooms:
                room.abandon(None, code=Close.BUG)
            return False

    async def _flush(self, rooms: Iterable["Room"]) -> bool:
        """Returns whether there was anything to commit."""
        batch = [(room, *taken) for room in rooms if (taken := room.take())]
        writes = [write for _, write, _ in batch if write]
        lost = await self._commit(writes) if writes else set()
        leased = self._store.leased
        for room, write, outbox in batch:
            if not leased or (lost is None and write):
                room.abandon(store_failed(), outbox)
            elif lost and room.code in lost:
                room.abandon(None, outbox)
            else:
                outbox.release()
                room.saved()
        return bool(writes)

    async def _commit(self, writes: list[Write]) -> set[str] | None:
        """The rooms that another node has taken, or None if the commit failed."""
        began = perf_counter()
        try:
            return await self._store.commit(writes)
        except StoreError as error:
            self.fail(error)
            return None
        finally:
            self._metrics.commit.observe(perf_counter() - began)
