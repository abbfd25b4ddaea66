"""Limits by rate, for one connection and for one address."""

import math
from collections import Counter
from ipaddress import IPv4Address, IPv6Address, ip_network
from time import monotonic
from typing import NamedTuple

from gridparty_server.ops.config import Config

Address = IPv4Address | IPv6Address


class Rate(NamedTuple):
    per_second: float
    burst: float


SYNCS = Rate(1, 5)
CHATS = Rate(3, 20)
STARTS = Rate(2, 100)
STRIKES = Rate(20, 500)
"""Messages refused for their rate. Past this, the connection is closed."""
REQUESTS = Rate(50, 600)
"""Handshakes and HTTP requests."""
DOWNLOADS = Rate(2**18, 2**22)
"""Bytes of room lists, records and replays, which take time in proportion."""
CREATIONS = Rate(0.1, 300)
GUESSES = Rate(0.2, 20)
"""Wrong codes, tokens and passwords."""
UNLIMITED = Rate(0, math.inf)


class Bucket:
    """A token bucket."""

    __slots__ = ("_level", "_rate", "_then")

    def __init__(self, rate: Rate) -> None:
        self._rate, self._level, self._then = rate, rate.burst, monotonic()

    @property
    def full(self) -> bool:
        return self.take(0) and self._level == self._rate.burst

    def take(self, cost: float = 1) -> bool:
        """Whether there was room. A cost above the burst takes a full bucket."""
        now, (per_second, burst) = monotonic(), self._rate
        level = min(burst, self._level + (now - self._then) * per_second)
        cost = min(cost, burst)
        allowed = level >= cost
        self._level, self._then = level - cost if allowed else level, now
        return allowed

    def charge(self, cost: float) -> None:
        """Settle a cost that is known only afterwards. A debt must be waited off."""
        self._level -= cost


class Limits:
    """Hands out buckets, and counts what each address holds."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._buckets: dict[tuple[str, Rate], Bucket] = {}
        self._connections: Counter[str] = Counter()

    def bucket(self, rate: Rate) -> Bucket:
        return Bucket(rate if self._config.rate_limit else UNLIMITED)

    def messages(self) -> Bucket:
        return self.bucket(Rate(self._config.rate_limit, 2 * self._config.rate_limit))

    def shared(self, source: str, rate: Rate) -> Bucket:
        """The bucket that all connections from `source` draw on."""
        if not (self._config.rate_limit and self._config.max_per_address):
            return Bucket(UNLIMITED)
        return self._buckets.setdefault((source, rate), Bucket(rate))

    def connect(self, source: str) -> int:
        """Count a connection in. Returns by how many `source` is now over its limit."""
        self._connections[source] += 1
        limit = self._config.max_per_address
        return max(0, self._connections[source] - limit) if limit else 0

    def disconnect(self, source: str) -> None:
        self._connections[source] -= 1
        if not self._connections[source]:
            del self._connections[source]

    def forget_idle(self) -> None:
        self._buckets = {key: bucket for key, bucket in self._buckets.items() if not bucket.full}


def source_of(address: Address) -> str:
    """Who an address stands for. One IPv6 subscriber has a whole /64."""
    return str(address if address.version == 4 else ip_network((address, 64), strict=False))
