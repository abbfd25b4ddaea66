"""`BackgroundClient`: the window's handle on the network. No call but `close` ever waits.

    link = Link(wake=lambda: pygame.event.post(pygame.event.Event(NEWS)))
    link.join("192.168.1.20:8642/K7MXA", name="guest")
    while running:
        for event in link.poll():      # a Message or a StateChange
            scene.on(event)            # link.replica already shows it, and nothing later
        ...
        n = link.act(Reveal(x=3, y=4))
    link.close()

One link serves the whole life of the window, and is in at most one room at a time. It is called
from the window's thread only. Importing it loads pydantic, websockets and zeroconf.

No method raises for bad input. A way in that fails, for whatever reason, gives
`StateChange("closed", error)`; a request that cannot be valid (a blank chat line) gives the
`Error` message that the server would have sent. `sdk.trouble.refusal_in(message)` makes an
`Error` message into a `Refusal` whose template is safe to translate and format.
"""

import asyncio
import contextlib
import threading
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

from gridparty.errors import BadFile, GridpartyError, Refusal
from gridparty.games.base import Json
from gridparty.protocol.messages import Error, Joined, Message
from gridparty.protocol.requests import Create, Join, Request, Resume
from gridparty.replica import Replica
from gridparty_client.connection import jobs
from gridparty_client.connection.jobs import Job, Source, Tables
from gridparty_client.connection.local_server import Farewell, LocalServer, store_names
from gridparty_client.connection.room import Route, SeatKind, StateChange, RoomConnection
from gridparty_client.profile.preferences import SavedSeat
from gridparty_client.sdk.address import Address, parse_address, parse_server
from gridparty_client.sdk.lan import FoundRoom
from gridparty_client.sdk.requests import Requests, build
from gridparty_client.sdk.connection import State

__all__ = ["BackgroundClient", "FoundRoom", "Job", "StateChange"]

T = TypeVar("T")


