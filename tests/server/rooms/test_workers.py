"""Workers are shared fairly, stop what nobody waits for, and are replaced."""

import asyncio
import os
import signal

import pytest

from gridparty.errors import Refusal
from gridparty_server.ops import limits
from gridparty_server.rooms import worker_process
from gridparty_server.rooms.workers import Workers
from tests.support import jobs


@pytest.fixture
async def workers():
    pool = Workers(2, 4)
    yield pool
    pool.close()


def account():
    return limits.Account("", limited=True)


async def marks(path, count):
    async with asyncio.timeout(30):
        while not path.exists() or len(path.read_text()) < count:
            await asyncio.sleep(0.005)


async def test_a_small_job_passes_large_ones_which_still_finish(workers, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "WORK", limits.Rate(0, 1000))
    greedy, begun, released = account(), tmp_path / "begun", tmp_path / "released"
    large = asyncio.gather(*(workers.run(greedy, jobs.run_until, begun, released) for _ in "1234"))
    await marks(begun, 2)
    with pytest.raises(Refusal, match="busy"):
        await workers.run(greedy, abs, -1)
    assert await asyncio.wait_for(workers.run(account(), abs, -1), 30) == 1
    assert await asyncio.wait_for(workers.think(greedy, abs, -2), 30) == 2
    released.touch()
    assert await large == ["released"] * 4
    assert not greedy.bucket(limits.WORK).full


async def test_an_address_makes_way_for_its_own_small_jobs_and_no_other_does(workers, tmp_path):
    await workers.warm_up()
    modest, greedy, released = account(), account(), tmp_path / "released"
    large = []
    for who, name in ((modest, "modest"), (greedy, "greedy")):
        large.append(
            asyncio.create_task(workers.run(who, jobs.run_until, tmp_path / name, released))
        )
        await marks(tmp_path / name, 1)
    assert await workers.run(greedy, abs, -1) == 1
    released.touch()
    await asyncio.gather(*large)
    assert [(tmp_path / name).read_text() for name in ("modest", "greedy")] == ["x", "xx"]


async def test_addresses_take_turns(workers):
    await workers.warm_up()
    greedy, order = account(), []

    async def job(who, label):
        order.append(await workers.think(who, str, label))

    await asyncio.gather(*(job(greedy, "greedy") for _ in range(200)), job(account(), "modest"))
    assert order.index("modest") < 150


async def test_a_job_that_nobody_waits_for_stops_and_an_address_in_debt_gets_none(
    workers, tmp_path
):
    asker, begun = account(), tmp_path / "begun"
    job = asyncio.create_task(workers.run(asker, jobs.run_until, begun, tmp_path / "never"))
    await marks(begun, 1)
    [pid] = workers.pids
    job.cancel()
    async with asyncio.timeout(30):
        while await workers.think(account(), os.getpid) != pid:
            pass
    asker.bucket(limits.WORK).charge(2 * limits.WORK.burst)
    with pytest.raises(Refusal, match="busy"):
        await workers.run(asker, abs, -1)


async def test_a_killed_worker_is_logged_and_the_next_job_is_done(workers, caplog):
    pid = await workers.run(account(), os.getpid)
    os.kill(pid, signal.SIGKILL)
    assert await workers.run(account(), os.getpid) != pid
    assert f"Worker process {pid} has died" in caplog.text
    with pytest.raises(worker_process.JobFailed, match="ValueError"):
        await workers.run(account(), int, "x")
    with pytest.raises(Refusal, match="worker process failed"):
        await workers.run(account(), jobs.die)
