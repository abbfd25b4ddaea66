"""What a server tells over plain HTTP: its rooms, its records and its replays.

The requests are made on asyncio's streams, so that they can be raced and cancelled, and no proxy
variable sends a LAN address elsewhere.
"""

import asyncio
import io
from http.client import HTTPException, HTTPResponse
from typing import Any, TypeVar, cast
from urllib.parse import quote, urlencode

from pydantic import BaseModel, ValidationError

from gridparty.errors import Unreachable
from gridparty.protocol.pages import Leaderboard, RecordTable, RoomList, RoomListing
from gridparty_client.sdk.address import Address, Server, parse_server
from gridparty_client.sdk.dial import both_families, race
from gridparty_client.sdk.errors import not_gridparty, why_status, why_unreachable

M = TypeVar("M", bound=BaseModel)

MAX_PAGE, MAX_REPLAY = 16 * 2**20, 32 * 2**20
"""Bytes."""
SILENCE, TIMEOUT = 6.0, 120.0
"""Seconds: without a byte, and in all."""


async def fetch_rooms(address: str | Address) -> list[RoomListing]:
    """The rooms that a server lists."""
    return (await fetch_listing(parse_server(address)))[1].rooms


async def fetch_listing(address: Address) -> tuple[Server, RoomList]:
    """A server's rooms, and which of its addresses gave them."""
    return await race(address.servers, lambda server: _page(server, "/rooms", RoomList))


async def fetch_leaderboard(
    address: str | Address,
    *,
    game: str | None = None,
    mode: str | None = None,
    players: int | None = None,
) -> list[RecordTable]:
    """A server's records: a table for each game, mode, number of players and settings."""
    wanted = {"game": game, "mode": mode, "players": players}
    query = urlencode({key: value for key, value in wanted.items() if value is not None})
    path = f"/leaderboard?{query}" if query else "/leaderboard"
    servers = parse_server(address).servers
    return (await race(servers, lambda server: _page(server, path, Leaderboard)))[1].tables


async def fetch_replay(address: str | Address, replay: str) -> bytes:
    """The file of the replay whose id a `Result` or a record gives."""

    async def attempt(server: Server) -> bytes:
        status, body = await _get(server, f"/replays/{quote(replay, safe='')}", MAX_REPLAY)
        if status == 404:
            raise Unreachable(
                "{address} has no such replay. It may have expired.", address=str(server)
            )
        if status != 200:
            raise why_status(server, status)
        return body

    return (await race(parse_server(address).servers, attempt))[1]


async def _page(server: Server, path: str, model: type[M]) -> M:
    status, body = await _get(server, path, MAX_PAGE)
    if status != 200:
        raise why_status(server, status)
    try:
        return model.model_validate_json(body)
    except ValidationError:
        raise not_gridparty(server) from None


class _Received(io.BytesIO):
    """A whole response, which `HTTPResponse` takes for a socket."""

    def makefile(self, mode: str) -> "_Received":
        return self


async def _get(server: Server, path: str, limit: int) -> tuple[int, bytes]:
    try:
        async with asyncio.timeout(TIMEOUT):
            response = HTTPResponse(cast(Any, await _exchange(server, path, limit)))
        response.begin()
        return response.status, response.read()
    except (OSError, HTTPException, ValueError, OverflowError) as error:
        raise why_unreachable(server, error) from None


async def _exchange(server: Server, path: str, limit: int) -> _Received:
    async with asyncio.timeout(SILENCE):
        reader, writer = await asyncio.open_connection(
            server.host, server.port, ssl=server.secure or None, **both_families()
        )
    received = _Received()
    try:
        head = f"GET {path} HTTP/1.1\r\nHost: {server.authority}\r\nConnection: close\r\n\r\n"
        writer.write(head.encode())
        while chunk := await asyncio.wait_for(reader.read(2**20), SILENCE):
            received.write(chunk)
            if received.tell() > limit:
                raise Unreachable(
                    "{address} sent more than {n} MiB.", address=str(server), n=limit // 2**20
                )
    finally:
        writer.transport.abort()
    received.seek(0)
    return received
