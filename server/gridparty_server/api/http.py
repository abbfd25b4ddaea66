"""The plain HTTP routes, which share the game's port."""

import asyncio
from http import HTTPStatus
from urllib.parse import parse_qsl

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import BaseModel, Field, ValidationError
from websockets.datastructures import Headers
from websockets.http11 import Response

from gridparty.protocol.messages import encode
from gridparty.protocol.pages import RoomList
from gridparty.protocol.requests import GameName
from gridparty.validation import explain
from gridparty_server.api.services import Services
from gridparty_server.commit import archive
from gridparty_server.errors import StoreError

JSON = "application/json"


class RecordFilter(BaseModel):
    game: GameName | None = None
    mode: str | None = None
    players: int | None = Field(None, ge=1, le=100)


def reply(status: int, body: str | bytes, kind: str = "text/plain; charset=utf-8") -> Response:
    data = f"{body}\n".encode() if isinstance(body, str) else body
    headers = Headers(
        {
            "Content-Type": kind,
            "Content-Length": str(len(data)),
            "X-Content-Type-Options": "nosniff",
            "Cache-Control": "no-store",
            "Connection": "close",
        }
    )
    return Response(status, HTTPStatus(status).phrase, headers, data)


def redirect(url: str) -> Response:
    response = reply(307, "Another node serves this.")
    response.headers["Location"] = url
    return response


async def page(services: Services, parts: list[str], query: str, *, operator: bool) -> Response:
    """Answer a GET. `operator` is whether it came from somewhere that may read the metrics."""
    try:
        match parts:
            case []:
                return reply(200, "This is a gridparty server. Join it from the game's menu.")
            case ["healthz"] if services.committer.healthy:
                return reply(200, "ok")
            case ["healthz"]:
                return reply(503, "The store is failing.")
            case ["metrics"] if operator:
                return reply(200, generate_latest(services.metrics.registry), CONTENT_TYPE_LATEST)
            case ["metrics"]:
                return reply(403, "Metrics are for loopback, and for --metrics-from.")
            case ["rooms"]:
                rooms = [summary.listing for summary in await services.store.rooms()]
                return reply(200, encode(RoomList(rooms=rooms)), JSON)
            case ["rooms", _]:
                return reply(426, "This is a room's address. Paste it into the game's menu.")
            case ["leaderboard"]:
                return await _leaderboard(services, query)
            case ["replays", replay] if replay.isalnum():
                if found := await services.store.replay(replay):
                    return reply(200, await asyncio.to_thread(archive.replay_file, *found), JSON)
                return reply(404, "No finished round has that id. It may have expired.")
    except StoreError:
        return reply(503, "The store is failing.")
    return reply(404, "There is nothing at that address.")


async def _leaderboard(services: Services, query: str) -> Response:
    try:
        wanted = RecordFilter.model_validate(dict(parse_qsl(query.lower())))
    except ValidationError as error:
        return reply(400, str(explain("bad_message", error)))
    entries = await services.store.records(wanted.game, wanted.mode, wanted.players)
    return reply(200, encode(archive.leaderboard(entries)), JSON)
