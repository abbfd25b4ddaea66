"""One connection, from its HTTP request to its close: who it is from, and where it leads."""

import asyncio
import logging
from urllib.parse import quote, unquote

from websockets.http11 import Request, Response
from websockets.typing import Origin

from gridparty.errors import Refusal
from gridparty.protocol import CODE_ALPHABET, CODE_LENGTH, Close
from gridparty_server.api import http
from gridparty_server.api.admission import Admission, no_room
from gridparty_server.api.services import Services
from gridparty_server.api.session import Session
from gridparty_server.ops import limits
from gridparty_server.rooms.room import Room
from gridparty_server.stores.base import Elsewhere
from gridparty_server.transport import addresses
from gridparty_server.transport.websocket import WebSocket

log = logging.getLogger(__name__)

FIRST_MESSAGE_WITHIN_S = 10
POLITE_REFUSALS = 64
"""This many connections over an address's limit are told so. Any more are just cut."""
_PLACED = "placed"
"""In the query of a redirect that another node chose, so that the next does not pass it on."""


class Connection(WebSocket):
    def __init__(self, services: Services, connections: set["Connection"]) -> None:
        origins = (Origin(origin.lower().rstrip("/")) for origin in services.config.origins)
        super().__init__([None, *origins])
        self._services = services
        self._connections = connections
        self._peer: limits.Address
        self._source: str | None = None
        self._excess = 0
        self._routing: asyncio.Task[None] | None = None
        self._session: Session | None = None
        self.lost = asyncio.get_running_loop().create_future()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._connections.add(self)
        if not (peername := transport.get_extra_info("peername")):
            return self.abort()
        self._peer = addresses.parse(peername[0])
        if not addresses.among(self._peer, self._services.config.trusted_proxies):
            self._count(self._peer)
        return None

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._connections.discard(self)
        self.lost.set_result(None)
        if self._source:
            self._services.limits.disconnect(self._source)

    def requested(self, request: Request) -> None:
        if not self.ending:
            self._routing = asyncio.create_task(self._answer(request))

    def received(self, text: bytes | None) -> None:
        if self._session:
            self._session.received(text)

    def nudged(self) -> None:
        if self._session:
            self._session.nudged()

    def measured(self, round_trip_s: float) -> None:
        if self._session:
            self._session.measured(round(round_trip_s * 1000))

    def ended(self) -> None:
        session, self._session = self._session, None
        if session:
            session.ended()

    def _count(self, address: limits.Address) -> None:
        self._source = limits.source_of(address)
        self._excess = self._services.limits.connect(self._source)
        if self._excess > POLITE_REFUSALS:
            self.abort()

    async def _answer(self, request: Request) -> None:
        try:
            if not self.ending:
                self.respond(await self._route(request))
        except Exception:
            log.exception("A request failed")
            self.respond(http.reply(500, "The server failed. Its log says why."))
        if self._session and self.open:
            self.wait(FIRST_MESSAGE_WITHIN_S, lambda: self.close(Close.RUDE))
        else:
            self.ended()
        self._routing = None

    async def _route(self, request: Request) -> Response:
        services, config = self._services, self._services.config
        forwarded = request.headers.get_all("X-Forwarded-For")
        client = addresses.behind_proxies(self._peer, forwarded, config.trusted_proxies)
        if self._source is None:
            self._count(client)
        source = limits.source_of(client)
        if self._excess or not services.limits.shared(source, limits.REQUESTS).take():
            return http.reply(429, "Too many connections from your address.")
        path, _, query = request.path.partition("?")
        parts = [unquote(part).strip().lower() for part in path.split("/") if part]
        if request.method != "GET":
            response = http.reply(405, "Only GET is served.")
            response.headers["Allow"] = "GET"
            return response
        if "Upgrade" in request.headers and (not parts or (len(parts), parts[0]) == (2, "rooms")):
            return await self._upgrade(request, source, parts[-1].upper() if parts else None, query)
        return await self._page(parts, query, client, proxied=bool(forwarded))

    async def _page(
        self, parts: list[str], query: str, client: limits.Address, *, proxied: bool
    ) -> Response:
        services, config = self._services, self._services.config
        # Whatever came through a proxy that is not trusted only seems to be from loopback.
        local = client.is_loopback and not (proxied and client is self._peer)
        operator = local or addresses.among(client, config.metrics_from)
        if parts in (["healthz"], ["metrics"]):
            return await http.page(services, parts, query, operator=operator)
        downloads = services.limits.shared(limits.source_of(client), limits.DOWNLOADS)
        if not downloads.take(0):
            return http.reply(429, "Your address has fetched too much. Wait a little.")
        response = await http.page(services, parts, query, operator=operator)
        downloads.charge(len(response.body))
        return response

    async def _upgrade(
        self, request: Request, source: str, code: str | None, query: str
    ) -> Response:
        services, response = self._services, self.protocol.accept(request)
        if response.status_code != 101:
            return response
        if not services.committer.healthy and query != _PLACED and (nodes := services.store.nodes):
            # This node alone may be cut off from the store, and its clients must not stick to it.
            path = "" if code is None else f"rooms/{quote(code, safe='')}"
            return http.redirect(f"{nodes[0]}/{path}?{_PLACED}")
        room: Room | Refusal | Elsewhere | None = None
        if code is not None:
            room = await self._find(code)
        elif query != _PLACED:
            room = services.store.place(len(services.rooms.live))
        if isinstance(room, Elsewhere):
            return http.redirect(f"{room.url}/rooms/{code}" if code else f"{room.url}/?{_PLACED}")
        self._session = Session(services, self, Admission(services, source, room))
        return response

    async def _find(self, code: str) -> Room | Refusal | Elsewhere:
        if len(code) != CODE_LENGTH or not set(code) <= set(CODE_ALPHABET):
            return no_room()
        try:
            return await self._services.rooms.find(code) or no_room()
        except Refusal as refusal:
            return refusal
