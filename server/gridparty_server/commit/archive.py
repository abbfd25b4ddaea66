"""What outlives a round: its replay and its records."""

import json
import zlib
from datetime import UTC, datetime
from itertools import groupby

from gridparty.match.state import CurrentRound
from gridparty.protocol.messages import Standing
from gridparty.protocol.pages import Leaderboard, Record, RecordTable
from gridparty.replay import format as replay_format
from gridparty_server.stores.base import Entry, FinishedRound, Run

_NOT_OF_THE_PUZZLE = {"countdown", "rounds", "grace", "show_boards", "layout"}
"""Settings that leave two rounds comparable."""


class Steps:
    """A round's steps since its last run, kept as text: objects would burden the collector."""

    def __init__(self) -> None:
        self._text = bytearray()

    def take_from(self, play: CurrentRound) -> None:
        if log := play.round.log:
            self._text += b"," + replay_format.write_events(log)
            log.clear()

    def take_runs(self, play: CurrentRound) -> list[Run]:
        """One run of them all, unless there are none."""
        self.take_from(play)
        text, self._text = self._text[1:], bytearray()
        return [Run(play.replay, play.round.steps, zlib.compress(text, 1))] if text else []


def finish(play: CurrentRound) -> FinishedRound:
    replay = replay_format.replay_of(play)
    teams = [play.standings] if play.round.setup.mode == "coop" else [[s] for s in play.standings]
    entries = [entry for team in teams if play.ranked and (entry := _entry(play, team))]
    return FinishedRound(play.replay, zlib.compress(replay_format.write_head(replay), 1), entries)


def replay_file(head: bytes, runs: list[bytes]) -> bytes:
    return replay_format.assemble(zlib.decompress(head), map(zlib.decompress, runs))


def _entry(play: CurrentRound, team: list[Standing]) -> Entry | None:
    setup, line = play.round.setup, team[0]
    by = "time" if setup.mode == "race" else play.round.game.record_by
    if not (line.outcome == "won" if by == "time" else line.score):
        return None
    table = RecordTable(
        game=setup.game,
        mode=setup.mode,
        players=len(play.standings),
        settings={k: v for k, v in sorted(setup.settings.items()) if k not in _NOT_OF_THE_PUZZLE},
        by=by,
        records=[],
    )
    record = Record(
        id=f"{play.replay}-{line.seat}",
        names=[member.name for member in team],
        score=line.score,
        time_ms=line.time_ms,
        date=datetime.now(UTC).date().isoformat(),
        replay=play.replay,
    )
    return Entry(
        id=record.id,
        replay=play.replay,
        game=table.game,
        mode=table.mode,
        players=table.players,
        table=table.model_dump_json(exclude={"records"}),
        merit=line.time_ms if by == "time" else -line.score,
        time_ms=line.time_ms,
        body=record.model_dump_json(),
    )


def leaderboard(entries: list[Entry]) -> Leaderboard:
    return Leaderboard(
        tables=[
            RecordTable(
                **json.loads(table), records=[Record.model_validate_json(e.body) for e in rows]
            )
            for table, rows in groupby(entries, lambda entry: entry.table)
        ]
    )
