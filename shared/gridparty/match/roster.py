"""Who is in a room: seats, spectators, colours and the host."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from gridparty.errors import Refusal
from gridparty.games.base import Level
from gridparty.protocol import COLOURS

HOST_AWAY_MS = 10_000
SEAT_AWAY_MS = 120_000


@dataclass(slots=True)
class Member:
    id: int
    name: str
    token_hash: str
    bot: bool = False
    level: Level | None = None
    """Set for a bot that the server runs, which is always connected."""
    seat: int | None = None
    colour: int = 0
    n: int = 0
    ready: bool = False
    playing: bool = False
    away_since: int | None = None
    ping_ms: int | None = None
    """For show only, so it is set without an event."""

    @property
    def connected(self) -> bool:
        return self.away_since is None

    def away_for(self, at: int, span_ms: int) -> bool:
        return self.away_since is not None and at >= self.away_since + span_ms


@dataclass(slots=True)
class Roster:
    members: dict[int, Member] = field(default_factory=dict)
    host: int = 0
    next_id: int = 0

    def seated(self) -> dict[int, Member]:
        """The players, in seat order."""
        players = {m.seat: m for m in self.members.values() if m.seat is not None}
        return dict(sorted(players.items()))

    def spectators(self) -> list[Member]:
        return [member for member in self.members.values() if member.seat is None]

    @property
    def attended(self) -> bool:
        """Whether any player is connected, the server's own bots aside."""
        return any(
            member.connected and member.seat is not None and member.level is None
            for member in self.members.values()
        )

    def seat(self, member: Member, capacity: int) -> None:
        """Give `member` the lowest free seat, and a free colour."""
        seated = self.seated()
        if len(seated) >= capacity:
            raise Refusal("room_full", "All {n} seats are taken. You can watch.", n=capacity)
        colours = {other.colour for other in seated.values()}
        member.seat = min(set(range(capacity)) - set(seated))
        member.colour = min(set(range(COLOURS)) - colours)

    def require_host(self, member: Member) -> None:
        if member.seat != self.host:
            raise Refusal("not_host", "Only the host can do that.")

    def review_host(self, at: int) -> bool:
        """Replace a host who is gone, long away or a bot. Returns whether the host changed."""
        seated, before = self.seated(), self.host
        host = seated.get(self.host)
        if host is None or host.bot or host.away_for(at, HOST_AWAY_MS):
            heirs = [seat for seat, member in seated.items() if member.connected and not member.bot]
            if heirs:
                self.host = heirs[0]
            elif host is None and seated:
                self.host = min(seated, key=lambda seat: (seated[seat].bot, seat))
        return self.host != before

    def deadlines(self) -> Iterator[int]:
        """The times at which someone's absence may start to matter."""
        for member in self.members.values():
            if member.away_since is not None:
                yield member.away_since + SEAT_AWAY_MS
                if member.seat == self.host:
                    yield member.away_since + HOST_AWAY_MS
