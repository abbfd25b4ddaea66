"""A method for each thing that a player can ask of a room."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import ValidationError

from gridparty.errors import Refusal
from gridparty.games.base import Action, Json, Level
from gridparty.protocol import PROTOCOL
from gridparty.protocol import requests as wire
from gridparty.replica import Replica
from gridparty.validation import Strict, explain

R = TypeVar("R", bound=Strict)

MAX_REQUEST = 128 * 1024
"""Bytes: the server's default limit on a frame."""


def build(kind: type[R], /, **fields: Any) -> R:
    """A request, or the `Refusal` that the server would have answered it with."""
    if issubclass(kind, wire.Hello):
        fields["protocol"] = PROTOCOL
    try:
        request = kind(**fields)
    except ValidationError as error:
        raise explain("bad_message", error) from None
    if fields.get("settings") and len(request.model_dump_json().encode()) > MAX_REQUEST:
        raise Refusal("bad_settings", "Settings take at most {n} KiB.", n=MAX_REQUEST // 1024)
    return request


class Requests(ABC):
    """No method waits: each queues its request, and the answer comes among the messages."""

    replica: Replica
    _n = 0

    @abstractmethod
    def _send(self, request: wire.Request) -> None: ...

    def _ask(self, kind: type[wire.Request], /, **fields: Any) -> None:
        self._send(build(kind, **fields))

    def act(self, action: Action | Mapping[str, Any]) -> int:
        """Make a move on the board as `replica` shows it. Returns the act's number, `n`.

        It gets exactly one answer, even across a reconnection: a `Diff` with this seat and `n`,
        an `Ack`, or an `Error`.
        """
        room, board = self.replica.room, self.replica.board
        self._ask(
            wire.Act,
            n=self._n + 1,
            action=action if isinstance(action, Action) else dict(action),
            round=room.round if room else None,
            seen=board.version if board else None,
        )
        self._n += 1
        return self._n

    def start(self) -> None:
        """Host: start a round."""
        self._ask(wire.Start)

    def finish(self) -> None:
        """Host: end the round now."""
        self._ask(wire.Finish)

    def pause(self, paused: bool = True) -> None:
        self._ask(wire.Pause, paused=paused)

    def configure(
        self,
        *,
        game: str | None = None,
        mode: str | None = None,
        settings: Json | None = None,
        reset: bool = False,
        seed: str | None = None,
        password: str | None = None,
        unlisted: bool | None = None,
        end_series: bool = False,
    ) -> None:
        """Host: change the room. What is left out stays; an empty seed or password is removed."""
        self._ask(
            wire.Configure,
            game=game,
            mode=mode,
            settings=settings,
            reset=reset,
            seed=seed,
            password=password,
            unlisted=unlisted,
            end_series=end_series,
        )

    def ready(self, ready: bool = True) -> None:
        self._ask(wire.Ready, ready=ready)

    def pick_colour(self, colour: int) -> None:
        self._ask(wire.PickColour, colour=colour)

    def spectate(self, spectate: bool = True) -> None:
        """Give up the seat to watch, or take a seat. A new `Joined` answers it."""
        self._ask(wire.Spectate, spectate=spectate)

    def kick(self, *, seat: int | None = None, name: str | None = None) -> None:
        """Host: remove a player or a bot by `seat`, or a spectator by `name`."""
        self._ask(wire.Kick, seat=seat, name=name)

    def hand_over(self, seat: int) -> None:
        """Host: make another player the host."""
        self._ask(wire.HandOver, seat=seat)

    def add_bot(self, level: Level = "medium") -> None:
        """Host: seat a bot that the server runs."""
        self._ask(wire.AddBot, level=level)

    def chat(self, text: str) -> None:
        self._ask(wire.Say, text=text)

    def point(self, x: float | None = None, y: float | None = None, *, look: bool = False) -> None:
        """Co-op: show one's cursor, in cells, or hide it. `look` adds a "look here" ping."""
        self._ask(wire.Point, x=x, y=y, look=look)

    def hint(self) -> None:
        """Co-op: ask for a `Hint`, which makes the round unranked."""
        self._ask(wire.AskHint)
