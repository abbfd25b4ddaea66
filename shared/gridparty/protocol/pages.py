"""The JSON that the server gives over HTTP."""

from typing import Literal

from gridparty.games.base import Json
from gridparty.protocol.messages import Output, Phase


class RoomListing(Output):
    code: str
    game: str
    mode: str
    phase: Phase
    players: int
    locked: bool = False
    host_name: str = ""


class RoomList(Output):
    """`GET /rooms`"""

    rooms: list[RoomListing]


class Record(Output):
    id: str
    names: list[str]
    score: int
    time_ms: int
    date: str
    """The day in UTC, as YYYY-MM-DD."""
    replay: str


class RecordTable(Output):
    """The records of one kind of round, best first."""

    game: str
    mode: str
    players: int
    settings: Json
    by: Literal["time", "score"]
    records: list[Record]


class Leaderboard(Output):
    """`GET /leaderboard`, which `game`, `mode` and `players` in the query narrow."""

    tables: list[RecordTable]
