"""What a round leaves in a store. A row's fields are its table's columns, by name."""

from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class StepRun:
    """A run of a replay's events, compressed. `end` counts its events and all before them."""

    replay: str
    end: int
    data: bytes


class RecordRow(NamedTuple):
    """A candidate record. Within a `kind`, the lowest `(merit, time_ms)` is the best."""

    id: str
    replay: str
    game: str
    mode: str
    players: int
    kind: str
    merit: int
    time_ms: int
    body: str
    holder: str
    """Who set it. A table has one line for each holder."""
    heading: str
    preset: int
    protocol: int
    """The earliest protocol whose clients can read its table."""
    achieved: float


class PlayedRow(NamedTuple):
    """A finished round, as histories show it. It outlives the replay."""

    replay: str
    finished: float
    day: str | None
    rated: int
    body: str


class ResultRow(NamedTuple):
    """One line of a round's standings."""

    replay: str
    line: int
    person: str | None
    ghost: int
    name: str
    game: str
    finished: float
    side: int
    rank: int
    won: int | None
    """Null where there was nothing to win: no rival and no finishing line."""
    kind: str
    """Results of one kind can be compared."""
    merit: int | None
    """Null unless it can be a personal best."""
    time_ms: int
    body: str


class UntalliedRow(NamedTuple):
    """A round that ratings, streaks and bests have yet to take in."""

    replay: str
    finished: float


class AttemptRow(NamedTuple):
    """A start on a daily board. Only a person's first is kept."""

    day: str
    game: str
    person: str
    replay: str
    started: float


Row = RecordRow | PlayedRow | ResultRow | UntalliedRow | AttemptRow

TABLES: dict[type[Row], str] = {
    RecordRow: "records",
    PlayedRow: "played",
    ResultRow: "results",
    UntalliedRow: "untallied",
    AttemptRow: "attempts",
}


def on_conflict(kind: type[Row]) -> str:
    return "ON CONFLICT DO NOTHING" if kind is AttemptRow else ""


@dataclass(frozen=True, slots=True)
class FinishedRound:
    replay: str
    head: bytes
    rows: list[Row] = field(default_factory=list)
