"""`gridparty-server copy-from`."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from gridparty_server.cli import main
from tests.cluster.load import SETTINGS
from tests.support.postgres import PASSWORD, sql
from tests.support.servers import get, running_server
from tests.support.wire import Wire
from tests.support.writes import Owned, all_records, entry


@pytest.fixture
def path(tmp_path):
    return str(tmp_path / "server.db")


@pytest.fixture
def copy(path, dsn, capsys):
    async def copy(source=path, store=dsn):
        status = await asyncio.to_thread(main, ["copy-from", source, "--store", store])
        return status, "".join(capsys.readouterr())

    return copy


@pytest.fixture
async def source(join, path):
    store = await join("red", path)
    room = await Owned.create(store)
    for replay in ("r2", "r1"):
        await store.commit([room.finish(replay, entry(replay, 1))])
    await store.commit([room.write(*(b"%d" % number for number in range(2500)))])
    await Owned.create(store, "ROOM2", public=False, in_use=False)
    await store.close_room((await Owned.create(store, "ROOM3")).code)
    return store


async def has_schema(dsn):
    return bool(await sql(dsn, "SELECT FROM pg_namespace WHERE nspname = 'gridparty'"))


async def test_a_round_begun_on_sqlite_ends_on_postgres(copy, path, dsn):
    def mark(n):
        return {"kind": "mark", "x": 0, "y": 0, "mark": ["flag", "none"][n % 2]}

    async with running_server(store=path, rate_limit=0) as server:
        host = await Wire.create(server.url, name="红", **SETTINGS)
        await host.start()
        for n in range(520):  # Past a checkpoint, so that part of the replay is already stored.
            await host.push(mark(n))
        await host.act(mark(0))
    assert await copy() == (0, "Copied rooms: 1, rounds: 1, records: 0.\n")
    async with running_server(store=dsn) as node:
        back = await host.again(node.url)
        assert back.replica.board.cells == host.replica.board.cells
        assert (await back.act(mark(1)))["version"] == 522
        await back.send("finish")
        _, replay = await get(node, f"/replays/{(await back.result()).replay}")
        assert len(replay["events"]) >= 522


async def test_everything_is_copied_and_only_once(copy, source, join, path):
    async def contents(store):
        saved = [await store.claim(code) for code in ("ROOM1", "ROOM2", "ROOM3")]
        return (
            [room and (room.head, room.checkpoint, room.events) for room in saved],
            {room.listing.code: room.public for room in await store.rooms(everything=True)},
            await store.replay("r1"),
            await all_records(store),
        )

    await source.close()
    assert await copy() == (0, "Copied rooms: 3, rounds: 2, records: 2.\n")
    status, said = await copy()
    assert status == 1 and "Copy into an empty database" in said
    assert await contents(await join("blue")) == await contents(await join("red", path))


async def test_neither_end_may_be_in_use(copy, source, join, dsn):
    status, said = await copy()
    assert status == 1 and "Stop it first" in said
    assert not await has_schema(dsn)
    await source.close()
    node = await join("blue")
    status, said = await copy()
    assert status == 1 and "ws://blue is running" in said
    await node.close()
    assert (await copy())[0] == 0


async def test_a_copy_that_fails_midway_leaves_nothing(copy, source, path, dsn):
    await source.close()
    with closing(sqlite3.connect(path)) as db:
        db.execute("DROP TABLE records")
    status, said = await copy()
    assert status == 1 and "records" in said
    assert not await has_schema(dsn)


async def test_the_wrong_arguments_are_explained(copy, path, dsn, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("not a store, though long enough to pass for one")
    for arguments, complaint in [
        ((path, dsn), "There is no store at"),
        ((str(notes), dsn), "is not a gridparty store"),
        ((dsn, path), "copy-from FILE --store postgresql://"),
        ((path, path), "copy-from FILE --store postgresql://"),
    ]:
        status, said = await copy(*arguments)
        assert status == 1 and complaint in said and PASSWORD not in said
    assert list(tmp_path.iterdir()) == [notes]
    assert not await has_schema(dsn)
