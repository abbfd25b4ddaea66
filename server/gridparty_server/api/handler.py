"""A member's requests: each becomes an event, a job for a worker, or a message passed on."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace
from time import time
from typing import Any, TypeVar, assert_never

from gridparty.errors import GridpartyError, Refusal
from gridparty.match import events
from gridparty.match.broadcaster import Post
from gridparty.match.roster import Member
from gridparty.protocol import Close, messages, requests
from gridparty_server.api.admission import require_gallery_space
from gridparty_server.api.services import Services
from gridparty_server.commit.outbox import Peer
from gridparty_server.ops import limits
from gridparty_server.rooms import credentials
from gridparty_server.rooms.room import Room

T = TypeVar("T")


class RequestHandler:
    """One connection's dealings with its room."""

    def __init__(
        self, services: Services, peer: Peer, room: Room, member: Member, token: str
    ) -> None:
        self.room = room
        self.member = member
        self._services = services
        self._peer = peer
        self._token = token
        self._buckets: dict[limits.Rate, limits.Bucket] = {}

    @property
    def open(self) -> bool:
        """False once the member has left or been replaced, or the room has gone."""
        return self.room.peers.get(self.member.id) is self._peer

    def refuse(self, refusal: Refusal, n: int | None = None) -> None:
        self._services.metrics.refusals.labels(refusal.code).inc()
        if self.open:
            self.room.tell(self.member, messages.Error.of(refusal, n))

    def handle(self, request: requests.Request) -> Awaitable[None] | None:
        """May raise `Refusal`. What it returns must be awaited before the next request."""
        room, who, now = self.room, self.member.id, self.room.now()
        if not self.open:
            return None
        match request:
            case requests.Act():
                room.record(
                    events.Acted(now, who, request.n, request.action, request.round, request.seen)
                )
                self._services.metrics.acts += 1
            case requests.Point():
                self._point(request)
            case requests.Start():
                return self._start(request.again)
            case requests.Configure():
                return self._configure(request)
            case requests.Finish():
                room.record(events.Finished(now, who))
            case requests.Pause():
                room.record(events.Paused(now, who, request.paused))
            case requests.Ready():
                room.record(events.Marked(now, who, ready=request.ready))
            case requests.PickColour():
                room.record(events.Marked(now, who, colour=request.colour))
            case requests.HandOver():
                room.record(events.HandedOver(now, who, request.seat))
            case requests.Sync():
                self._spend(limits.SYNCS)
                room.post(room.match.boards_for(self.member))
            case requests.Say():
                self._spend(limits.CHATS)
                room.post(room.match.say(self.member, request.text, team=request.team))
            case requests.Spectate():
                self._reseat(request.spectate, request.keep_host)
            case requests.Leave():
                room.expel(self.member, Close.LEFT)
            case requests.Kick():
                room.record(events.Kicked(now, who, request.seat, request.name))
            case requests.Readmit():
                room.record(events.Readmitted(now, who, request.name))
            case requests.Mute():
                room.record(events.Muted(now, who, request.name, request.muted))
            case requests.PickTeam():
                room.record(events.Teamed(now, who, request.team, request.seat))
            case requests.ShuffleTeams():
                room.record(events.Shuffled(now, who, secrets.token_hex(8)))
            case requests.SetHandicap():
                room.record(events.Handicapped(now, who, request.seat, request.handicap))
            case requests.SkipRound():
                room.record(events.Skipped(now, who))
            case requests.ReplayRound():
                room.record(events.Struck(now, who))
            case requests.Watch():
                self._spend(limits.SYNCS)
                room.post(room.match.watch(self.member, request.boards))
            case requests.Ping():
                room.tell(self.member, messages.Pong(t=request.t))
            case requests.AddBot():
                return self._add_bot(request)
            case requests.AskHint():
                room.spawn(self._hint())
            case requests.Create() | requests.Join() | requests.Resume():
                raise Refusal("bad_message", "You are already in a room.")
            case _:
                assert_never(request)
        return None

    def measured(self, ping_ms: int) -> None:
        """Tell the room of a round trip that is noticeably different from the last one told."""
        member, told = self.member, self.member.ping_ms
        if self.open and (told is None or abs(ping_ms - told) > 10 + told // 4):
            member.ping_ms = ping_ms
            if member.seat is not None:
                self.room.post([Post(None, messages.Latency(seat=member.seat, ping_ms=ping_ms))])

    def _spend(self, rate: limits.Rate) -> None:
        if rate not in self._buckets:
            self._buckets[rate] = self._services.limits.bucket(rate)
        if not self._buckets[rate].take():
            raise too_fast()

    def _point(self, request: requests.Point) -> None:
        room, seat = self.room, self.member.seat
        if seat is not None and (audience := room.match.audience(self.member)):
            cursor = messages.Cursor(seat=seat, x=request.x, y=request.y, look=request.look)
            room.post([Post(audience, cursor)])

    def _reseat(self, spectate: bool, keep_host: bool) -> None:
        self._spend(limits.SYNCS)
        if spectate and self.member.seat is not None:
            require_gallery_space(self.room, self._services.config.max_spectators)
        event = events.Reseated(self.room.now(), self.member.id, spectate, keep_host)
        self.room.record(event, (self._peer, self._token))

    async def _add_bot(self, request: requests.AddBot) -> None:
        self.room.roster.require_host(self.member)
        self._spend(limits.STARTS)
        await self._services.workers.warm_up()
        now = self.room.now()
        if self.open:
            self._services.bots.add(self.room, now, request.level)

    async def _configure(self, request: requests.Configure) -> None:
        self.room.roster.require_host(self.member)
        password_hash = None
        if request.password is not None:
            self._spend(limits.SYNCS)
            password_hash = await credentials.hash_password(request.password)
        changes = {key: value for key, value in request if key not in ("type", "password")}
        now = self.room.now()
        if self.open:
            self.room.record(
                events.Configured(now, self.member.id, password_hash=password_hash, **changes)
            )

    async def _start(self, again: bool) -> None:
        match, options = self.room.match, self.room.match.state.options
        lineup = match.line_up(self.member, again=again)
        self._spend(limits.STARTS)
        game, settings, deal = lineup.game, lineup.settings, lineup.deal
        seed = lineup.seed or secrets.token_hex(16)
        if deal is None and game.slow_deal(settings):
            deal = await self._work(game.deal, settings, lineup.variant, seed)
        elif deal is None:
            deal = game.deal(settings, lineup.variant, seed)
        now = self.room.now()
        if self.open:
            latest = match.line_up(self.member, again=again)
            if match.state.options != options or latest.options != lineup.options:
                raise Refusal("wrong_phase", "The settings changed meanwhile. Start again.")
            setup = replace(latest, settings=settings).setup(seed, deal)
            replay, wall_ms = secrets.token_hex(8), int(time() * 1000)
            self.room.record(events.Started(now, self.member.id, setup, replay, again, wall_ms))

    async def _hint(self) -> None:
        room, state = self.room, self.room.match.state
        try:
            self._spend(limits.CHATS)
            puzzle, play, seat = room.match.puzzle(self.member), state.play, self.member.seat
            assert play and seat is not None
            version = play.round.table_of(seat).version
            advice = await self._work(play.round.game.hint, puzzle)
            now = room.now()
            if self.open and state.play is play:
                if state.live:
                    room.record(events.Hinted(now, self.member.id))
                sentence = str(GridpartyError(advice.template, **advice.values))
                hint = messages.Hint(seat=seat, version=version, message=sentence, advice=advice)
                room.post([Post([self.member.id, *room.match.audience(self.member)], hint)])
        except Refusal as refusal:
            self.refuse(refusal)

    async def _work(self, job: Callable[..., T], *args: Any) -> T:
        if self.room.working:
            raise Refusal("rate_limited", "The room is still working on the last request.")
        self.room.working = True
        try:
            return await self._services.workers.slow(job, *args)
        finally:
            self.room.working = False


def too_fast() -> Refusal:
    return Refusal("rate_limited", "Too many messages. Slow down a little.")
