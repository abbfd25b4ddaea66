"""A node whose event loop is held up, as by a heavy step."""

import asyncio
import threading
import time

from gridparty_server.stores.postgres import lease, pool
from tests.support.postgres import sql

EXPIRY = "SELECT expires FROM nodes"


def hold_loop_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


async def test_a_busy_node_keeps_its_lease(join, dsn, monkeypatch):
    store = await join("red")
    [(first,)], deadline = await sql(dsn, EXPIRY), store._lease._term.deadline
    hold_loop_until(lambda: store._lease._term.deadline > deadline)
    monkeypatch.setattr(lease, "monotonic", lambda: deadline)
    assert store.leased
    assert (await sql(dsn, EXPIRY))[0][0] > first


async def test_a_hung_node_lets_it_lapse(join, monkeypatch):
    monkeypatch.setattr(lease, "HUNG_AFTER_S", 0)
    monkeypatch.setattr(lease, "TRUSTED_FOR_S", 1.3 * lease.HEARTBEAT_S)
    store = await join("red")
    hold_loop_until(lambda: not store.leased)
    hold_loop_until(lambda: "lease" not in {thread.name for thread in threading.enumerate()})


async def test_an_answer_that_came_while_the_loop_was_held_is_no_timeout(dsn, monkeypatch):
    monkeypatch.setattr(pool, "LATE_S", 0.01)
    connections = pool.Pool(dsn, 1, None)
    await connections.fetch("SELECT $1::int", 1)
    connections._timeout_s = 0.5
    asking = asyncio.create_task(connections.fetch("SELECT $1::int", 2))
    await asyncio.sleep(0)
    overdue = time.monotonic() + 0.55
    hold_loop_until(lambda: time.monotonic() > overdue)
    assert [tuple(row) for row in await asking] == [(2,)]
    connections.close()
