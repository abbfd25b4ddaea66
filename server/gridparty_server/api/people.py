"""The routes about people and their records."""

from pydantic import BaseModel, Field

from gridparty.protocol.requests import GameName
from gridparty_server.api.responses import json_reply
from gridparty_server.api.routes import Call, Routes
from gridparty_server.commit import archive
from gridparty_server.transport.http import Response

routes = Routes()


class RecordFilter(BaseModel):
    game: GameName | None = None
    mode: str | None = None
    players: int | None = Field(None, ge=1, le=100)


@routes.get("/leaderboard", page=True)
async def leaderboard(call: Call) -> Response:
    wanted = call.query(RecordFilter)
    entries = await call.services.store.records(wanted.game, wanted.mode, wanted.players)
    return json_reply(archive.leaderboard(entries))
