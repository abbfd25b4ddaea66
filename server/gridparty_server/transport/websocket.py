"""A thin asyncio shell around the Sans-I/O layer of `websockets`.

The library's own asyncio server gives each connection two tasks and a queue. Calling the room
straight from `data_received` costs far less, and lets one frame serve a whole room.
"""

import asyncio
import contextlib
import math
from collections.abc import Callable
from struct import pack
from time import perf_counter

from websockets.datastructures import Headers
from websockets.frames import Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol

MAX_FRAME_BYTES = 128 * 1024
MAX_UNSENT_BYTES = 4 * 1024 * 1024
PING_EVERY_S = 9.8
PONG_WITHIN_S = 5
"""With rounding, a dead link is noticed within 15."""
CLOSE_WITHIN_S = 10
_SLICE = 4096
"""Input is parsed this much at a time, so that a flood is cut off early."""


def text_frame(text: bytes) -> bytes:
    """A server's frames have no mask, and ours no extension: one is good for any connection.

    The header is that of RFC 6455, 5.2. The library would make it for one connection only.
    """
    size = len(text)
    if size < 126:
        return pack("!BB", 0x81, size) + text
    if size < 2**16:
        return pack("!BBH", 0x81, 126, size) + text
    return pack("!BBQ", 0x81, 127, size) + text


def handshake(headers: dict[str, str]) -> Response:
    """The answer to a request for a WebSocket: 101, or why not."""
    return ServerProtocol().accept(Request("/", Headers(headers)))


class WebSocket(asyncio.Protocol):
    """Framing, keepalive and closing. A subclass says what the traffic means."""

    def __init__(self) -> None:
        self.protocol = ServerProtocol(state=State.OPEN, max_size=MAX_FRAME_BYTES)
        self.open = False
        self._loop = asyncio.get_running_loop()
        self._transport: asyncio.Transport
        self._on_lost: Callable[[Exception | None], None]
        self._timer: asyncio.TimerHandle | None = None
        self._fragments = bytearray()
        self._binary = False
        self._deaf = False
        self._headroom = 0
        """How much more can be written before the backlog is worth asking about."""
        self._pinged_at: float | None = None
        self.ending = False

    def opened(self) -> None:
        """The handshake has been answered."""

    def received(self, text: bytes | None) -> None:
        """A message has come. None stands for a binary one."""

    def nudged(self) -> None:
        """A frame has come that is neither a whole message nor an awaited pong."""

    def measured(self, round_trip_s: float) -> None:
        """A ping has been answered."""

    def ended(self) -> None:
        """Nothing more will come. Called once, and never from within another call to this."""

    def take_over(
        self,
        transport: asyncio.Transport,
        unread: bytes,
        on_lost: Callable[[Exception | None], None],
    ) -> None:
        """Serve a connection whose handshake has been answered."""
        self._transport, self._on_lost, self.open = transport, on_lost, True
        transport.set_protocol(self)
        self.opened()
        if unread:
            self.data_received(unread)

    def write(self, frames: bytes) -> None:
        """Never waits: a reader who falls too far behind is dropped instead."""
        if self.open and not self._transport.is_closing():
            self._transport.write(frames)
            self._headroom -= len(frames)
            if self._headroom < 0:
                self._headroom = MAX_UNSENT_BYTES - self._transport.get_write_buffer_size()
                if self._headroom < 0:
                    self.abort()

    def close(self, code: int) -> None:
        if self.open:
            if self._deaf:
                self.protocol.fail(code)
            elif self.protocol.state is State.OPEN:
                self.protocol.send_close(code)
            self._flush()

    def ignore_input(self) -> None:
        """Read nothing more, not even the answer to a close."""
        self._deaf = True

    def abort(self) -> None:
        self._end()
        self._transport.abort()

    def ping(self) -> None:
        """Ping now, and from then on."""
        if self.open:
            self._pinged_at = perf_counter()
            self.wait(PONG_WITHIN_S, self.abort)
            self.protocol.send_ping(b"")
            self._flush()

    def wait(self, delay_s: float, then: Callable[[], None]) -> None:
        """Set the timer: a connection waits for one thing at a time."""
        self.stop_waiting()
        self._timer = self._loop.call_later(delay_s, then)

    def stop_waiting(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def data_received(self, data: bytes) -> None:
        protocol = self.protocol
        for start in range(0, len(data), _SLICE):
            if self._deaf:
                break
            protocol.receive_data(data[start : start + _SLICE])
            for event in protocol.events_received():
                if self.open and not self._deaf and isinstance(event, Frame):
                    self._frame(event)
            self._flush()

    def eof_received(self) -> None:
        self._end()

    def connection_lost(self, exc: Exception | None) -> None:
        self._end()
        self.stop_waiting()
        self._on_lost(exc)

    def _frame(self, frame: Frame) -> None:
        opcode = frame.opcode
        if opcode is Opcode.TEXT and frame.fin:
            self.received(bytes(frame.data))
        elif opcode is Opcode.PONG and self._pinged_at is not None:
            now, pinged_at, self._pinged_at = perf_counter(), self._pinged_at, None
            # On a tenth of a second, so that an idle server wakes once for many connections.
            self.wait(math.ceil((pinged_at + PING_EVERY_S) * 10) / 10 - now, self.ping)
            self.measured(now - pinged_at)
        elif opcode in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
            self._binary |= opcode is Opcode.BINARY
            self._fragments += frame.data
            if frame.fin:
                text = None if self._binary else bytes(self._fragments)
                self._fragments, self._binary = bytearray(), False
                self.received(text)
            else:
                self.nudged()
        elif opcode is not Opcode.CLOSE:
            self.nudged()

    def _flush(self) -> None:
        transport = self._transport
        for data in self.protocol.data_to_send():
            if transport.is_closing():
                break
            if data:
                transport.write(data)
            elif transport.can_write_eof():
                with contextlib.suppress(OSError):  # The other end may have gone already.
                    transport.write_eof()
            else:
                transport.close()
        if self.protocol.close_expected():
            self._end()

    def _end(self) -> None:
        if not self.ending:
            self.ending, self.open = True, False
            self.wait(CLOSE_WITHIN_S, self._transport.abort)
            self._loop.call_soon(self.ended)
