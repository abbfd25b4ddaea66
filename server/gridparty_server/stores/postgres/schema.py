"""The tables of a Postgres store. They have a schema to themselves, which carries its version."""

from gridparty_server.errors import StoreError
from gridparty_server.stores.postgres.pool import Connection

FORMAT = 1
_LOCK = int.from_bytes(b"grid")

_TABLES = f"""
CREATE TABLE gridparty_format (version integer NOT NULL);
INSERT INTO gridparty_format VALUES ({FORMAT});
CREATE TABLE nodes (
    url text PRIMARY KEY,
    id uuid NOT NULL,                    -- new with each lease
    load integer NOT NULL DEFAULT 0,
    expires timestamptz NOT NULL
);
CREATE TABLE rooms (
    code text COLLATE "C" PRIMARY KEY,
    owner uuid,                          -- the node that holds it, or held it last
    epoch bigint NOT NULL DEFAULT 1,     -- rises with each claim
    head bigint NOT NULL DEFAULT 0,
    listing text,
    public boolean NOT NULL DEFAULT false,
    closed boolean NOT NULL DEFAULT false,
    emptied timestamptz                  -- null while it is in memory
) WITH (fillfactor = 50);                -- each move rewrites a row: keep that within its page
CREATE INDEX rooms_by_emptied ON rooms (emptied);
CREATE INDEX closed_rooms ON rooms (closed) WHERE closed;
CREATE VIEW holdings AS                  -- a room with no holder is anyone's to claim
    SELECT rooms.*, nodes.url AS holder FROM rooms
    LEFT JOIN nodes ON nodes.id = owner AND expires > now() AND emptied IS NULL;
CREATE TABLE checkpoints (code text COLLATE "C" PRIMARY KEY, state bytea NOT NULL);
CREATE TABLE events (
    code text COLLATE "C", number bigint, event bytea NOT NULL, PRIMARY KEY (code, number)
);
CREATE TABLE rounds (
    replay text COLLATE "C" PRIMARY KEY,
    code text COLLATE "C" NOT NULL,
    finished timestamptz,
    head bytea
);
CREATE INDEX rounds_by_finished ON rounds (finished);
CREATE INDEX unfinished_rounds ON rounds (code) WHERE finished IS NULL;
CREATE TABLE runs (
    replay text COLLATE "C", upto bigint, data bytea NOT NULL, PRIMARY KEY (replay, upto)
);
CREATE TABLE records (
    id text PRIMARY KEY,
    replay text COLLATE "C" NOT NULL,
    game text NOT NULL,
    mode text NOT NULL,
    players integer NOT NULL,
    kind text COLLATE "C" NOT NULL,
    merit bigint NOT NULL,
    time_ms bigint NOT NULL,
    body text NOT NULL,
    arrival bigint GENERATED ALWAYS AS IDENTITY
);
CREATE INDEX records_in_order ON records (kind, merit, time_ms, arrival);
CREATE INDEX records_by_replay ON records (replay);
"""

_CONTENTS = """
SELECT relname FROM pg_namespace
LEFT JOIN pg_class ON relnamespace = pg_namespace.oid WHERE nspname = 'gridparty'
"""


async def prepare(db: Connection, host: str, *, create: bool) -> None:
    """Check the schema, or make it. Call it in a transaction: others wait until that ends."""
    await db.execute(f"SELECT pg_advisory_xact_lock({_LOCK})")
    contents = [name for (name,) in await db.fetch(_CONTENTS)]
    if any(contents):
        return await _check(db, host, contents)
    if not create:
        raise StoreError("There is no store at {path}. Name one with --store.", path=host)
    if (encoding := await db.fetchval("SHOW server_encoding")) != "UTF8":
        raise StoreError(
            "The database at {host} is encoded in {encoding}. Players' names need UTF8.",
            host=host,
            encoding=encoding,
        )
    if not contents:
        await db.execute("CREATE SCHEMA gridparty")
    await db.execute(_TABLES)
    return None


async def _check(db: Connection, host: str, contents: list[str]) -> None:
    version = None
    if "gridparty_format" in contents:
        version = await db.fetchval("SELECT max(version) FROM gridparty.gridparty_format")
    if not isinstance(version, int) or version < 1:
        raise StoreError(
            "The schema “gridparty” at {host} is not a gridparty store. Choose another database.",
            host=host,
        )
    if version > FORMAT:
        raise StoreError(
            "{path} was written by a newer gridparty (format {n}). Upgrade to open it.",
            path=host,
            n=version,
        )
