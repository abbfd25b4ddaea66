"""What a server does for its people by itself: tallies, bans, erasures and expiry."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable

from gridparty.errors import Refusal
from gridparty.protocol import Close
from gridparty_server.errors import StoreError
from gridparty_server.people import erasure, keys
from gridparty_server.people.service import People
from gridparty_server.rooms.registry import Rooms

log = logging.getLogger(__name__)

EVERY_S = 1
HURRIED_S = 0.05
EXPIRE_EVERY_S = 600


class Upkeep:
    def __init__(
        self, people: People, rooms: Rooms, on_erased: Callable[[], None] = lambda: None
    ) -> None:
        self._people = people
        self._store = people.store
        self._rooms = rooms
        self._on_erased = on_erased
        self._expire_at = 0.0
        self._erasing: list[str] = []

    async def run(self) -> None:
        while True:
            hurry = False
            try:
                hurry = await self.step()
            except (StoreError, Refusal) as error:
                log.debug("The upkeep of people waits for the store: %s", error)
            except Exception:
                log.exception("The upkeep of people failed")
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(HURRIED_S if hurry else EVERY_S):
                    await self._people.erasing.wait()
            self._people.erasing.clear()

    async def step(self) -> bool:
        """Returns whether the next should follow soon."""
        await self._enforce_bans()
        more = await self._people.tally.catch_up()
        more |= await self._erase()
        if (now := time.time()) >= self._expire_at:
            more |= (left := await keys.expire(self._store, now))
            self._expire_at = now if left else now + EXPIRE_EVERY_S
        return more

    async def _enforce_bans(self) -> None:
        before, self._people.banned = self._people.banned, await keys.all_banned(self._store)
        if new := self._people.banned - before:
            for room in list(self._rooms.live.values()):
                erasure.send_away(room, new, Close.KICKED)

    async def _erase(self) -> bool:
        """A new erasure mostly waits for one commit, so its second step comes soon."""
        before, self._erasing = self._erasing, await erasure.unfinished(self._store)
        for person in self._erasing:
            await erasure.carry_on(self._store, self._rooms, person)
        if before or self._erasing:
            self._on_erased()
        return not set(before).issuperset(self._erasing)
