"""A room's results so far, and the same as a spreadsheet."""

import csv
import io
from collections.abc import Iterable
from typing import NamedTuple

MAX_ROWS = 2000
"""A room forgets its oldest rounds beyond this."""


class Row(NamedTuple):
    """One person in one round."""

    round: int
    game: str
    mode: str
    name: str
    team: int | None
    rank: int
    outcome: str
    score: int
    share: int
    time_ms: int
    points: int | None
    """In a cup."""
    person: str


def to_csv(rows: Iterable[Row]) -> bytes:
    """With the byte order mark by which spreadsheets know UTF-8. Teams count from 1."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(Row._fields[:-1])
    for row in rows:
        team = None if row.team is None else row.team + 1
        writer.writerow(row._replace(name=_as_text(row.name), team=team)[:-1])
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """A spreadsheet would work a name such as `=1+1` out, but for an apostrophe before it."""
    return f"'{name}" if name.startswith(tuple("=+-@＝＋－＠")) else name
