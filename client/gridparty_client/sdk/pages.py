"""What a server tells over plain HTTP: its games, its rooms, its records and its replays."""

import contextlib
from typing import Any, TypeVar
from urllib.parse import quote, urlencode

from pydantic import BaseModel, TypeAdapter, ValidationError

from gridparty.errors import Refusal, Unreachable
from gridparty.games import GAMES
from gridparty.modes import MODES
from gridparty.protocol.catalogue import Catalogue
from gridparty.protocol.pages import RecordTable, RoomListing
from gridparty_client.sdk.address import Address, Endpoint, parse_address, parse_server
from gridparty_client.sdk.errors import NotFound, not_gridparty
from gridparty_client.sdk.http import fetch, fetch_page

Row = TypeVar("Row", RoomListing, RecordTable)

MAX_REPLAY = 32 * 2**20
"""Bytes."""

_PAGE = TypeAdapter(dict[str, Any])


class _Identity(BaseModel):
    server_id: str


async def fetch_games(address: str | Address) -> Catalogue:
    """A server's games and modes, with their presets, settings and help."""
    return await fetch_page(address, "/games", Catalogue)


async def fetch_server_id(address: Address) -> str:
    return (await fetch_page(address, "/games", _Identity)).server_id


async def fetch_rooms(address: str | Address) -> list[RoomListing]:
    """The rooms that a server lists."""
    return (await fetch_listing(parse_server(address)))[1]


async def fetch_listing(address: Address) -> tuple[Endpoint, list[RoomListing]]:
    """A server's rooms, and which of its addresses gave them."""
    try:
        server, page = await fetch(address, "/rooms?protocol=2")
    except NotFound:
        raise not_gridparty(address.servers[0]) from None
    return server, _known_rows(server, page, "rooms", RoomListing)


async def fetch_leaderboard(
    address: str | Address,
    *,
    game: str | None = None,
    mode: str | None = None,
    players: int | None = None,
) -> list[RecordTable]:
    """A server's records: a table for each game, mode, number of players and settings."""
    wanted = {"protocol": 2, "game": game, "mode": mode, "players": players}
    query = urlencode({key: value for key, value in wanted.items() if value is not None})
    server, page = await fetch(address, f"/leaderboard?{query}")
    return _known_rows(server, page, "tables", RecordTable)


async def fetch_replay(
    address: str | Address, replay: str | None = None, *, key: str | None = None
) -> bytes:
    """The file of the replay whose id a `Result` or a record gives, or whose link `address` is."""
    path = f"/replays/{quote(replay or parse_address(address).replay_id or '', safe='')}"
    try:
        return (await fetch(address, path, key=key, limit=MAX_REPLAY))[1]
    except (NotFound, Refusal) as error:
        if isinstance(error, Refusal) and error.code != "not_found":
            raise
        server = str(parse_server(address))
        raise Unreachable(
            "{address} has no such replay. It may have expired.", address=server
        ) from None


def _known_rows(server: Endpoint, page: bytes, key: str, model: type[Row]) -> list[Row]:
    """A later server may list what this version cannot read or play. Those rows are left out."""
    try:
        items = list(_PAGE.validate_json(page)[key])
    except (ValidationError, KeyError, TypeError):
        raise not_gridparty(server) from None
    rows = []
    for item in items:
        with contextlib.suppress(ValidationError):
            rows.append(model.model_validate(item))
    return [row for row in rows if row.game in GAMES and row.mode in MODES]
