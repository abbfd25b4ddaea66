"""The routes about finished rounds."""

import asyncio

from gridparty_server.api.responses import HttpError, json_reply
from gridparty_server.api.routes import Call, Routes
from gridparty_server.commit import archive
from gridparty_server.transport.http import Response

routes = Routes()


@routes.get("/replays/{id}", page=True)
async def replay_file(call: Call, replay: str) -> Response:
    if not (found := await call.services.store.replay(replay)):
        raise HttpError(404, "not_found", "No finished round has that id. It may have expired.")
    return json_reply(await asyncio.to_thread(archive.replay_file, *found))
