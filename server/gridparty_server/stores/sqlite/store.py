"""The default store: one SQLite file, owned by one server."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import astuple
from pathlib import Path
from typing import Any

from gridparty.protocol.pages import RoomListing
from gridparty_server.errors import StoreError
from gridparty_server.stores.base import (
    LISTED_FOR_S,
    MAX_LISTED,
    MAX_RECORDS_SHOWN,
    RECORDS_PER_TABLE,
    Entry,
    FinishedRound,
    SavedRoom,
    Store,
    Summary,
    Write,
)
from gridparty_server.stores.sqlite import file
from gridparty_server.stores.sqlite.events import Events
from gridparty_server.stores.sqlite.log import LogEmptier

SWEEP_BATCH = 50
PROBE_BYTES = 65_536
"""A disk with less room than this has not recovered."""


class SqliteStore(Store):
    """Commits run on the event loop: with a write-ahead log one takes less than a thread hop."""

    def __init__(self, location: str, *, serving: bool, fsync: bool = False) -> None:
        self._emptier: LogEmptier | None = None
        with ExitStack() as self._held:
            try:
                self._db = self._open(location, serving)
                self._db.execute(f"PRAGMA synchronous = {'FULL' if fsync else 'NORMAL'}")
                self._events = Events(self._db)
                self._boot = self._start_boot() if serving else 0
            except (sqlite3.Error, OSError) as error:
                raise StoreError(
                    "Cannot open the store {path}: {reason}.", path=location, reason=str(error)
                ) from None
            self._held = self._held.pop_all()

    def _open(self, location: str, serving: bool) -> sqlite3.Connection:
        path = Path(location).expanduser()
        if not serving:
            return self._held.enter_context(closing(file.open_existing(path)))
        if in_memory := location.lower() == ":memory:":
            db, blank = sqlite3.connect(":memory:"), True
        else:
            file.is_blank(path)
            path.parent.mkdir(parents=True, exist_ok=True)
            self._held.enter_context(closing(file.lock(path)))
            if blank := file.is_blank(path):
                path.touch(0o600)
            db = file.connect(path)
        self._held.enter_context(closing(db))
        db.execute("PRAGMA journal_mode = WAL")
        if blank:
            db.executescript(file.SCHEMA)
        if not in_memory:
            self._emptier = self._held.enter_context(closing(LogEmptier(path, db)))
        return db

    def _start_boot(self) -> int:
        with self._db as db:
            db.execute("UPDATE boots SET boot = boot + 1")
            db.execute("UPDATE rooms SET emptied = ? WHERE emptied IS NULL", [time.time()])
            [(boot,)] = db.execute("SELECT boot FROM boots")
        return int(boot)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._db as db:
                yield db
        except BaseException as error:
            self._events.distrust()
            if isinstance(error, sqlite3.Error):
                raise StoreError("The store failed: {reason}.", reason=str(error)) from None
            raise

    def _read(self, query: str, *values: object) -> list[Any]:
        with self._transaction() as db:
            return db.execute(query, values).fetchall()

    async def create(self, code: str, checkpoint: bytes) -> SavedRoom | None:
        with self._transaction() as db:
            add = "INSERT OR IGNORE INTO rooms (code, boot) VALUES (?, ?)"
            if not db.execute(add, [code, self._boot]).rowcount:
                return None
            db.execute("INSERT INTO checkpoints VALUES (?, 0, ?)", [code, checkpoint])
        return SavedRoom(self._boot, 0, checkpoint, [], inherited=False)

    async def claim(self, code: str) -> SavedRoom | None:
        found = self._read(
            "SELECT boot, head, state FROM rooms JOIN checkpoints USING (code)"
            " WHERE code = ? AND NOT closed",
            code,
        )
        if not found:
            return None
        [(boot, head, state)] = found
        with self._transaction() as db:
            db.execute("UPDATE rooms SET emptied = NULL WHERE code = ?", [code])
            events = self._events.read(code)
        return SavedRoom(self._boot, head + len(events), state, events, boot != self._boot)

    async def commit(self, writes: Sequence[Write]) -> set[str]:
        with self._transaction() as db:
            self._events.append(writes)
            for write in writes:
                if write.checkpoint or write.summary:
                    self._save_rest(write)
            if not writes:
                db.execute("UPDATE boots SET probe = randomblob(?)", [PROBE_BYTES])
        if self._emptier:
            self._emptier.committed()
        return set()

    def _save_rest(self, write: Write) -> None:
        db, code = self._db, write.code
        if write.checkpoint:
            db.execute(
                "UPDATE checkpoints SET head = ?, state = ? WHERE code = ?",
                [write.head + len(write.events), write.checkpoint, code],
            )
        if summary := write.summary:
            emptied = None if summary.in_use else time.time()
            db.execute(
                "UPDATE rooms SET boot = ?, listing = ?, public = ?, emptied = ? WHERE code = ?",
                [self._boot, summary.listing.model_dump_json(), summary.public, emptied, code],
            )
        for run in write.runs:
            db.execute("INSERT OR IGNORE INTO rounds VALUES (?, ?, NULL, NULL)", [run.replay, code])
            db.execute("INSERT INTO runs VALUES (?, ?, ?)", [run.replay, run.end, run.data])
        for finished in write.finished:
            self._save_round(finished)

    def _save_round(self, finished: FinishedRound) -> None:
        self._db.execute(
            "UPDATE rounds SET finished = ?, head = ? WHERE replay = ?",
            [time.time(), finished.head, finished.replay],
        )
        for entry in finished.entries:
            self._db.execute("INSERT INTO records VALUES (?,?,?,?,?,?,?,?,?)", astuple(entry))
            self._db.execute(
                "DELETE FROM records WHERE rowid IN (SELECT rowid FROM records WHERE kind = ?"
                " ORDER BY merit, time_ms, rowid LIMIT -1 OFFSET ?)",
                [entry.table, RECORDS_PER_TABLE],
            )

    async def pulse(self, load: int) -> list[str]:
        return [code for (code,) in self._read("SELECT code FROM rooms WHERE closed = 1")]

    async def sweep(self, room_age_s: float, round_age_s: float) -> bool:
        now = time.time()
        rooms = self._read(
            "SELECT code FROM rooms WHERE closed = 1"
            " UNION ALL SELECT code FROM rooms WHERE emptied < ? LIMIT ?",
            now - room_age_s,
            SWEEP_BATCH,
        )
        rounds = self._read(
            "SELECT replay FROM rounds WHERE finished < ?"
            " AND replay NOT IN (SELECT replay FROM records) LIMIT ?",
            now - round_age_s,
            SWEEP_BATCH,
        )
        more = SWEEP_BATCH in (len(rooms), len(rounds))
        for room in rooms:
            rounds += self._read(
                "SELECT replay FROM rounds WHERE code = ? AND finished IS NULL", *room
            )
        with self._transaction() as db:
            if rooms:
                self._events.delete([code for (code,) in rooms])
            for table in ("checkpoints", "rooms"):
                db.executemany(f"DELETE FROM {table} WHERE code = ?", rooms)
            for table in ("runs", "rounds"):
                db.executemany(f"DELETE FROM {table} WHERE replay = ?", rounds)
        return more

    async def rooms(self, *, everything: bool = False) -> list[Summary]:
        query = "SELECT listing, public, emptied FROM rooms WHERE NOT closed AND listing NOT NULL"
        if everything:
            rows = self._read(query)
        else:
            rows = self._read(
                f"{query} AND public AND emptied IS NULL"
                f" UNION ALL {query} AND public AND emptied > ? LIMIT ?",
                time.time() - LISTED_FOR_S,
                MAX_LISTED,
            )
        return [
            Summary(RoomListing.model_validate_json(listing), bool(public), emptied is None)
            for listing, public, emptied in rows
        ]

    async def replay(self, replay: str) -> tuple[bytes, list[bytes]] | None:
        for (head,) in self._read("SELECT head FROM rounds WHERE replay = ? AND finished", replay):
            runs = self._read("SELECT data FROM runs WHERE replay = ? ORDER BY upto", replay)
            return head, [data for (data,) in runs]
        return None

    async def records(self, game: str | None, mode: str | None, players: int | None) -> list[Entry]:
        rows = self._read(
            "SELECT * FROM records WHERE game = coalesce(?, game) AND mode = coalesce(?, mode)"
            " AND players = coalesce(?, players) ORDER BY kind, merit, time_ms, rowid LIMIT ?",
            *(game, mode, players, MAX_RECORDS_SHOWN),
        )
        return [Entry(*row) for row in rows]

    async def close_room(self, code: str) -> bool:
        with self._transaction() as db:
            return bool(db.execute("UPDATE rooms SET closed = 1 WHERE code = ?", [code]).rowcount)

    async def delete_record(self, record: str) -> bool:
        with self._transaction() as db:
            return bool(db.execute("DELETE FROM records WHERE id = ?", [record]).rowcount)

    async def close(self) -> None:
        self._held.close()
