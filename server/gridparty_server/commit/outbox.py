"""What a room wants to send, held back until the events behind it are committed."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from gridparty.protocol import Close
from gridparty.protocol.messages import Output, encode
from gridparty_server.transport.websocket import text_frame


class EncodedMessage(NamedTuple):
    """A message, encoded and framed once for all who receive it."""

    json: bytes
    frame: bytes

    @classmethod
    def of(cls, message: Output) -> "EncodedMessage":
        json = encode(message)
        return cls(json, text_frame(json))


class Peer(Protocol):
    """A member's end of a room: a connection or a bot. Neither call may block or call back."""

    def deliver(self, parcels: list[EncodedMessage]) -> None: ...

    def close(self, code: Close) -> None: ...


class Outbox:
    __slots__ = ("_closes", "_parcels")

    def __init__(self) -> None:
        self._parcels: dict[Peer, list[EncodedMessage]] = {}
        self._closes: dict[Peer, Close] = {}

    def send(self, peers: Iterable[Peer], message: Output) -> None:
        parcel = EncodedMessage.of(message)
        for peer in peers:
            self._parcels.setdefault(peer, []).append(parcel)

    def close(self, peer: Peer, code: Close) -> None:
        self._closes[peer] = code

    @property
    def leaving(self) -> Iterable[Peer]:
        """Those who have left the room, and wait here to be closed."""
        return self._closes

    def release(self) -> None:
        for peer, parcels in self._parcels.items():
            peer.deliver(parcels)
        for peer, code in self._closes.items():
            peer.close(code)