class BackgroundClient(Requests):
    """Ways in: `solo`, `host`, `create`, `join`, `resume`. Ways out: `leave`, `suspend`.

    In a room, every method of `sdk.requests.Requests` works: `act` (which returns its `n` at
    once), `start`, `finish`, `pause`, `configure`, `ready`, `pick_colour`, `spectate`, `kick`,
    `hand_over`, `add_bot`, `chat`, `point` and `hint`. While reconnecting they are queued.

    `state` is `connecting` after a way in, `connected` once `replica.room` is known,
    `reconnecting` while a lost connection is being resumed (for as long as it takes; a new
    `Joined`, snapshots and `Room` follow), and `closed` otherwise. Like `replica`, it changes
    only in `poll` and in the ways in and out.
    """

    def __init__(self, wake: Callable[[], object] = lambda: None) -> None:
        """`wake` is called, on another thread, when there is news for `poll` or in a job."""
        self.replica = Replica()
        """A new one for each way in."""
        self.state: State = "closed"
        self.error: GridpartyError | None = None
        """Why the link is `closed`. A `Refusal` has a `code`, such as `bad_password`."""
        self._wake = wake
        self._events: deque[Message | StateChange] = deque()
        self._visit: RoomConnection | None = None
        self._stay: Future[None] | None = None
        self._token = ""
        self._one_visit = asyncio.Lock()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="link", daemon=True)
        self._thread.start()

    # Ways in. Each first suspends any room that the link is in.

    def solo(
        self, game: str, *, name: str, settings: Json | None = None, seed: str | None = None
    ) -> None:
        """Play alone on a private server. The round is started, with no countdown."""
        settings = {"countdown": 0, **(settings or {})}
        room = {"name": name, "game": game, "mode": "coop", "settings": settings, "seed": seed}
        self._enter(lambda: Route("solo", build(Create, **room), Address(), start=True))

    def host(self, game: str, *, name: str, mode: str = "coop", **options: Any) -> None:
        """Make a room on a server of this window's own, which others can reach.

        `options` are `settings`, `seed`, `password` and `unlisted`.
        """
        room = {"name": name, "game": game, "mode": mode, **options}
        self._enter(lambda: Route("host", build(Create, **room), Address()))

    def create(
        self, address: str | Address, game: str, *, name: str, mode: str = "coop", **options: Any
    ) -> None:
        """Make a room on another server. `options` are those of `host`, and `server_password`."""
        room = {"name": name, "game": game, "mode": mode, **options}
        self._enter(lambda: Route("guest", build(Create, **room), parse_server(address)))

    def join(
        self,
        address: str | Address,
        *,
        name: str,
        password: str | None = None,
        spectate: bool = False,
    ) -> None:
        """Join by what was typed, a code alone included, or by a `FoundRoom.address`.

        If `sdk.address.parse_address(typed).code` is None, use `watch_rooms` instead.
        """
        guest = {"name": name, "password": password, "spectate": spectate}
        self._enter(lambda: Route("guest", build(Join, **guest), parse_address(address)))

    def resume(self, seat: SavedSeat) -> None:
        """Continue a game from `saved_seat()`, starting its server again if it was our own.

        If that fails with the code `no_room` or `bad_token`, the seat is gone: forget it.
        """
        self._enter(partial(_route_back, seat))

    # Ways out. Neither gives a StateChange: the link is `closed` at once.

    def leave(self, server: Farewell = "end") -> None:
        """Give the seat up. `server` is what becomes of this window's own server, if it hosts.

        end: the guests are told that the host ended the game. linger: they play on without us.
        """
        self._part(True, server if self.kind == "host" else "stop")

    def suspend(self, server: Farewell = "stop") -> None:
        """Disconnect and keep the seat, for `resume`. `server` is as in `leave`, or:

        stop: the guests wait, reconnecting, until the game is continued.
        """
        self._part(False, server if self.kind == "host" else "stop")

    def close(self) -> None:
        """At exit: suspend, and wait the moment that it takes to say goodbye."""
        if self._loop.is_closed():
            return
        self.suspend()
        with contextlib.suppress(TimeoutError):
            asyncio.run_coroutine_threadsafe(self._wind_up(), self._loop).result(timeout=8)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    # The room.

    def poll(self) -> Iterator[Message | StateChange]:
        """All that has happened since the last call, in order. Run it to its end on each frame."""
        while self._events:
            event = self._events.popleft()
            if isinstance(event, StateChange):
                self.state, self.error = event.state, event.error
            else:
                self.replica.apply(event)
                if isinstance(event, Joined):
                    self._n, self._token = max(self._n, event.n), event.token
            yield event

    @property
    def kind(self) -> SeatKind | None:
        """solo or host if the server is this window's own, guest if not, None in no room."""
        return self._visit.kind if self._visit else None

    @property
    def addresses(self) -> list[str]:
        """HOST:PORT/CODE for friends to join by, the likeliest first. Solo play has none."""
        visit, code = self._visit, self.replica.code
        if visit is None or code is None:
            return []
        if visit.server:
            return [f"{address.rstrip('/')}/{code}" for address in visit.server.addresses]
        return [str(visit.session.address)]

    @property
    def server_address(self) -> str | None:
        """The server of the room, as text for `create`, `watch_rooms` and `fetch_records`."""
        servers = self._visit.session.address.servers if self._visit else ()
        return str(servers[0]) if servers else None

    def saved_seat(self) -> SavedSeat | None:
        """What `resume` needs, or None outside a room. It changes with `Joined` and `Room`.

        For solo play and hosting, its `address` names a store, and is not for showing.
        """
        visit, room, code = self._visit, self.replica.room, self.replica.code
        if visit is None or room is None or code is None:
            return None
        address = visit.server.store if visit.server else str(visit.session.address.servers[0])
        port = visit.server.port if visit.server else None
        return SavedSeat(visit.kind, address, code, self._token, room.game, room.mode, port)

    # Jobs, which work in or out of a room. Cancel a live one when its screen goes.

    def watch_lan(self) -> Job[list[FoundRoom]]:
        """Live: the rooms on the local network. The list is empty until some are found."""
        return self._job(jobs.watch_lan)

    def watch_rooms(self, address: str | Address) -> Job[list[FoundRoom]]:
        """Live: one server's rooms, or the error while it cannot be reached."""
        return self._job(partial(jobs.watch_rooms, address))

    def fetch_records(self, address: str | None = None) -> Job[Tables]:
        """A server's record tables, or with None those of the games played on this computer."""
        return self._job(partial(jobs.get_records, address))

    def fetch_replay(self, replay: str, source: Source | None = None) -> Job[bytes]:
        """The file for a `Result.replay` of this room, or for a record's from its `source`."""
        return self._job(partial(jobs.get_replay, source or Source(self.server_address), replay))

    def _job(self, work: Callable[[Job[T]], Awaitable[None]]) -> Job[T]:
        job: Job[T] = Job(self._wake)
        job.future = asyncio.run_coroutine_threadsafe(job.run(work), self._loop)
        return job

    def _enter(self, plan: Callable[[], Route]) -> None:
        self.suspend()
        self.replica, self.state, self._n = Replica(), "connecting", 0
        try:
            visit = self._visit = RoomConnection(plan(), self._wake)
        except GridpartyError as error:
            self._events.append(StateChange("closed", error))
            self._wake()
            return
        self._events = visit.events
        self._stay = asyncio.run_coroutine_threadsafe(self._in_turn(visit), self._loop)

    async def _in_turn(self, visit: RoomConnection) -> None:
        """A visit starts when the one before has let go of its store and its port."""
        async with self._one_visit:
            await visit.run()

    def _part(self, leave: bool, farewell: Farewell) -> None:
        if self._visit:
            self._loop.call_soon_threadsafe(self._visit.part, leave, farewell)
        self._visit, self._events, self.state, self.error = None, deque(), "closed", None

    async def _wind_up(self) -> None:
        if self._stay:
            await asyncio.wrap_future(self._stay)
        rest = asyncio.all_tasks() - {asyncio.current_task()}
        for task in rest:
            task.cancel()
        await asyncio.gather(*rest, return_exceptions=True)

    def _ask(self, kind: type[Request], /, **fields: Any) -> None:
        try:
            super()._ask(kind, **fields)
        except Refusal as refusal:
            self._events.append(Error.of(refusal, fields.get("n")))
            self._wake()

    def _send(self, request: Request) -> None:
        if self._visit and self.replica.code and self.state != "closed":
            self._loop.call_soon_threadsafe(self._visit.send, request)


def _route_back(seat: SavedSeat) -> Route:
    hello = build(Resume, token=seat.token)
    if seat.kind == "guest":
        return Route("guest", hello, parse_address(f"{seat.address}/{seat.code}"))
    if seat.address not in store_names(seat.kind):
        raise BadFile("That saved game cannot be found.")
    server = LocalServer(seat.address, public=seat.kind == "host", port=seat.port)
    return Route(seat.kind, hello, Address(code=seat.code), server)
