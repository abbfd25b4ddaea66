"""Whatever a player has seen happen is still there afterwards."""

import asyncio
import random
import resource
import signal
import sys
from collections import Counter

import psutil
import pytest

from gridparty.games import GAMES
from tests.support.party import LAYOUT
from tests.support.servers import ServerProcess, get
from tests.support.wire import Wire
from tests.support.witness import gather_witnesses

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's signals and limits")

FLAG = {"kind": "mark", "x": 1, "y": 1, "mark": "flag"}


@pytest.mark.timeout(1800)
async def test_sigkill_under_load_loses_nothing_that_was_shown(tmp_path, request):
    rng = random.Random(5)
    with ServerProcess("--store", tmp_path / "store.db", "--rate-limit", 0) as server:
        rooms = [await gather_witnesses(server.url, game) for game in GAMES]
        players = [player for room in rooms for player in room]
        for _ in range(request.config.getoption("--kills")):
            load = asyncio.gather(*(player.play() for player in players))
            trigger = rng.choice(players)
            goal = trigger.moves + rng.randrange(1, 300)
            await trigger.wire.until(lambda t=trigger, g=goal: t.moves >= g)
            server.kill()
            await load
            server.start()
            for player in players:
                await player.resume()
            assert {player.wire.room.phase for player in rooms[1]} <= {"paused", "finished"}
            for player in players:
                await player.resend()

        for host, guest in rooms:
            await host.wire.send("start")
            await host.wire.send("finish")
            assert await host.wire.result() == await guest.wire.result()
            assert host.wire.replica.boards == guest.wire.replica.boards
            assert len(host.history.boards) > 1
            _, replay = await get(server, f"/replays/{host.wire.replica.result.replay}")
            acts = Counter(tuple(step[2:4]) for step in replay["events"] if step[1] == "act")
            assert set(acts.values()) <= {1}
            last = host.wire.room.round
            assert {act for act, at in host.history.applied.items() if at[0] == last} <= set(acts)


async def test_sigterm_saves_closes_with_1012_and_exits_cleanly(tmp_path):
    with ServerProcess("--store", tmp_path / "store.db") as server:
        host = await Wire.create(server.url, mode="race", width=9, height=9, mines=10)
        await host.start()
        await host.act(FLAG)
        await host.send("ready", ready=True)
        await host.until(lambda: host.room.players[0].ready)
        assert await asyncio.to_thread(server.stop, signal.SIGTERM) == 0
        assert await host.closed() == 1012
        server.start()
        back = await host.again()
        assert (back.n, back.room.phase, back.replica.board) == (1, "playing", host.replica.board)
        assert back.room.elapsed_ms > host.room.elapsed_ms


async def test_workers_do_not_outlive_a_killed_server():
    with ServerProcess() as server:
        await (await Wire.create(server.url, width=30, height=16, mines=99)).start()
        workers = psutil.Process(server.pid).children()
        server.kill()
        assert workers
        _, left = await asyncio.to_thread(psutil.wait_procs, workers, 5)
        assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in left)


async def test_a_full_disk_shows_nothing_unsaved_and_play_goes_on_afterwards(tmp_path):
    """The server's own log is a file too, so the cap leaves it room."""
    unlimited = resource.RLIM_INFINITY
    with ServerProcess("--store", tmp_path / "store.db", "--rate-limit", 0) as server:
        [player] = await gather_witnesses(server.url, "2048", players=1)
        size = (tmp_path / "store.db-wal").stat().st_size
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (size + 200_000, unlimited))
        await player.play()
        assert player.moves
        assert (player.wire.heard[-1]["code"], await player.wire.closed()) == ("store_failed", 1013)
        assert (await get(server, "/healthz"))[0] == 503
        with pytest.raises(AssertionError, match="store_failed"):
            await player.wire.again()
        with pytest.raises(AssertionError, match="store_failed"):
            await Wire.create(server.url, layout=LAYOUT)

        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        while (await get(server, "/healthz"))[0] != 200:
            pass
        shown = player.wire.replica.board
        await player.resume()
        assert player.wire.replica.board == shown
        assert player.unanswered
        await player.resend()
        assert player.wire.replica.board.version > shown.version
