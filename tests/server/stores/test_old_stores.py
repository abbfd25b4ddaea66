"""A store that a released version wrote opens whole in this one.

Each fixture is a real store, left by a server that was killed during the second round of five
rooms. The JSON beside it is what their hosts had last seen. Never make either again: add a pair.
"""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest

from gridparty.replay import read_replay, verify_replay
from gridparty_server.stores.migrations import FORMAT
from tests.support.servers import get, running_server
from tests.support.wire import Wire

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.mark.parametrize("version", range(1, FORMAT))
async def test_it_opens_with_its_seats_boards_replays_and_records(version, tmp_path):
    seen = json.loads((FIXTURES / f"store-{version}.json").read_bytes())
    store = shutil.copy(FIXTURES / f"store-{version}.db", tmp_path)
    async with running_server(store=str(store), keep_rooms=36_500, keep_rounds=36_500) as server:
        assert (await get(server, "/leaderboard"))[1]["tables"] == seen["leaderboard"]["tables"]
        for room in seen["rooms"]:
            wire = await Wire.resume(server.url, room["code"], room["token"])
            assert (wire.n, wire.room.phase, wire.room.round) == (room["n"], room["phase"], 2)
            assert asdict(wire.replica.board) == room["board"]
            assert [(p.name, p.colour) for p in wire.room.players] == [("host", 0), ("小红", 7)]
            assert (await wire.guest(password="sesame")).seat == 2
            _, replay = await get(server, f"/replays/{room['replay']}")
            verify_replay(read_replay(json.dumps(replay).encode()))
