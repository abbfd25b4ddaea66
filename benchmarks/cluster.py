"""What a move costs in a cluster, and how long players wait when a node goes.

python -m benchmarks.cluster [--rooms 100] [--rate 5] [--seconds 6] [--only cost|failover]

It starts its own Postgres, which flushes each commit to disk, and its own nodes. The players are
SDK clients, two to a room, and check all that they are shown.
"""

import argparse
import asyncio
import contextlib
import signal
import statistics
from time import monotonic

import psutil

from tests.cluster.load import Load
from tests.cluster.nodes import cluster, holders
from tests.support.postgres import Postgres, binaries, sql
from tests.support.proxy import Proxy

FLAGS = ("--max-per-address", 0)
FAILOVER_ROOMS = 20
ROWS = "SELECT sum(n_tup_ins + n_tup_upd + n_tup_del) FROM pg_stat_user_tables"
LOG = "SELECT pg_current_wal_insert_lsn(), txid_current()"


def cpu_s(pid):
    """Of a process and all its children, living and dead."""
    total, parent = 0.0, psutil.Process(pid)
    for process in (parent, *parent.children()):
        with contextlib.suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


async def cost(postgres, count, rooms, rate, seconds):
    dsn = await postgres.new_database(f"cost{count}")
    async with cluster(*[dsn] * count, flags=FLAGS) as nodes:
        async with Load([nodes[0].url], rooms, pause_s=1 / rate) as load:

            async def meters():
                [(wal, commits)] = await sql(dsn, LOG)
                ours = sum(cpu_s(node.pid) for node in nodes)
                return load.moves, monotonic(), ours, cpu_s(postgres.process.pid), wal, commits

            before = await meters()
            await asyncio.sleep(seconds)
            moves, took, *spent, commits = (
                b - a for a, b in zip(before, await meters(), strict=True)
            )
        for node in nodes:
            node.stop()
    # Postgres counts rows for certain only when a connection ends, so this is for the whole run.
    [(rows,)] = await sql(dsn, ROWS)
    ours, database, wal = (amount / moves for amount in spent)
    print(
        f"{count} node(s), {moves / took:.0f} moves/s, {moves / commits:.1f} to a commit. "
        "Per move: "
        f"node CPU {ours * 1000:.2f} ms, Postgres CPU {database * 1000:.2f} ms, "
        f"{wal:.0f} bytes of log, "
        f"{rows / load.moves:.2f} rows written (making the rooms included)"
    )


async def failover(postgres, number):
    dsn = await postgres.new_database(number.name.lower())
    async with (
        cluster(dsn, dsn, flags=FLAGS) as (doomed, heir),
        Load([doomed.url], FAILOVER_ROOMS, pause_s=0.05) as load,
    ):
        held = await holders(dsn)
        hit = [p for table in load.tables if held[table.code] == doomed.url for p in table.players]
        for player in hit:
            player.longest_wait_s = 0
        doomed.process.send_signal(number)
        await load.progress()
        waits = [player.longest_wait_s for player in hit]
        await load.check(heir.url)
    print(
        f"{number.name}: {len(hit)} players waited {statistics.median(waits):.2f} s "
        f"for a move's answer (median), at most {max(waits):.2f} s; nothing lost"
    )


async def stop_without_database(postgres):
    dsn = await postgres.new_database("silent")
    with Proxy(postgres.port) as link:
        by_link = dsn.replace(f":{postgres.port}/", f":{link.port}/")
        async with cluster(by_link, flags=FLAGS) as (node,), Load([node.url], 5, pause_s=0):
            link.silence()
            began = monotonic()
            status = await asyncio.to_thread(node.stop)
            print(f"SIGTERM while Postgres is silent: exit {status} in {monotonic() - began:.2f} s")


async def run(args):
    with Postgres(fsync=True) as postgres:
        if args.only != "failover":
            for count in (1, 2):
                await cost(postgres, count, args.rooms, args.rate, args.seconds)
        if args.only != "cost":
            for number in (signal.SIGTERM, signal.SIGKILL, signal.SIGSTOP):
                await failover(postgres, number)
            await stop_without_database(postgres)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=100)
    parser.add_argument("--rate", type=float, default=5, help="moves a second by each player")
    parser.add_argument("--seconds", type=float, default=6, help="how long costs are measured")
    parser.add_argument("--only", choices=["cost", "failover"])
    args = parser.parse_args()
    if not binaries():
        parser.error("Postgres is not installed")
    asyncio.run(run(args))


if __name__ == "__main__":
    main()
