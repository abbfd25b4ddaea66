"""A node's lease: for as long as it lasts, no other node takes this one's rooms."""

import asyncio
import contextlib
import logging
import random
from time import monotonic
from uuid import uuid4

from gridparty_server.errors import StoreError
from gridparty_server.stores.migrations import FORMAT
from gridparty_server.stores.postgres.placement import Placement
from gridparty_server.stores.postgres.pool import Pool

log = logging.getLogger(__name__)

HEARTBEAT_S = 1.0
LEASE_S = 5.0
"""On the database's clock, from when it gets a heartbeat."""
TRUSTED_FOR_S = 4.5
"""On this node's clock, from before it sends one. So the node is the first to give up."""
RETRY_S = 0.2
RESIGN_WITHIN_S = 0.3

_UNTIL = f"now() + interval '{LEASE_S} s'"
_JOIN = f"""
INSERT INTO nodes (url, id, expires, format) VALUES ($1, $2, {_UNTIL}, {FORMAT})
ON CONFLICT (url) DO UPDATE SET id = $2, load = 0, expires = excluded.expires
WHERE nodes.expires <= now() OR nodes.id IN ($2, $3)
RETURNING id
"""
_RENEW = f"""
WITH renewed AS (
    UPDATE nodes SET load = $2, expires = {_UNTIL} WHERE id = $1 AND expires > now() RETURNING id
)
SELECT url, load, expires > {_UNTIL} - interval '{1.5 * HEARTBEAT_S} s' AS punctual
FROM nodes WHERE EXISTS (SELECT FROM renewed)
"""
_RESIGN = f"UPDATE nodes SET expires = now() - interval '{LEASE_S} s' WHERE id = $1"


class Lease:
    """Once lapsed it stays so, whatever answers arrive late. `take` starts one under a new id."""

    def __init__(self, dsn: str, url: str) -> None:
        self.url = url
        self.id = self._next_id = uuid4()
        self.load = 0
        """What the next heartbeat will report."""
        self._others: list[str] = []
        self.placement = Placement(url)
        self._pool = Pool(dsn, 1, 2 * HEARTBEAT_S)
        self._deadline = 0.0
        self._heart: asyncio.Task[None] | None = None

    @property
    def held(self) -> bool:
        return monotonic() < self._deadline

    @property
    def others(self) -> list[str]:
        """The other nodes: those that seem well, then those that went lately and may be back.

        Clients try them in order. Each gets its own, so that not all flee to the same node.
        """
        shuffled = random.sample(self._others, len(self._others))
        return sorted(shuffled, key=lambda url: url not in self.placement.loads)

    async def take(self) -> None:
        """Join the cluster. A node that crashed at this address is first given time to expire."""
        await self._stop_heart()
        give_up_at = monotonic() + LEASE_S + HEARTBEAT_S
        while not await self._pool.fetch(_JOIN, self.url, self._next_id, self.id):
            if monotonic() > give_up_at:
                raise StoreError(
                    "Another node is running as {url}. Give each its own --advertise-url.",
                    url=self.url,
                )
            await asyncio.sleep(RETRY_S)
        self.id, self._next_id = self._next_id, uuid4()
        self._deadline = await self._renew()
        self._heart = asyncio.create_task(self._beat())

    async def resign(self) -> None:
        """Let others take over now. If Postgres cannot be told, they do when the lease is out."""
        self._deadline = 0.0
        with contextlib.suppress(StoreError, TimeoutError):
            async with asyncio.timeout(RESIGN_WITHIN_S):
                if self._heart:
                    await self._stop_heart()
                    await self._pool.fetch(_RESIGN, self.id)
        self._pool.close()

    async def _beat(self) -> None:
        pause = HEARTBEAT_S
        while self.held:
            await asyncio.sleep(pause)
            try:
                if self.held:
                    deadline = await self._renew()
                    self._deadline = deadline if self.held else 0.0
                pause = HEARTBEAT_S
            except StoreError as error:
                log.debug("A heartbeat failed: %s", error)
                pause = RETRY_S

    async def _renew(self) -> float:
        """Returns until when the lease can be trusted."""
        sent_at = monotonic()
        nodes = await self._pool.fetch(_RENEW, self.id, self.load)
        if not nodes:
            return 0.0
        self._others = [url for url, _, _ in nodes if url != self.url]
        self.placement.loads = {url: load for url, load, punctual in nodes if punctual}
        return sent_at + TRUSTED_FOR_S

    async def _stop_heart(self) -> None:
        if heart := self._heart:
            heart.cancel()
            await asyncio.wait([heart])
