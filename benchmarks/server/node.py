"""What real traffic costs one node of a cluster, and its Postgres."""

import asyncio
import contextlib

import psutil

from benchmarks.server.sides import Node
from benchmarks.server.traffic import ROOMS, measure_coop
from tests.support.postgres import Postgres, binaries, sql

LOG = "SELECT pg_current_wal_insert_lsn(), txid_current()"


def _cpu_s(pid: int) -> float:
    """Of a process and all its children, living and dead."""
    total, parent = 0.0, psutil.Process(pid)
    for process in (parent, *parent.children()):
        with contextlib.suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def node(runs: int) -> None:
    """The load of `coop`, on one node whose Postgres flushes each commit."""
    if not binaries():
        return print("Skipped: Postgres is not installed.")
    with Postgres(fsync=True) as postgres:
        dsn = asyncio.run(postgres.new_database("bench"))

        def meter() -> list[float]:
            return [_cpu_s(postgres.process.pid), *asyncio.run(sql(dsn, LOG))[0]]

        coop = measure_coop(Node(dsn), ROOMS, meter)
    database_s, logged, commits = coop.metered
    return print(
        f"For a player's second: node CPU {coop.cpu_ms:.2f} ms, Postgres CPU "
        f"{1000 * database_s:.2f} ms, {logged:.0f} bytes of log; {2 / commits:.1f} moves a commit. "
        f"A move waits {coop.median_ms:.1f} ms, and {coop.p99_ms:.1f} at the 99th percentile."
    )
