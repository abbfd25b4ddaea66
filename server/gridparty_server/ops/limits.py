"""Limits by rate, for one connection and for one address."""

import asyncio
import math
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_network
from time import perf_counter

from gridparty_server.ops.config import Config

Address = IPv4Address | IPv6Address


@dataclass(frozen=True, eq=False)
class Rate:
    """One limit. Two with the same numbers are still two."""

    per_second: float
    burst: float


SYNCS = Rate(1, 5)
CHATS = Rate(3, 20)
STARTS = Rate(2, 100)
STRIKES = Rate(20, 500)
"""Messages refused for their rate. Past this, the connection is closed."""
REQUESTS = Rate(300, 12_000)
"""Handshakes and HTTP requests. A phone that opens a link makes about a hundred."""
DOWNLOADS = Rate(2**20, 2**25)
"""Bytes of HTTP answers."""
CREATIONS = Rate(0.1, 300)
GUESSES = Rate(0.2, 20)
"""Wrong codes, tokens and passwords."""
UNLIMITED = Rate(0, math.inf)
PAGES_AT_ONCE = 2
"""Answers that are being worked out for one address. Its others wait their turn."""


class Bucket:
    """A token bucket."""

    __slots__ = ("_level", "_rate", "_then")

    def __init__(self, rate: Rate) -> None:
        self._rate, self._level, self._then = rate, rate.burst, perf_counter()

    @property
    def full(self) -> bool:
        return self.take(0) and self._level == self._rate.burst

    def take(self, cost: float = 1) -> bool:
        """Whether there was room. A cost above the burst takes a full bucket."""
        now, burst = perf_counter(), self._rate.burst
        level = min(burst, self._level + (now - self._then) * self._rate.per_second)
        cost = min(cost, burst)
        allowed = level >= cost
        self._level, self._then = level - cost if allowed else level, now
        return allowed

    def charge(self, cost: float) -> None:
        """Settle a cost that is known only afterwards. A debt must be waited off."""
        self._level -= cost


class Account:
    """What one address holds, and what it has spent. Reconnecting changes nothing here."""

    def __init__(self, source: str, *, limited: bool) -> None:
        self.source = source
        self.connections = 0
        self.pages = asyncio.Semaphore(PAGES_AT_ONCE)
        self._limited = limited
        self._buckets: dict[Rate, Bucket] = {}

    def bucket(self, rate: Rate) -> Bucket:
        if rate not in self._buckets:
            self._buckets[rate] = Bucket(rate if self._limited else UNLIMITED)
        return self._buckets[rate]

    @property
    def idle(self) -> bool:
        return not self.connections and all(bucket.full for bucket in self._buckets.values())


class Limits:
    """Hands out buckets and accounts."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._accounts: dict[str, Account] = {}

    def bucket(self, rate: Rate) -> Bucket:
        return Bucket(rate if self._config.rate_limit else UNLIMITED)

    def messages(self) -> Bucket:
        return self.bucket(Rate(self._config.rate_limit, 2 * self._config.rate_limit))

    def account(self, source: str) -> Account:
        if source not in self._accounts:
            limited = bool(self._config.rate_limit and self._config.max_per_address)
            self._accounts[source] = Account(source, limited=limited)
        return self._accounts[source]

    def shared(self, source: str, rate: Rate) -> Bucket:
        """The bucket that all connections from `source` draw on."""
        return self.account(source).bucket(rate)

    def excess(self, account: Account) -> int:
        """By how many connections the account is over its limit."""
        limit = self._config.max_per_address
        return max(0, account.connections - limit) if limit else 0

    def forget_idle(self) -> None:
        self._accounts = {key: each for key, each in self._accounts.items() if not each.idle}


def source_of(address: Address) -> str:
    """Who an address stands for. One IPv6 subscriber has a whole /64."""
    return str(address if address.version == 4 else ip_network((address, 64), strict=False))
