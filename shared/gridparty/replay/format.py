"""The replay file. Files of every released version must go on opening."""

import hashlib
from collections.abc import Iterable
from typing import Final, Literal

from pydantic import BaseModel
from pydantic_core import to_json

from gridparty.match.round import Round, Setup, Step
from gridparty.match.standings import Entrant
from gridparty.protocol.messages import Standing

FORMAT: Final = "gridparty-replay"
VERSION = 1


class Replay(BaseModel):
    """A finished round: `Round.deal(setup)`, then `events` in order, give `standings`."""

    format: Literal["gridparty-replay"]
    version: int
    id: str
    setup: Setup
    players: list[Entrant]
    ranked: bool
    standings: list[Standing]
    seed_hash: str
    boards_hash: str
    events: list[Step]


def boards_hash(played: Round) -> str:
    """A digest of the final boards, which shows a changed move that leaves the standings alone."""
    cells = [table.board.cells() for _, table in sorted(played.tables.items())]
    return hashlib.sha256(to_json(cells)).hexdigest()


def write_head(replay: Replay) -> bytes:
    """All of a replay but its events."""
    return to_json(replay, exclude={"events"})


def write_events(steps: list[Step]) -> bytes:
    """A run of events. A server puts these away as a round goes on."""
    return to_json(steps)[1:-1]


def assemble(head: bytes, runs: Iterable[bytes]) -> bytes:
    """The whole file, joined without parsing its parts again."""
    return head[:-1] + b',"events":[' + b",".join(run for run in runs if run) + b"]}"
