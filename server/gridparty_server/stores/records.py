"""The tables of records, in SQL that both stores run."""

from itertools import groupby

from gridparty_server.stores.base import Store
from gridparty_server.stores.rows import RecordRow

RECORDS_PER_TABLE = 10
TABLES_PER_PAGE = 200

_ORDER = "ORDER BY merit, time_ms, achieved, id"


def _placed(which: str) -> str:
    """`own` is 1 for a holder's best, and `place` counts only those."""
    return f"""(
        SELECT *, sum(CASE own WHEN 1 THEN 1 ELSE 0 END) OVER (PARTITION BY kind {_ORDER}) AS place
        FROM (
            SELECT *, row_number() OVER (PARTITION BY kind, holder {_ORDER}) AS own
            FROM records WHERE {which}
        ) AS owned
    ) AS placed"""


BEATEN = f"SELECT id FROM {_placed('kind = $1')} WHERE own > 1 OR place > {RECORDS_PER_TABLE}"

# Presets come first and then the oldest tables, so that no number of new ones displaces any.
_PAGE = f"""
WITH listed AS (
    SELECT kind, max(preset) AS is_preset, min(achieved) AS since FROM records
    WHERE game = coalesce($1, game) AND mode = coalesce($2, mode)
    AND players = coalesce($3, players) AND protocol <= $4
    GROUP BY kind ORDER BY is_preset DESC, since, kind LIMIT {TABLES_PER_PAGE} OFFSET $5
)
SELECT {", ".join(RecordRow._fields)}
FROM {_placed("kind IN (SELECT kind FROM listed)")} JOIN listed USING (kind)
WHERE own = 1 AND place <= {RECORDS_PER_TABLE} ORDER BY is_preset DESC, since, kind, place
"""


async def tables(
    store: Store,
    game: str | None = None,
    mode: str | None = None,
    players: int | None = None,
    *,
    protocol: int = 2,
    offset: int = 0,
) -> list[list[RecordRow]]:
    """A page of tables, each best first."""
    rows = map(RecordRow._make, await store.read(_PAGE, game, mode, players, protocol, offset))
    return [list(table) for _, table in groupby(rows, lambda row: row.kind)]


async def delete(store: Store, record: str) -> bool:
    """Returns whether there was one."""
    return bool(await store.write("DELETE FROM records WHERE id = $1 RETURNING id", record))
