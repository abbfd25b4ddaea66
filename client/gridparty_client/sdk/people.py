"""A server's pages about people, and what the holder of a key may do there."""

from typing import TypeVar
from urllib.parse import quote, urlencode

from pydantic import BaseModel

from gridparty.protocol.people import (
    DailyTable,
    Ladder,
    LinkCode,
    Linked,
    PlayerPage,
    RoundResult,
    Someone,
)
from gridparty_client.sdk.address import Address
from gridparty_client.sdk.http import fetch, fetch_page

M = TypeVar("M", bound=BaseModel)
Server = str | Address

MAX_DOWNLOAD = 256 * 2**20
"""Bytes."""


async def _get(server: Server, path: str, model: type[M], **wanted: str | int | None) -> M:
    query = urlencode({name: value for name, value in wanted.items() if value})
    return await fetch_page(server, f"{path}?{query}", model)


async def fetch_player(
    server: Server,
    player_id: str,
    *,
    game: str | None = None,
    kind: str | None = None,
    offset: int = 0,
    rivals_offset: int = 0,
) -> PlayerPage:
    path = f"/players/{quote(player_id, safe='')}"
    return await _get(
        server, path, PlayerPage, game=game, kind=kind, offset=offset, rivals_offset=rivals_offset
    )


async def fetch_result(server: Server, replay: str) -> RoundResult:
    return await _get(server, f"/results/{quote(replay, safe='')}", RoundResult)


async def fetch_ladder(
    server: Server, game: str, *, player: str | None = None, offset: int = 0
) -> Ladder:
    return await _get(server, "/ladder", Ladder, game=game, player=player, offset=offset)


async def fetch_daily(
    server: Server, game: str, *, day: str | None = None, player: str | None = None, offset: int = 0
) -> DailyTable:
    return await _get(
        server, "/daily", DailyTable, game=game, day=day, player=player, offset=offset
    )


async def rename(server: Server, key: str, name: str) -> Someone:
    body = {"name": name}
    return await fetch_page(server, "/me/name", Someone, method="POST", body=body, key=key)


async def new_link_code(server: Server, key: str) -> LinkCode:
    return await fetch_page(server, "/me/code", LinkCode, method="POST", key=key)


async def link_device(server: Server, code: str) -> Linked:
    """A key of this device's own, for the person who made `code`."""
    return await fetch_page(server, "/devices", Linked, method="POST", body={"code": code})


async def download(server: Server, key: str) -> bytes:
    """All that the server keeps of the key's owner, as JSON."""
    return (await fetch(server, "/me/data", key=key, limit=MAX_DOWNLOAD, silence=30))[1]


async def erase(server: Server, key: str) -> None:
    await fetch(server, "/me/erase", method="POST", key=key, silence=30)
