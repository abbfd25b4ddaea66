"""Announcing the server on the local network, with zeroconf."""

import asyncio
import contextlib
import ipaddress
import logging
import secrets
from collections.abc import AsyncIterator
from importlib import import_module

from gridparty.protocol import PROTOCOL, SERVICE_TYPE

log = logging.getLogger(__name__)

GOODBYE = 0.4
"""Seconds that stopping may take."""


@contextlib.asynccontextmanager
async def announce(port: int, addresses: list[str]) -> AsyncIterator[None]:
    """Be found at `port` on these IP addresses, the likeliest first, while the block runs.

    It works in the background, and a failure is only logged: people can still join by address.
    """
    task = asyncio.create_task(_announce(port, addresses))
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task], timeout=GOODBYE)
        task.cancel()


async def _announce(port: int, addresses: list[str]) -> None:
    try:
        if shared := [each for each in addresses if not ipaddress.ip_address(each).is_loopback]:
            await asyncio.to_thread(import_module, "zeroconf.asyncio")
            await _answer_queries(port, shared)
    except Exception as error:
        log.warning("Not announced on the network, so join by address: %r", error)


async def _answer_queries(port: int, addresses: list[str]) -> None:
    from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

    name = f"gridparty-{secrets.token_hex(6)}"
    info = AsyncServiceInfo(
        SERVICE_TYPE,
        f"{name}.{SERVICE_TYPE}",
        port=port,
        parsed_addresses=addresses,
        server=f"{name}.local.",
        properties={"protocol": str(PROTOCOL)},
    )
    async with AsyncZeroconf() as zeroconf:
        # The name is random, so the second or two of probing for a twin can be skipped.
        await zeroconf.async_register_service(info, cooperating_responders=True)
        await asyncio.Event().wait()
