"""How long players wait when a node of a cluster goes.

python -m benchmarks.cluster

It starts its own Postgres, which flushes each commit to disk, and its own nodes. The players are
SDK clients, two to a room, and check all that they are shown.
"""

import asyncio
import signal
import statistics
from time import monotonic

from tests.cluster.load import Load
from tests.cluster.nodes import cluster, holders
from tests.support.postgres import Postgres, binaries
from tests.support.proxy import Proxy

FLAGS = ("--max-per-address", 0)
FAILOVER_ROOMS = 20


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


async def run():
    with Postgres(fsync=True) as postgres:
        for number in (signal.SIGTERM, signal.SIGKILL, signal.SIGSTOP):
            await failover(postgres, number)
        await stop_without_database(postgres)


if __name__ == "__main__":
    if not binaries():
        raise SystemExit("Postgres is not installed.")
    asyncio.run(run())
