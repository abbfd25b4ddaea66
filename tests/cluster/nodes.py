"""Server processes that share a database."""

import asyncio
import contextlib

from tests.support.postgres import PASSWORD, eventually, sql
from tests.support.servers import ServerProcess


@contextlib.asynccontextmanager
async def cluster(*dsns, flags=()):
    """A node for each address of the database, all started at once, and known to each other."""
    nodes = [ServerProcess("--store", dsn, *flags) for dsn in dsns]
    with contextlib.ExitStack() as stack:
        starts = (asyncio.to_thread(stack.enter_context, node) for node in nodes)
        for outcome in await asyncio.gather(*starts, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome
        if len(nodes) > 1:
            await acquainted(dsns[-1])
        try:
            yield list(nodes)
        except BaseException as failure:
            failure.add_note("\n".join(f"{node.url}:\n{node.log}" for node in nodes))
            raise
        assert not any(PASSWORD in node.log for node in nodes)


async def acquainted(dsn):
    """Wait until each node has had a heartbeat, and with it news of the others."""
    beats = "SELECT id, expires FROM nodes WHERE expires > now()"
    before = set(await sql(dsn, beats))

    async def all_beat():
        return before.isdisjoint(await sql(dsn, beats))

    await eventually(all_beat)


async def holders(dsn):
    """The address of the node that holds each room, or None."""
    return dict(await sql(dsn, "SELECT code, holder FROM holdings"))
