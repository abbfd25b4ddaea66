"""A connection's messages: limited by rate, validated, and served strictly in order."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable

from gridparty.errors import Refusal
from gridparty.protocol import Close
from gridparty.protocol.messages import Error, Moved
from gridparty.protocol.requests import Request, act_number, parse_request
from gridparty_server.api.admission import Admission
from gridparty_server.api.handler import RequestHandler, too_fast
from gridparty_server.api.services import Services
from gridparty_server.commit.outbox import EncodedMessage
from gridparty_server.ops import limits
from gridparty_server.transport.websocket import WebSocket

log = logging.getLogger(__name__)

FIRST_MESSAGE_WITHIN_S = 10
BYTES_PER_MESSAGE = 1024
"""Towards the rate limit, a long message counts as several."""
MAX_BACKLOG = 5000
"""Messages that may wait behind a slow one, such as a `start` that has a board to make."""


class GameSocket(WebSocket):
    def __init__(self, services: Services, admission: Admission) -> None:
        super().__init__()
        self._services = services
        self._admission = admission
        self._handler: RequestHandler | None = None
        self._allowance = services.limits.messages()
        self._strikes = services.limits.bucket(limits.STRIKES)
        self._busy: asyncio.Task[None] | None = None
        self._backlog: list[tuple[bytes | None, bool]] = []
        self._over = False

    def deliver(self, parcels: list[EncodedMessage]) -> None:
        if len(parcels) == 1:
            self.write(parcels[0].frame)
        else:
            self.write(b"".join([parcel.frame for parcel in parcels]))

    def opened(self) -> None:
        self.wait(FIRST_MESSAGE_WITHIN_S, lambda: self.close(Close.RUDE))

    def received(self, text: bytes | None) -> None:
        cost = 1 + len(text or b"") // BYTES_PER_MESSAGE
        allowed = self._allowance.take(cost)
        if not (allowed or self._strikes.take(cost)) or len(self._backlog) >= MAX_BACKLOG:
            self._eject()
        elif self._busy:
            self._backlog.append((text, allowed))
        else:
            self._serve(text, allowed)

    def nudged(self) -> None:
        if not self._strikes.take():
            self._eject()

    def measured(self, round_trip_s: float) -> None:
        if self._handler:
            self._handler.measured(round(round_trip_s * 1000))

    def ended(self) -> None:
        """What had already come is still served first."""
        self._over = True
        if not self._busy:
            handler, self._handler = self._handler, None
            try:
                if handler:
                    handler.room.dropped(handler.member, self)
            finally:
                self._admission.leave()

    def _eject(self) -> None:
        """Close behind the answers that are already on their way."""
        self._backlog.clear()
        self.ignore_input()
        if self._handler and self._handler.open:
            self._handler.room.dropped(self._handler.member, self, Close.RUDE)
        else:
            self.close(Close.RUDE)

    def _serve(self, text: bytes | None, allowed: bool) -> None:
        try:
            if not allowed:
                raise too_fast()
            if text is None:
                raise Refusal("bad_message", "Send JSON in text frames, not binary ones.")
            request = parse_request(text)
            slow = self._handler.handle(request) if self._handler else self._enter(request)
            if slow:
                self._busy = asyncio.create_task(self._await(slow))
        except Refusal as refusal:
            self._refuse(refusal, act_number(text) if text else None)
        except Exception:
            self._crash()

    async def _await(self, slow: Awaitable[None]) -> None:
        try:
            await slow
        except Refusal as refusal:
            self._refuse(refusal, None)
        except Exception:
            self._crash()
        self._busy = None
        waiting, self._backlog = deque(self._backlog), []
        while waiting and self._handler and not self._busy:
            self._serve(*waiting.popleft())
        if self._busy:
            self._backlog = list(waiting)
        elif self._over:
            self.ended()

    async def _enter(self, request: Request) -> None:
        self._handler = RequestHandler(
            self._services, self, *await self._admission.admit(request, self)
        )
        self.ping()

    def _refuse(self, refusal: Refusal, n: int | None) -> None:
        if self._handler:
            self._handler.refuse(refusal, n)
        else:
            self._services.metrics.refusals.labels(refusal.code).inc()
            self.deliver([EncodedMessage.of(Error.of(refusal, n))])
            self.close(Close.REFUSED)

    def _crash(self) -> None:
        log.exception("A message could not be served")
        if self._handler:
            self._handler.room.abandon(None, code=Close.BUG)
        self.close(Close.BUG)


class MovedSocket(WebSocket):
    """Sends a page on to another node: it could not follow a handshake's redirect."""

    def __init__(self, url: str) -> None:
        super().__init__()
        self._url = url

    def opened(self) -> None:
        self.write(EncodedMessage.of(Moved(url=self._url)).frame)
        self.close(Close.TRY_AGAIN)
