"""A node's lease: for as long as it lasts, no other node takes this one's rooms."""

import asyncio
import contextlib
import logging
import random
import threading
from dataclasses import dataclass, field
from time import monotonic
from uuid import UUID, uuid4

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
HUNG_AFTER_S = 20.0
"""A busy node keeps its lease. One whose event loop has stood still this long lets it lapse."""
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


@dataclass(slots=True)
class _Term:
    """One lease, from its taking until it lapses or is given up."""

    id: UUID
    deadline: float = 0.0
    over: threading.Event = field(default_factory=threading.Event)

    @property
    def held(self) -> bool:
        if monotonic() >= self.deadline:
            self.over.set()
        return not self.over.is_set()


class Lease:
    """Once lapsed it stays so, whatever answers arrive late. `take` starts one under a new id.

    The heartbeat has a thread to itself, so that a busy event loop does not miss it.
    """

    def __init__(self, dsn: str, url: str) -> None:
        self.url = url
        self._next_id = uuid4()
        self._term = _Term(self._next_id)
        self.load = 0
        """What the next heartbeat will report."""
        self._others: list[str] = []
        self.placement = Placement(url)
        self._pool = Pool(dsn, 1, 2 * HEARTBEAT_S)
        self._dsn = dsn
        self._loop_ran_at = 0.0
        self._watch: asyncio.TimerHandle | None = None

    @property
    def id(self) -> UUID:
        return self._term.id

    @property
    def held(self) -> bool:
        return self._term.held

    @property
    def others(self) -> list[str]:
        """The other nodes: those that seem well, then those that went lately and may be back.

        Clients try them in order. Each gets its own, so that not all flee to the same node.
        """
        shuffled = random.sample(self._others, len(self._others))
        return sorted(shuffled, key=lambda url: url not in self.placement.loads)

    async def take(self) -> None:
        """Join the cluster. A node that crashed at this address is first given time to expire."""
        self._term.over.set()
        give_up_at = monotonic() + LEASE_S + HEARTBEAT_S
        while not await self._pool.fetch(_JOIN, self.url, self._next_id, self.id):
            if monotonic() > give_up_at:
                raise StoreError(
                    "Another node is running as {url}. Give each its own --advertise-url.",
                    url=self.url,
                )
            await asyncio.sleep(RETRY_S)
        term, self._next_id = _Term(self._next_id), uuid4()
        self._term = _Term(term.id)
        term.deadline = await self._renew(self._pool, term.id)
        self._term = term
        self._note_loop_running()
        threading.Thread(target=self._beat, args=[term], name="lease", daemon=True).start()

    async def resign(self) -> None:
        """Let others take over now. If Postgres cannot be told, they do when the lease is out."""
        self._term.over.set()
        if watch := self._watch:
            self._watch = None
            watch.cancel()
            with contextlib.suppress(StoreError, TimeoutError):
                async with asyncio.timeout(RESIGN_WITHIN_S):
                    await self._pool.fetch(_RESIGN, self.id)
        self._pool.close()

    def _note_loop_running(self) -> None:
        if self._watch:
            self._watch.cancel()
        self._loop_ran_at = monotonic()
        self._watch = asyncio.get_running_loop().call_later(HEARTBEAT_S, self._note_loop_running)

    def _beat(self, term: _Term) -> None:
        pool, pause = Pool(self._dsn, 1, 2 * HEARTBEAT_S), HEARTBEAT_S
        with asyncio.Runner() as runner, contextlib.closing(pool):
            while not term.over.wait(pause) and term.held:
                pause = RETRY_S
                if monotonic() - self._loop_ran_at > HUNG_AFTER_S:
                    continue
                try:
                    deadline = runner.run(self._renew(pool, term.id))
                except StoreError as error:
                    log.debug("A heartbeat failed: %s", error)
                else:
                    term.deadline, pause = deadline if term.held else 0.0, HEARTBEAT_S

    async def _renew(self, pool: Pool, lease: UUID) -> float:
        """Returns until when the lease can be trusted."""
        sent_at = monotonic()
        nodes = await pool.fetch(_RENEW, lease, self.load)
        if not nodes:
            return 0.0
        self._others = [url for url, _, _ in nodes if url != self.url]
        self.placement.loads = {url: load for url, load, punctual in nodes if punctual}
        return sent_at + TRUSTED_FOR_S
