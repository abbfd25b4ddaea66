"""One stay in one room, as the network thread lives it."""

import asyncio
import contextlib
import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from gridparty.errors import GridpartyError
from gridparty.protocol.messages import Message
from gridparty.protocol.requests import Hello, Request, Start
from gridparty_client.connection.jobs import explained
from gridparty_client.connection.local_server import Farewell, LocalServer
from gridparty_client.sdk.address import Address
from gridparty_client.sdk.connection import ResumingConnection, State

SeatKind = Literal["solo", "host", "guest"]


@dataclass(frozen=True, slots=True)
class StateChange:
    """The link's `state` has changed. With `closed`, `error` says why."""

    state: State
    error: GridpartyError | None = None


@dataclass(frozen=True, slots=True)
class Route:
    """How to get into a room."""

    kind: SeatKind
    hello: Hello
    address: Address
    server: LocalServer | None = None
    """The server of a saved solo or hosted game. A new game has none yet."""
    start: bool = False


class RoomConnection:
    """The window reads `events`, `session` and `server`; all else is the network thread's."""

    def __init__(self, route: Route, wake: Callable[[], object]) -> None:
        self.kind = route.kind
        self.events: deque[Message | StateChange] = deque()
        self.server = route.server
        self.session = ResumingConnection(route.address, route.hello, self._tell, self._change)
        self.session.patience = math.inf
        self._start = route.start
        self._wake = wake
        self._lost = asyncio.Event()
        self._parting = asyncio.Event()
        self._leave = False
        self._farewell: Farewell = "stop"

    def send(self, request: Request) -> None:
        self.session.queue.put(request)

    def part(self, leave: bool, farewell: Farewell) -> None:
        self._leave, self._farewell = leave, farewell
        self._parting.set()

    async def run(self) -> None:
        try:
            await self._find_server()
            if not self._parting.is_set():
                await self._stay()
        except Exception as error:
            self._tell(StateChange("closed", explained(error)))
            if self.session.joined:
                # Guests may be playing on this server: it stays until the window lets it go.
                await self._parting.wait()
        finally:
            if self.server:
                await asyncio.to_thread(self.server.close, self._farewell)

    async def _find_server(self) -> None:
        if self.kind == "guest":
            return
        if self.server is None:
            self.server = await asyncio.to_thread(LocalServer.for_new_game, self.kind)
        await asyncio.to_thread(self.server.ensure_running)
        self.session.move_to(self.server.address.servers)

    async def _stay(self) -> None:
        if self._start:
            self.send(Start())
        running = asyncio.create_task(self.session.run())
        running.add_done_callback(lambda _: self._lost.set())
        parting = asyncio.create_task(self._parting.wait())
        parting.add_done_callback(lambda _: self._lost.set())
        while await self._lost.wait() and not (running.done() or parting.done()):
            self._lost.clear()
            await self._revive()
        parting.cancel()
        if running.done():
            running.result()
        await self.session.stop(running, leave=self._leave)

    async def _revive(self) -> None:
        """If this user's own server has died, start it again: the journal has the game."""
        while self.session.state == "reconnecting" and not self._lost.is_set():
            with contextlib.suppress(GridpartyError):
                await self._find_server()
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._lost.wait(), 0.5)

    def _change(self, state: State) -> None:
        if state == "reconnecting" and self.server:
            self._lost.set()
        self._tell(StateChange(state))

    def _tell(self, event: Message | StateChange) -> None:
        self.events.append(event)
        if len(self.events) == 1:
            self._wake()
