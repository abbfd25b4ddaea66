"""The tables of a Postgres store. They have a schema to themselves, which carries its version."""

import asyncio
import logging
from time import monotonic

from gridparty_server.errors import StoreError
from gridparty_server.stores import migrations
from gridparty_server.stores.migrations import FORMAT, Dialect
from gridparty_server.stores.postgres.lease import HEARTBEAT_S, LEASE_S, RETRY_S
from gridparty_server.stores.postgres.pool import Connection, PostgresTransaction

log = logging.getLogger(__name__)

_LOCK = int.from_bytes(b"grid")
_DIALECT = Dialect(key='text COLLATE "C"', keyed="", arrival="arrival")

_FIRST_FORMAT = """
CREATE TABLE gridparty_format (version integer NOT NULL);
INSERT INTO gridparty_format VALUES (1);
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

# A node that slept through an upgrade takes a new lease without looking at the format. This stops
# it, and the check's name is what its log then shows.
_SHUT_OLD_NODES_OUT = f"""
DELETE FROM nodes;
ALTER TABLE nodes DROP COLUMN IF EXISTS format;
ALTER TABLE nodes ADD COLUMN format integer NOT NULL DEFAULT 1
    CONSTRAINT "the store was upgraded, so upgrade gridparty on this node"
    CHECK (format = {FORMAT});
UPDATE gridparty_format SET version = {FORMAT};
"""
_LIVE_NODE = "SELECT url FROM nodes WHERE expires > clock_timestamp()"

_CONTENTS = """
SELECT relname FROM pg_namespace
LEFT JOIN pg_class ON relnamespace = pg_namespace.oid WHERE nspname = 'gridparty'
"""


async def prepare(db: Connection, host: str, *, create: bool) -> None:
    """Make, check or migrate the schema. Call it in a transaction: others wait until that ends."""
    await db.execute(f"SELECT pg_advisory_xact_lock({_LOCK})")
    contents = [name for (name,) in await db.fetch(_CONTENTS)]
    if any(contents):
        version = await _version(db, host, contents)
        if version == FORMAT:
            return
        await _require_no_nodes(db, host)
        log.info("Upgrading the store at %s to format %d", host, FORMAT)
    elif create:
        version = 1
        await _create(db, host, has_schema=bool(contents))
    else:
        raise StoreError("There is no store at {path}. Name one with --store.", path=host)
    await migrations.migrate(PostgresTransaction(db), _DIALECT, version)
    await db.execute(_SHUT_OLD_NODES_OUT)


async def _require_no_nodes(db: Connection, host: str) -> None:
    """A node that has just crashed is given time to expire. One that runs is not held up."""
    give_up_at = monotonic() + LEASE_S + HEARTBEAT_S
    while await db.fetchval(_LIVE_NODE) and monotonic() < give_up_at:
        await asyncio.sleep(RETRY_S)
    await db.execute("LOCK TABLE nodes")
    if url := await db.fetchval(_LIVE_NODE):
        raise StoreError(
            "The store at {host} needs an upgrade, but the older node {url} is using it. "
            "Stop every node, back up with pg_dump, then start the new ones. Rooms are kept.",
            host=host,
            url=url,
        )


async def _create(db: Connection, host: str, *, has_schema: bool) -> None:
    if (encoding := await db.fetchval("SHOW server_encoding")) != "UTF8":
        raise StoreError(
            "The database at {host} is encoded in {encoding}. Players' names need UTF8.",
            host=host,
            encoding=encoding,
        )
    if not has_schema:
        await db.execute("CREATE SCHEMA gridparty")
    await db.execute(_FIRST_FORMAT)


async def _version(db: Connection, host: str, contents: list[str]) -> int:
    version = None
    if "gridparty_format" in contents:
        version = await db.fetchval("SELECT max(version) FROM gridparty.gridparty_format")
    if not isinstance(version, int) or version < 1:
        raise StoreError(
            "The schema “gridparty” at {host} is not a gridparty store. Choose another database.",
            host=host,
        )
    migrations.refuse_newer(version, host)
    return version
