"""Clearing out a SQLite store, in steps that are short enough for the event loop."""

import sqlite3

from gridparty_server.stores.sqlite.events import Events

BATCH = 50
BATCH_BYTES = 2**20
PAGES_PER_SHRINK = 128
SPARE_PAGES = 256
"""Free pages that the file keeps, since it will soon need them again."""

OLD_ROUNDS = f"""
SELECT replay, (SELECT total(length(data)) FROM runs WHERE replay = rounds.replay) FROM rounds
WHERE finished < $1 AND replay NOT IN (SELECT replay FROM records) LIMIT {BATCH}
"""
_OLD_ROOMS = f"""
SELECT code, length(state) FROM (
    SELECT code FROM rooms WHERE closed = 1
    UNION ALL SELECT code FROM rooms WHERE emptied < ? LIMIT {BATCH}
) CROSS JOIN checkpoints USING (code)
"""


def _within_budget(sized: list[tuple[str, float]]) -> list[tuple[str]]:
    taken, left = [], float(BATCH_BYTES)
    for key, size in sized:
        if left > 0:
            taken.append((key,))
        left -= size
    return taken


def delete(
    db: sqlite3.Connection, events: Events, emptied_by: float, old_rounds: list[tuple[str, float]]
) -> bool:
    """Delete some closed or expired rooms, and some of `old_rounds`. Returns if more are left."""
    old_rooms = db.execute(_OLD_ROOMS, [emptied_by]).fetchall()
    rooms, rounds = _within_budget(old_rooms), _within_budget(old_rounds)
    more = any(
        len(found) == BATCH or len(taken) < len(found)
        for found, taken in ((old_rooms, rooms), (old_rounds, rounds))
    )
    for room in rooms:
        rounds += db.execute("SELECT replay FROM rounds WHERE code = ? AND finished IS NULL", room)
    if rooms:
        events.delete([code for (code,) in rooms])
    for table in ("checkpoints", "rooms"):
        db.executemany(f"DELETE FROM {table} WHERE code = ?", rooms)
    for table in ("runs", "rounds"):
        db.executemany(f"DELETE FROM {table} WHERE replay = ?", rounds)
    return more


def shrink(db: sqlite3.Connection) -> bool:
    """Give some free pages back to the disk. Returns whether more are left."""
    [(free,)] = db.execute("PRAGMA freelist_count")
    if free > SPARE_PAGES:
        db.executescript(f"PRAGMA incremental_vacuum({PAGES_PER_SHRINK})")
    return bool(free - PAGES_PER_SHRINK > SPARE_PAGES)
