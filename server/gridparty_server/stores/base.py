"""What the server needs of a store. Every method may raise `StoreError`.

A room is a checkpoint and the events after it. A round is its replay, in pieces. To a store all
of these are opaque bytes.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field

from gridparty.protocol.pages import RoomListing

LISTED_FOR_S = 120
"""How long a room stays in the list after its last connection, or its server, has gone."""
MAX_LISTED = 10_000
RECORDS_PER_TABLE = 10
MAX_RECORDS_SHOWN = 2_000


@dataclass(frozen=True, slots=True)
class SavedRoom:
    epoch: int
    """Proof of ownership, to be shown with each write."""
    head: int
    """How many events the room has ever had."""
    checkpoint: bytes
    events: list[bytes]
    inherited: bool
    """Whether the room's last owner was another process."""


@dataclass(frozen=True, slots=True)
class Elsewhere:
    """Another node should serve this."""

    url: str


@dataclass(frozen=True, slots=True)
class Summary:
    """What the store knows of a room without opening it."""

    listing: RoomListing
    public: bool
    in_use: bool
    """False once the room has left memory, which starts its time to expiry."""


@dataclass(frozen=True, slots=True)
class Run:
    """A run of a replay's events, compressed. `end` counts its events and all before them."""

    replay: str
    end: int
    data: bytes


@dataclass(frozen=True, slots=True)
class Entry:
    """A candidate record. Within a `table`, the lowest `(merit, time_ms)` is the best."""

    id: str
    replay: str
    game: str
    mode: str
    players: int
    table: str
    merit: int
    time_ms: int
    body: str


@dataclass(frozen=True, slots=True)
class FinishedRound:
    replay: str
    head: bytes
    entries: list[Entry]


@dataclass(slots=True)
class Write:
    """One room's part of a commit."""

    code: str
    epoch: int
    head: int
    """The room's head before `events`."""
    events: list[bytes] = field(default_factory=list)
    checkpoint: bytes | None = None
    """The state after `events`. It replaces them, and all earlier ones."""
    summary: Summary | None = None
    runs: list[Run] = field(default_factory=list)
    finished: list[FinishedRound] = field(default_factory=list)


class Store(ABC):
    """The methods with bodies concern clusters: a single node's store leaves them alone."""

    @property
    def leased(self) -> bool:
        """False while other nodes may be taking this one's rooms. It must then show nothing."""
        return True

    @property
    def nodes(self) -> list[str]:
        """The other nodes' addresses, if any; then this one's, which a redirected client lacks."""
        return []

    def place(self, load: int) -> Elsewhere | None:
        """A better node than this one, which holds `load` rooms, for a new room."""
        return None

    @abstractmethod
    async def create(self, code: str, checkpoint: bytes) -> SavedRoom | None:
        """Add a room and own it, or return None if the code is taken."""

    @abstractmethod
    async def claim(self, code: str) -> SavedRoom | Elsewhere | None:
        """Own a room and read it, unless a live node owns it or there is no such room."""

    @abstractmethod
    async def commit(self, writes: Sequence[Write]) -> set[str]:
        """Save all the writes at once, but for those of rooms that this node has lost.

        Returns the codes of those. With no writes, it proves that the store can be written.
        """

    @abstractmethod
    async def pulse(self, load: int) -> list[str]:
        """Called every second with the count of live rooms. Returns the rooms marked closed."""

    @abstractmethod
    async def sweep(self, room_age_s: float, round_age_s: float) -> bool:
        """Delete some closed or expired rooms and old rounds. Returns whether more may be left.

        A round that holds a record never expires.
        """

    @abstractmethod
    async def rooms(self, *, everything: bool = False) -> list[Summary]:
        """The rooms that players may pick from or, for the operator, all of them."""

    @abstractmethod
    async def replay(self, replay: str) -> tuple[bytes, list[bytes]] | None:
        """A finished round's head and runs."""

    @abstractmethod
    async def records(self, game: str | None, mode: str | None, players: int | None) -> list[Entry]:
        """Table by table, best first."""

    @abstractmethod
    async def close_room(self, code: str) -> bool:
        """Mark a room closed, for its server to notice. Returns whether there was one."""

    @abstractmethod
    async def delete_record(self, record: str) -> bool:
        """Returns whether there was one."""

    @abstractmethod
    async def close(self) -> None:
        """Let go of the store, and of every room."""
