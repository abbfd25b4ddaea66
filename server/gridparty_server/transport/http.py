"""HTTP/1.1 on `h11`: one request at a time, kept alive, until a WebSocket takes over."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import cast

import h11

from gridparty_server.ops.turns import Turns
from gridparty_server.transport.websocket import WebSocket

MAX_HEAD_BYTES = 16 * 1024
MAX_HEADERS = 100
MAX_BODY_BYTES = 128 * 1024
REQUEST_WITHIN_S = 10
"""For a whole request to come, counted from the last answer."""
DRAIN_WITHIN_S = 2
PIECE_BYTES = 64 * 1024
PIECE_WITHIN_S = 30
"""A body of any size is sent to its end, if the reader takes each piece within this."""
_SLICE = 2048
"""The parser is given this much at a time: it checks the size of unfinished heads only."""
_HEAD_TOO_LARGE = HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
TEXT = "text/plain; charset=utf-8"


@dataclass(frozen=True, slots=True)
class Request:
    method: str
    path: str
    query: str
    headers: dict[str, str]
    """By lower-case name. The values of a repeated header are joined with commas."""
    body: bytes


@dataclass(frozen=True, slots=True)
class Response:
    status: int
    body: bytes = b""
    headers: dict[str, str] = field(default_factory=dict)
    gzipped: bytes | None = None
    """The body compressed, for those who accept that."""
    socket: WebSocket | None = None
    """With status 101: what serves the connection from then on."""


def plain(status: int, sentence: str, **headers: str) -> Response:
    return Response(status, f"{sentence}\n".encode(), {"Content-Type": TEXT, **headers})


class HttpConnection(asyncio.Protocol, ABC):
    """A subclass says what the answers are. `lost` is done when the connection is."""

    def __init__(self, turns: Turns) -> None:
        self.lost: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.socket: WebSocket | None = None
        self._parser = h11.Connection(h11.SERVER, MAX_HEAD_BYTES)
        self._transport: asyncio.Transport
        self._stirred = asyncio.Event()
        self._turns = turns
        self._writable = True
        self._unparsed = bytearray()
        self._unread = self._sending = 0
        self._task: asyncio.Task[None] | None = None

    @abstractmethod
    async def answer(self, request: Request) -> Response: ...

    @abstractmethod
    def grew(self, size: int) -> None:
        """What is `held` has grown by that much."""

    def held(self) -> int:
        """The bytes in its buffers, and in the body that it is sending."""
        if not self._task or self._transport.is_closing():
            return 0
        own = self.socket.held() if self.socket else self._unread + self._sending
        return own + self._transport.get_write_buffer_size()

    def abort(self) -> None:
        if self._task:
            self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._task = asyncio.create_task(self._turns.pace(self._serve))

    def connection_lost(self, exc: Exception | None) -> None:
        if not self.lost.done():
            self.lost.set_result(None)
            self._stirred.set()

    def data_received(self, data: bytes) -> None:
        self._unparsed += data
        self._stirred.set()
        self._unread += len(data)
        self.grew(len(data))
        if len(self._unparsed) > _SLICE and not self._transport.is_closing():
            self._transport.pause_reading()

    def pause_writing(self) -> None:
        self._writable = False

    def resume_writing(self) -> None:
        self._writable = True
        self._stirred.set()

    async def _serve(self) -> None:
        try:
            while await self._exchange():
                self._parser.start_next_cycle()
                self._unread, self._sending = len(self._unparsed), 0
            if not self.socket:
                await self._drain()
                self._transport.close()
                await self._until(self.lost.done, PIECE_WITHIN_S)
        except OSError:  # A timeout is one too.
            pass
        finally:
            if not self.socket:
                self.abort()

    async def _drain(self) -> None:
        """Closing with input unread would reset the connection, and the answer could be lost."""
        if self._parser.their_state not in (h11.DONE, h11.MUST_CLOSE):
            if self._transport.can_write_eof() and not self._transport.is_closing():
                self._transport.write_eof()
            async with asyncio.timeout(DRAIN_WITHIN_S):
                while True:
                    self._unparsed.clear()
                    self._read_again()
                    await self._news()

    async def _exchange(self) -> bool:
        """Answer one request. Returns whether another may follow."""
        try:
            async with asyncio.timeout(REQUEST_WITHIN_S):
                request = await self._read()
        except h11.RemoteProtocolError as error:
            status = error.error_status_hint
            sentence = f"The request was refused: {HTTPStatus(status).phrase}."
            await self._send(plain(status, sentence, Connection="close"), head_only=False)
            return False
        response = await self.answer(request)
        if response.socket:
            self._switch(response, response.socket)
            return False
        self._sending = len(response.body)
        self.grew(self._sending)
        await self._send(response, head_only=request.method == "HEAD")
        return self._parser.our_state is h11.DONE and self._parser.their_state is h11.DONE

    async def _read(self) -> Request:
        await asyncio.sleep(0)  # Requests that came together are not one step.
        head = await self._next_event()
        assert isinstance(head, h11.Request)
        body = bytearray()
        while isinstance(event := await self._next_event(), h11.Data):
            body += event.data
            if len(body) > MAX_BODY_BYTES:
                raise h11.RemoteProtocolError("too large", HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
            await asyncio.sleep(0)
        if len(head.headers) > MAX_HEADERS:
            raise h11.RemoteProtocolError("too many", _HEAD_TOO_LARGE)
        headers: dict[str, str] = {}
        for raw_name, raw_value in head.headers:
            name, value = raw_name.decode(), raw_value.decode("latin-1")
            headers[name] = f"{headers[name]}, {value}" if name in headers else value
        path, _, query = head.target.decode("latin-1").partition("?")
        return Request(head.method.decode(), path, query, headers, bytes(body))

    async def _next_event(self) -> object:
        while (event := self._parser.next_event()) is h11.NEED_DATA:
            head = self._parser.trailing_data[0] if self._parser.their_state is h11.IDLE else b""
            if head.count(b"\n") > MAX_HEADERS + 1:
                raise h11.RemoteProtocolError("too many", _HEAD_TOO_LARGE)
            while not self._unparsed:
                self._read_again()
                await self._news()
            self._parser.receive_data(bytes(self._unparsed[:_SLICE]))
            del self._unparsed[:_SLICE]
        return event

    def _read_again(self) -> None:
        if not self._transport.is_closing():
            self._transport.resume_reading()

    async def _send(self, response: Response, *, head_only: bool) -> None:
        body, status = memoryview(response.body), response.status
        headers = [*response.headers.items()]
        if status not in (HTTPStatus.NO_CONTENT, HTTPStatus.NOT_MODIFIED):
            headers.append(("Content-Length", str(len(body))))
        head = h11.Response(status_code=status, headers=headers, reason=HTTPStatus(status).phrase)
        unsent = self._parser.send(head)
        for start in range(0, 0 if head_only else len(body), PIECE_BYTES):
            piece = h11.Data(bytes(body[start : start + PIECE_BYTES]))
            await self._write(unsent + self._parser.send(piece))
            unsent = b""
        await self._write(unsent + self._parser.send(h11.EndOfMessage()))

    async def _write(self, data: bytes) -> None:
        if self._transport.is_closing():
            raise ConnectionError
        if data:
            self._transport.write(data)
            await asyncio.sleep(0)
            await self._until(lambda: self._writable, PIECE_WITHIN_S)

    def _switch(self, response: Response, socket: WebSocket) -> None:
        if self._transport.is_closing():
            return socket.ended()
        head = h11.InformationalResponse(
            status_code=101, headers=[*response.headers.items()], reason="Switching Protocols"
        )
        self._transport.write(self._parser.send(head))
        self.socket = socket
        self._read_again()
        unread = self._parser.trailing_data[0] + self._unparsed
        socket.take_over(self._transport, unread, self.connection_lost)
        return None

    async def _until(self, condition: Callable[[], bool], within_s: float) -> None:
        if not condition():
            async with asyncio.timeout(within_s):
                while not condition():
                    await self._news()

    async def _news(self) -> None:
        if self.lost.done():
            raise ConnectionError
        self._stirred.clear()
        await self._stirred.wait()
