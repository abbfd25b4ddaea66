"""The servers that keep a player's history, and who the player is to each."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from gridparty_client.connection.local_server import STORES, LocalServer
from gridparty_client.profile import keys
from gridparty_client.sdk.address import Address, Endpoint, parse_server
from gridparty_client.sdk.errors import NotFound
from gridparty_client.sdk.http import fetch
from gridparty_client.sdk.pages import fetch_server_id


@dataclass(frozen=True, slots=True)
class Contact:
    """A server that can be asked now."""

    address: Address
    name: str
    """What its key is kept under."""
    key: keys.Key | None

    @property
    def player_key(self) -> str | None:
        return self.key.player_key if self.key else None

    @property
    def player_id(self) -> str | None:
        return self.key.player_id if self.key else None

    async def remember(self, player_key: str, player_id: str) -> None:
        """Be this person on this server from now on."""
        server_id = await fetch_server_id(self.address)
        await asyncio.to_thread(
            keys.remember, keys.Key(self.name, server_id, player_key, player_id)
        )

    async def forget(self) -> None:
        if self.key:
            await asyncio.to_thread(keys.forget, self.name, self.key.server_id)


@dataclass(frozen=True, slots=True)
class Source:
    """The server at `address`, or else a store of this computer's: by default, the one in use."""

    address: str | Address | None = None
    store: str = STORES[0]

    @contextlib.asynccontextmanager
    async def opened(self) -> AsyncIterator[Address]:
        if self.address is not None:
            yield parse_server(self.address)
            return
        async with holding(LocalServer(self.store), LocalServer.ensure_running) as server:
            yield server.address

    @contextlib.asynccontextmanager
    async def contacted(self) -> AsyncIterator[Contact]:
        """As `opened`, with the player's key."""
        async with self.opened() as address:
            server = address.servers[0]
            if len(address.servers) > 1:
                server, _ = await fetch(address, "/healthz")
            store = self.store if self.address is None else None
            yield Contact(Address((server,)), key_name(server, store), await key_for(server, store))


@contextlib.asynccontextmanager
async def holding(
    server: LocalServer, first: Callable[[LocalServer], object]
) -> AsyncIterator[LocalServer]:
    """Hold `server` for the block. However early that is cancelled, letting go follows `first`."""
    in_order = ThreadPoolExecutor(1)
    try:
        await asyncio.wrap_future(in_order.submit(first, server))
        yield server
    finally:
        closing = in_order.submit(server.close)
        in_order.shutdown(wait=False)
    await asyncio.shield(asyncio.wrap_future(closing))


def key_name(server: Endpoint, store: str | None) -> str:
    """This computer's own server has another port each time, so its store names it."""
    return f"store {store}" if store else str(server)


async def key_for(server: Endpoint, store: str | None) -> keys.Key | None:
    """The key that was given at this address by the server that is there now."""
    known = keys.keys_at(key_name(server, store))
    if store or not known:
        return next(iter(known), None)
    try:
        server_id = await fetch_server_id(Address((server,)))
    except NotFound:
        return None
    return next((key for key in known if key.server_id == server_id), None)
