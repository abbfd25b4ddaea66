"""Running the server as a process: on its own, or as the child of a player's window."""

import asyncio
import contextlib
import gc
import json
import logging
import signal
import sys
import threading

from gridparty import __version__
from gridparty.errors import GridpartyError
from gridparty.protocol import Close
from gridparty_server.errors import PortInUse, StoreError
from gridparty_server.ops.config import Config
from gridparty_server.server import Server, serve

log = logging.getLogger(__name__)

LINGER_S = 120
"""How long a child that outlives its window waits, with nobody connected, before it stops."""


def run(config: Config, *, child: bool) -> None:
    if sys.platform == "win32":
        return asyncio.run(_main(config, child))
    import resource

    import uvloop

    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with contextlib.suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 2**20) if most > 0 else 10_240, most))
    return uvloop.run(_main(config, child))


def report_failure(error: GridpartyError) -> None:
    """Tell the parent why its child could not start."""
    kind = {PortInUse: "port_in_use", StoreError: "store"}.get(type(error), "other")
    print(json.dumps({"error": kind, "template": error.template, "values": error.values}))


async def _main(config: Config, child: bool) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        if sys.platform == "win32":
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        else:
            loop.add_signal_handler(number, stop.set)
    async with serve(config) as server:
        gc.freeze()  # Full collections need not walk all that was imported.
        log.info("gridparty-server %s listens on port %d", __version__, server.port)
        if child:
            print(json.dumps({"port": server.port, "addresses": server.addresses}), flush=True)
            obeying = asyncio.create_task(_obey_parent(server))
            obeying.add_done_callback(lambda _: stop.set())
        elif config.log_format == "json":
            log.info("Players can join at %s", ", ".join(server.addresses))
        else:
            lines = [f"  gridparty join {address}" for address in server.addresses]
            print("Players can join with:", *lines, sep="\n", flush=True)
        await stop.wait()
        log.info("Saving and stopping")
        gc.disable()  # With thousands of connections, collecting would be much of the wait.
        gc.freeze()


async def _obey_parent(server: Server) -> None:
    """Return when the server should stop. The parent writes `end` or `linger`, or just goes."""
    loop = asyncio.get_running_loop()
    order: asyncio.Future[bytes] = loop.create_future()

    def read() -> None:
        # Unbuffered: a thread that holds a buffer's lock would upset the interpreter's exit.
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as stdin:
            line = stdin.readline().strip()
        with contextlib.suppress(RuntimeError):
            loop.call_soon_threadsafe(order.set_result, line)

    threading.Thread(target=read, daemon=True).start()
    match await order:
        case b"end":
            server.farewell = Close.HOST_ENDED
        case b"linger":
            idle_s = 0
            while idle_s < LINGER_S:
                await asyncio.sleep(1)
                idle_s = 0 if server.services.rooms.live else idle_s + 1
