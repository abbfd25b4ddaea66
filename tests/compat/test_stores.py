"""What 0.1.0 stored opens whole, and its servers keep away from an upgraded store."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from gridparty.games import GAMES
from gridparty.games.describe import describe
from gridparty.replay import read_replay, verify_replay
from gridparty_client.profile.bests import best_key, carry_over
from gridparty_client.profile.preferences import Preferences
from gridparty_server.errors import StoreError
from gridparty_server.ops.config import Config
from gridparty_server.stores import open_store
from gridparty_server.stores.postgres import schema
from tests.support.club import Person, finish
from tests.support.postgres import sql
from tests.support.servers import get, request, running_server
from tests.support.wire import Wire

REJOIN = """
import asyncio, sys
from gridparty_server.stores.postgres_lease import Lease
asyncio.run(Lease(sys.argv[1], "ws://asleep").take())
"""
SAVE_PREFERENCES = """
import json
from gridparty.games import GAMES
from gridparty_client.ui.preferences import Preferences
from gridparty_client.ui.scenes.room.choices import own_part
game = GAMES["2048"]
settings = game.settle(game.settings_type(keep_playing=True), "coop", 1).model_dump()
key = json.dumps(["2048", "coop", 1, None, own_part(settings)], sort_keys=True)
chosen = Preferences.load()
chosen.name, chosen.recent_servers = "红", ["127.0.0.1:1"]
chosen.record_best(key, 1000, False)
chosen.save()
"""


async def assert_whole(location, seen):
    async with running_server(store=location) as server:
        tables = (await get(server, "/leaderboard"))[1]["tables"]
        kept = {record["id"]: record["names"] for table in tables for record in table["records"]}
        assert kept == {r["id"]: r["names"] for table in seen["tables"] for r in table["records"]}
        for replay, text in seen["replays"].items():
            assert (await request(server, f"/replays/{replay}")).text == text
            verify_replay(read_replay(text.encode()))
        for room in seen["playing"]:
            wire = await Wire.resume(server.url, room["code"], room["token"], protocol=2)
            assert [player.name for player in wire.room.players] == ["red", "blue"]
            assert wire.room.phase in ("playing", "paused")
            # A snake may have stepped on between the last look and the kill.
            assert room["game"] == "snake" or wire.replica.board.cells == room["cells"]
            replay = (await finish(wire)).replay
            verify_replay(read_replay((await request(server, f"/replays/{replay}")).content))
        await Person(server, "newcomer").solo()
        [table] = (await get(server, "/leaderboard?game=2048&protocol=2"))[1]["tables"]
        assert {record["names"][0] for record in table["records"]} == {"红", "newcomer"}


async def test_its_sqlite_store_opens_whole_and_a_copy_is_kept(released, tmp_path):
    path = tmp_path / "old store.db"
    with released.server("--store", path) as old:
        seen = await released.script("evening", old.url)
        for url in (None, "ws://new"):
            with pytest.raises(StoreError, match="in use by another server"):
                await open_store(Config(store=str(path)), url=url)
    await assert_whole(str(path), seen)
    command = "-m", "gridparty_server", "records", "--store"
    refused, listed = await asyncio.gather(
        released.python(*command, path, check=False), released.python(*command, f"{path}.format-1")
    )
    assert "newer gridparty" in refused.stderr
    assert all(table["records"][0]["id"] in listed.stdout for table in seen["tables"])
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


async def test_its_postgres_store_opens_whole_once_its_nodes_have_stopped(
    released, postgres, monkeypatch
):
    dsn = await postgres.emptied()
    with released.server("--store", dsn) as old:
        seen = await released.script("evening", old.url)
        with monkeypatch.context() as impatient:
            impatient.setattr(schema, "LEASE_S", -schema.HEARTBEAT_S)
            with pytest.raises(StoreError, match=f"older node {old.url} .* Stop every node"):
                await open_store(Config(store=dsn), url="ws://new")
        assert await sql(dsn, "TABLE gridparty_format") == [(1,)]
        await Wire.create(old.url)
    await sql(dsn, "UPDATE nodes SET expires = now() + '0.3 s'")
    await assert_whole(dsn, seen)
    started, woken = await asyncio.gather(
        released.python("-m", "gridparty_server", "--port", 0, "--store", dsn, check=False),
        released.python("-c", REJOIN, dsn, check=False),
    )
    assert "newer gridparty" in started.stderr
    assert "upgrade gridparty on this node" in woken.stderr


async def test_its_preferences_open(released):
    await released.python("-c", SAVE_PREFERENCES)
    chosen = Preferences.load()
    assert (chosen.name, chosen.recent_servers) == ("红", ["127.0.0.1:1"])
    carry_over(chosen)
    game = GAMES["2048"]
    alone = game.settings_type.model_validate(describe(game).defaults.get("alone", {}))
    assert chosen.best(best_key("2048", "coop", 1, game.settle(alone, "coop", 1))) == 1000
