"""The rooms in memory: each is loaded when someone asks for it, and leaves when nobody does."""

import asyncio
import logging
from collections import Counter

from gridparty import __version__
from gridparty.errors import Refusal
from gridparty.match.events import EVENT, Restarted
from gridparty.match.match import Match
from gridparty.match.roster import Member
from gridparty.match.state import STATE, State
from gridparty.protocol.messages import Joined
from gridparty_server.commit.committer import Committer, store_failed
from gridparty_server.errors import StoreError
from gridparty_server.ops.config import Config
from gridparty_server.rooms.bots import Bots
from gridparty_server.rooms.credentials import new_code
from gridparty_server.rooms.room import Room
from gridparty_server.stores.base import Elsewhere, SavedRoom, Store

log = logging.getLogger(__name__)

EVENTS_PER_TURN = 50
"""Loading a room gives the others a turn this often."""


class Rooms:
    """`create` and `find` give a room that is held: the caller must `release` it."""

    def __init__(self, config: Config, store: Store, committer: Committer, bots: Bots) -> None:
        self.committer = committer
        self.live: dict[str, Room] = {}
        self._config = config
        self._store = store
        self._bots = bots
        self._loading: dict[str, asyncio.Event] = {}
        self._creators: dict[str, str] = {}
        self._created: Counter[str] = Counter()
        self._stranded: set[str] = set()

    async def create(self, state: State, source: str) -> Room:
        self._check_space()
        limit = self._config.max_rooms_per_address
        if self._config.max_per_address and self._created[source] >= limit:
            raise Refusal("server_full", "Your address already has {n} rooms here.", n=limit)
        saved = None
        while saved is None:
            code = new_code()
            try:
                saved = await self._store.create(code, STATE.dump_json(state))
            except StoreError as error:
                raise self._refusal(error) from None
        self._creators[code] = source
        self._created[source] += 1
        log.info("Room %s: %s made for %s", code, state.options.game, source)
        return self._install(code, Match(state), saved)

    async def find(self, code: str) -> Room | Elsewhere | None:
        while loading := self._loading.get(code):
            await loading.wait()
        if not self.committer.healthy:
            raise store_failed()
        if room := self.live.get(code):
            room.hold()
            return room
        loading = self._loading[code] = asyncio.Event()
        try:
            saved = await self._store.claim(code)
            return await self._load(code, saved) if isinstance(saved, SavedRoom) else saved
        except StoreError as error:
            raise self._refusal(error) from None
        finally:
            self._loading.pop(code).set()

    async def put_away_stranded(self) -> None:
        """Rooms that were abandoned are still in use as far as the store knows. Tell it."""
        for code in list(self._stranded):
            room = await self.find(code)
            self._stranded.discard(code)
            if isinstance(room, Room):
                room.release()

    def forget(self, room: Room, *, stranded: bool) -> None:
        del self.live[room.code]
        if stranded:
            self._stranded.add(room.code)
        if source := self._creators.pop(room.code, None):
            self._created[source] -= 1
            if not self._created[source]:
                del self._created[source]

    def greeting(self, room: Room, member: Member, token: str) -> Joined:
        return Joined(
            room=room.code,
            seat=member.seat,
            token=token,
            n=member.n,
            server=__version__,
            nodes=self._store.nodes,
            protocol=member.protocol,
            member=member.id,
            player_id=member.person or None,
        )

    async def _load(self, code: str, saved: SavedRoom) -> Room:
        match = Match(STATE.validate_json(saved.checkpoint))
        for count, event in enumerate(saved.events, 1):
            match.apply(EVENT.validate_json(event))
            if count % EVENTS_PER_TURN == 0:
                await asyncio.sleep(0)
        room = self._install(code, match, saved)
        members = list(room.roster.members.values())
        if saved.inherited or any(m.connected and m.level is None for m in members):
            room.record(Restarted(match.state.at))
        for member in members:
            if member.level is not None and member.id in room.roster.members:
                self._bots.wake(room, member)
        return room

    def _install(self, code: str, match: Match, saved: SavedRoom) -> Room:
        room = self.live[code] = Room(self, code, match, saved)
        room.hold()
        return room

    def _check_space(self) -> None:
        if not self.committer.healthy:
            raise store_failed()
        if len(self.live) >= self._config.max_rooms:
            raise Refusal("server_full", "This server has no space for another room.")

    def _refusal(self, error: StoreError) -> Refusal:
        self.committer.fail(error)
        return store_failed()
