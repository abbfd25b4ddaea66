"""A match in memory: its clock, its timer, its members' connections and its outbox."""

import asyncio
import logging
from collections.abc import Coroutine
from time import monotonic, time
from typing import TYPE_CHECKING, Any

from gridparty.errors import Refusal
from gridparty.match import events
from gridparty.match.broadcaster import Post
from gridparty.match.match import Match
from gridparty.match.roster import Member
from gridparty.protocol import Close, messages
from gridparty_server.commit.outbox import EncodedMessage, Outbox, Peer
from gridparty_server.commit.pending import PendingWrites
from gridparty_server.stores.base import SavedRoom, Write

if TYPE_CHECKING:
    from gridparty_server.rooms.registry import Rooms

log = logging.getLogger(__name__)


class Room:
    """Nothing here awaits, so no client can hold a room up.

    The room's time goes on from its last event: time spent out of memory does not count.
    """

    def __init__(self, rooms: "Rooms", code: str, match: Match, saved: SavedRoom) -> None:
        self.code = code
        self.match = match
        self.roster = match.state.roster
        self.peers: dict[int, Peer] = {}
        self.gone = False
        """True once the room has left memory. It then does nothing more."""
        self.working = False
        """Whether it has a slow job in the pool. It may have one."""
        self._rooms = rooms
        self._pending = PendingWrites(code, match.state, saved)
        self._outbox = Outbox()
        self._unsaved = False
        self._holds = 0
        self._tasks: set[asyncio.Task[None]] = set()
        self._origin = monotonic() - match.time_on_loading(int(time() * 1000)) / 1000
        self._due = match.due()
        self._timer: asyncio.TimerHandle | None = None
        self._digest: asyncio.TimerHandle | None = None

    def now(self) -> int:
        """The time for a new event. Whatever fell due before it happens first."""
        now = max(self.match.state.at, int((monotonic() - self._origin) * 1000))
        if self._due is not None and self._due <= now:
            self.record(events.Ticked(now))
            self._rooms.committer.pacer.rang()
        return now

    def record(self, event: events.Event, greeting: tuple[Peer, str] | None = None) -> None:
        """Apply an event, or raise `Refusal`. `greeting` is the peer it admits, with its token."""
        if self.gone:
            return
        posts = self.match.apply(event)
        self._pending.add(event)
        if greeting:
            assert isinstance(event, events.Entered | events.Returned | events.Reseated)
            self._admit(self.roster.members[event.member], *greeting)
        changed = self.post(posts)
        if (due := self.match.due()) != self._due:
            self._due = due
            self._set_timer()
        if changed:
            self._pending.summarise(in_use=True)
            self._dismiss_lone_bots()

    def post(self, posts: list[Post]) -> bool:
        """Put messages in the outbox. Returns whether they tell of a change to the room."""
        peers, changed = self.peers, False
        for to, message, close in posts:
            audience = peers.values() if to is None else [peers[m] for m in to if m in peers]
            if message and audience:
                self._outbox.send(audience, message)
            changed |= type(message) is messages.Room
            if close and to:
                for peer in filter(None, [peers.pop(member, None) for member in to]):
                    self._outbox.close(peer, close)
        if self._digest is None and self.match.stale:
            wait_s = self.match.digest_ms / 1000
            self._digest = asyncio.get_running_loop().call_later(wait_s, self._send_digest)
        self._enqueue()
        return changed

    def tell(self, member: Member, message: messages.Message) -> None:
        self.post([Post([member.id], message)])

    def expel(self, member: Member, code: Close) -> None:
        """Take a member out of the room for good."""
        now = self.now()
        self.detach(member, code)
        if member.id in self.roster.members:
            self.record(events.Left(now, member.id))

    def detach(self, member: Member, code: Close) -> None:
        """Close a member's connection, after all that is waiting for it."""
        if peer := self.peers.pop(member.id, None):
            self._outbox.close(peer, code)
            self._enqueue()

    def dropped(self, member: Member, peer: Peer, code: Close = Close.LEFT) -> None:
        """A connection has ended, or is to be closed with `code`. Its seat is kept."""
        if self.peers.get(member.id) is peer:
            now = self.now()
            self.detach(member, code)
            self.record(events.Dropped(now, member.id))

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Run something for as long as the room is in memory."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)

    def hold(self) -> None:
        """Keep the room in memory for one connection, until `release`."""
        self._holds += 1
        if self._holds == 1:
            self._pending.summarise(in_use=True)
            self._enqueue()
            self._set_timer()

    def release(self) -> None:
        self._holds -= 1
        if not self._holds:
            self._set_timer()
            self._enqueue()

    def take(self) -> tuple[Write | None, Outbox] | None:
        """For the journal: what is to be saved, and what may be sent once it is."""
        if self.gone:
            return None
        if not self._holds:
            self._pending.summarise(in_use=False)
        outbox, self._outbox, self._unsaved = self._outbox, Outbox(), False
        return self._pending.take(), outbox

    def saved(self) -> None:
        if not (self._holds or self._unsaved):
            self._leave_memory()

    def suspend(self, code: Close) -> None:
        """The server is stopping: note the time, send what is waiting, and see everyone out."""
        if self.match.state.live:
            self.record(events.Ticked(self.now()))
        for member in list(self.roster.members.values()):
            self.detach(member, code)
        self._due = None
        self._set_timer()

    def abandon(
        self, why: Refusal | None, unsent: Outbox | None = None, code: Close = Close.TRY_AGAIN
    ) -> None:
        """Drop all that is unsaved, and send everyone off to resume from what is saved."""
        peers = [*self.peers.values(), *self._outbox.leaving, *(unsent.leaving if unsent else ())]
        self._leave_memory(stranded=True)
        for peer in peers:
            if why:
                peer.deliver([EncodedMessage.of(messages.Error.of(why))])
            peer.close(code)

    def _admit(self, member: Member, peer: Peer, token: str) -> None:
        if self.peers.get(member.id) is not peer:
            self.detach(member, Close.REPLACED)
        self.peers[member.id] = peer
        self.tell(member, self._rooms.greeting(self, member, token))

    def _send_digest(self) -> None:
        self._digest = None
        if not self.gone and self.post(self.match.digest()):
            self._pending.summarise(in_use=True)
            self._dismiss_lone_bots()

    def _dismiss_lone_bots(self) -> None:
        members = self.roster.members.values()
        if members and all(member.bot for member in members):
            self.expel(next(iter(members)), Close.ROOM_CLOSED)

    def _enqueue(self) -> None:
        if not (self._unsaved or self.gone):
            self._unsaved = True
            self._rooms.committer.enqueue(self)

    def _set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        when = None
        if self._due is not None and self._holds and not self.gone:
            # A loop's timers are good to a millisecond either way. Early would need a second one.
            when = self._origin + (self._due + 1) / 1000
            self._timer = asyncio.get_running_loop().call_later(when - monotonic(), self._ring)
        self._rooms.committer.pacer.set_alarm(self.code, when)

    def _ring(self) -> None:
        self._timer = None
        try:
            self.now()
        except Exception:
            log.exception("Room %s failed, and will be loaded again", self.code)
            self.abandon(None, code=Close.BUG)
        if self._timer is None:
            self._set_timer()

    def _reap(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A task of room %s failed", self.code, exc_info=error)

    def _leave_memory(self, *, stranded: bool = False) -> None:
        if not self.gone:
            self.gone, self.peers = True, {}
            self._set_timer()
            for task in self._tasks:
                task.cancel()
            self._rooms.forget(self, stranded=stranded)
