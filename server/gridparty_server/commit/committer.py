"""Group commit: the one place where a room's output is let go, after its events are saved."""

import asyncio
import logging
from collections.abc import Iterable
from time import monotonic, sleep
from typing import TYPE_CHECKING

from gridparty.errors import Refusal
from gridparty.protocol import Close
from gridparty_server.commit.pacing import Pacer
from gridparty_server.errors import StoreError
from gridparty_server.ops.metrics import Metrics
from gridparty_server.stores.base import Store, Write

if TYPE_CHECKING:
    from gridparty_server.rooms.room import Room

log = logging.getLogger(__name__)


def store_failed() -> Refusal:
    return Refusal(
        "store_failed", "The server cannot save moves just now. Play goes on when it can again."
    )


class Committer:
    def __init__(self, store: Store, metrics: Metrics) -> None:
        self.pacer = Pacer()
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
            began = monotonic()
            if written := await self._flush_waiting():
                await asyncio.sleep(0)  # uvloop sends what was written at the end of its turn.
                if (rest_s := self.pacer.rest_until(began, written) - monotonic()) > 0:
                    sleep(rest_s)
                    await asyncio.sleep(0)  # Read what came meanwhile.

    async def _flush_waiting(self) -> set[str]:
        rooms, self._waiting = self._waiting, {}
        try:
            return await self._flush(rooms)
        except Exception:
            log.exception("A commit failed. Its rooms will be loaded again")
            for room in rooms:
                room.abandon(None, code=Close.BUG)
            return set()

    async def _flush(self, rooms: Iterable["Room"]) -> set[str]:
        """Returns the codes of the rooms that had something to commit."""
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
        return {write.code for write in writes}

    async def _commit(self, writes: list[Write]) -> set[str] | None:
        """The rooms that another node has taken, or None if the commit failed."""
        began = monotonic()
        try:
            return await self._store.commit(writes)
        except StoreError as error:
            self.fail(error)
            return None
        finally:
            self._metrics.commit.observe(monotonic() - began)
