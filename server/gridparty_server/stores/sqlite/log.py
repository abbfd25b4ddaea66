"""Emptying SQLite's write-ahead log away from the event loop.

That flushes the disk twice, which would hold every room up for 10 ms or more.
"""

import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path

from gridparty_server.stores.sqlite import file

EVERY_COMMITS = 200
PASSES = 4
"""The log starts afresh only after a pass that no commit overtook. Later passes are shorter."""
MAX_PAGES = 4000
"""If the thread never catches up, the commit that makes the log this long finishes the job."""


class LogEmptier:
    def __init__(self, path: Path, writer: sqlite3.Connection) -> None:
        writer.execute(f"PRAGMA wal_autocheckpoint = {MAX_PAGES}")
        writer.execute(f"PRAGMA journal_size_limit = {MAX_PAGES * 4096}")
        self._commits = 0
        self._due = threading.Semaphore(0)
        self._closing = False
        connections = file.connect(path), file.connect(path)
        connections[0].execute("PRAGMA checkpoint_fullfsync = ON")
        self._thread = threading.Thread(target=self._run, args=connections, daemon=True)
        self._thread.start()

    def committed(self) -> None:
        self._commits += 1
        if self._commits % EVERY_COMMITS == 0:
            self._due.release()

    def close(self) -> None:
        self._closing = True
        self._due.release()
        self._thread.join()

    def _run(self, db: sqlite3.Connection, reader: sqlite3.Connection) -> None:
        with closing(db), closing(reader):
            while self._due.acquire() and not self._closing:
                with suppress(sqlite3.Error):  # A failing disk fails commits too, and they tell.
                    self._empty(db, reader)

    def _empty(self, db: sqlite3.Connection, reader: sqlite3.Connection) -> None:
        for _ in range(PASSES):
            before = self._commits
            copy_log(db, reader)
            if self._commits == before:
                return


def copy_log(db: sqlite3.Connection, reader: sqlite3.Connection) -> None:
    """One pass, with a query left open on another connection throughout.

    Before 3.51.3, SQLite loses commits if one starts the log afresh just as a pass begins (its
    "WAL-reset bug"). A reader rules that out. If the log has pages to copy, it keeps the log from
    starting afresh; if it has none, it keeps the pass from copying.
    """
    with closing(reader.execute("SELECT 1 FROM sqlite_master")):
        db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
