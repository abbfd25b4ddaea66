"""A connection's first message: `create`, `join` or `resume`."""

from gridparty.errors import Refusal
from gridparty.match import events
from gridparty.match.options import Options
from gridparty.match.roster import Member
from gridparty.match.state import State
from gridparty.protocol import Close, legacy
from gridparty.protocol.requests import Create, Join, Request, Resume
from gridparty.protocol.text import clean_password
from gridparty_server.api.services import Services
from gridparty_server.commit.committer import store_failed
from gridparty_server.commit.outbox import Peer
from gridparty_server.ops import limits
from gridparty_server.rooms import credentials
from gridparty_server.rooms.room import Room


def no_room() -> Refusal:
    return Refusal("no_room", "There is no room with that code. Check it with the host.")


def require_gallery_space(room: Room, limit: int) -> None:
    """Make sure that one more spectator fits, in the place of an absent one if need be."""
    spectators = room.roster.spectators()
    if len(spectators) < limit:
        return
    absent = next((member for member in spectators if not member.connected), None)
    if absent is None:
        raise Refusal("room_full", "This room has no space for more spectators.")
    room.expel(absent, Close.LEFT)


class Admission:
    """`room` is what the URL named: a held room, why it cannot be had, or None for `/`."""

    def __init__(self, services: Services, source: str, room: Room | Refusal | None) -> None:
        self._services = services
        self._source = source
        self._room = room

    async def admit(self, request: Request, peer: Peer) -> tuple[Room, Member, str]:
        """The peer's room, its member and its token, or a `Refusal`."""
        if not isinstance(request, Create | Join | Resume):
            raise Refusal("bad_message", "The first message must be create, join or resume.")
        if isinstance(request, Create):
            return self._enter(await self._create(request), peer, request)
        if isinstance(request, Resume) and (member := self._owner(request.token)):
            room = self._require_room()
            now = room.now()
            if member.id in room.roster.members:
                room.record(
                    events.Returned(now, member.id, request.protocol), (peer, request.token)
                )
                return room, member, request.token
        room = await self._guess(request)
        assert isinstance(request, Join)
        if request.spectate:
            require_gallery_space(room, self._services.config.max_spectators)
        return self._enter(room, peer, request)

    def leave(self) -> None:
        """Let go of the room."""
        room, self._room = self._room, no_room()
        if isinstance(room, Room):
            room.release()

    def _owner(self, token: str) -> Member | None:
        if not isinstance(self._room, Room):
            return None
        hashed = credentials.hash_token(token)
        return next((m for m in self._room.roster.members.values() if m.token_hash == hashed), None)

    def _require_room(self) -> Room:
        if self._room is None:
            raise Refusal("no_room", "Connect to /rooms/CODE to join or resume.")
        if isinstance(self._room, Refusal):
            raise self._room
        if self._room.gone:
            raise store_failed()
        return self._room

    def _stake_guess(self) -> limits.Bucket:
        """Count a guess as wrong until it is known to be right, so that none run side by side."""
        guesses = self._services.limits.shared(self._source, limits.GUESSES)
        if not guesses.take():
            raise Refusal("rate_limited", "Too many wrong codes or passwords. Wait a minute.")
        return guesses

    async def _guess(self, request: Join | Resume) -> Room:
        if isinstance(self._room, Refusal) and self._room.code != "no_room":
            raise self._room
        guesses = self._stake_guess()
        stored = self._require_room().match.state.password_hash
        if isinstance(request, Resume):
            raise Refusal("bad_token", "Your seat in this room is gone. Join it again.")
        given = request.password
        if stored and given and not await credentials.check_password(given, stored):
            raise Refusal("bad_password", "That is not the room's password.")
        guesses.charge(-1)
        if stored and not given:
            raise Refusal("bad_password", "This room needs a password.")
        return self._require_room()

    async def _create(self, request: Create) -> Room:
        services = self._services
        if self._room is not None:
            raise Refusal("bad_message", "Connect to / to create a room.")
        if wanted := clean_password(services.config.create_password):
            guesses = self._stake_guess()
            if not credentials.same(request.server_password or "", wanted):
                raise Refusal("bad_password", "This server needs its password to create a room.")
            guesses.charge(-1)
        options = Options(request.game, request.mode, request.settings or {}, request.seed or "")
        settings = options.settle(1)
        if request.protocol == 1 and not legacy.fits(options.definition, options.mode, settings, 1):
            raise legacy.too_old()
        if not services.limits.shared(self._source, limits.CREATIONS).take():
            raise Refusal("rate_limited", "Too many new rooms. Wait a minute.")
        password_hash = await credentials.hash_password(request.password or "")
        state = State(options, password_hash, request.unlisted)
        self._room = await services.rooms.create(state, self._source)
        return self._room

    @staticmethod
    def _enter(
        room: Room, peer: Peer, hello: Create | Join, person: str = ""
    ) -> tuple[Room, Member, str]:
        """A person takes their own place back, unless it is in use under another name."""
        token, now = credentials.new_token(), room.now()
        spectate, bot = (hello.spectate, hello.bot) if isinstance(hello, Join) else (False, False)
        hashed, own = credentials.hash_token(token), room.roster.find(person)
        event: events.Entered | events.Returned
        if own and not spectate and (own.name == hello.name or not own.connected):
            event = events.Returned(now, own.id, hello.protocol, hashed)
        else:
            number = room.roster.next_id
            event = events.Entered(
                now, number, hello.name, hashed, spectate, bot, None, hello.protocol, person
            )
        room.record(event, (peer, token))
        if event.member not in room.roster.members:
            raise no_room()
        return room, room.roster.members[event.member], token
