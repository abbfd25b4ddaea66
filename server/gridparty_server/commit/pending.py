"""What of one room has yet to be saved."""

from pydantic_core import to_json

from gridparty.match.events import Event
from gridparty.match.state import STATE, State
from gridparty.protocol.pages import RoomListing
from gridparty_server.commit import archive
from gridparty_server.stores.base import SavedRoom, Summary, Write

CHECKPOINT_EVENTS = 500
"""The most events that are replayed to load a room of ordinary size."""
STATE_BYTES_PER_EVENT = 32
"""A large state is saved less often, so that a move's cost does not grow with the board."""


class PendingWrites:
    def __init__(self, code: str, state: State, saved: SavedRoom) -> None:
        self._state = state
        self._write = Write(code, saved.epoch, saved.head)
        self._events_left = self._allowance(saved.checkpoint) - len(saved.events)
        self._round = state.live
        self._events: list[Event] = []
        self._steps = archive.Steps()
        self._summary: Summary | None = None

    def add(self, event: Event) -> None:
        """Note an event that has just been applied."""
        self._events.append(event)
        self._events_left -= 1
        if (live := self._state.live) is not self._round:
            self._events_left = 0
            if ended := self._round:
                self._write.runs += self._steps.take_runs(ended)
                self._write.finished.append(archive.finish(ended))
            self._round = live

    def summarise(self, *, in_use: bool) -> None:
        state, seated = self._state, self._state.roster.seated()
        host = state.roster.host_member()
        listing = RoomListing(
            code=self._write.code,
            game=state.options.game,
            mode=state.options.mode,
            phase=state.phase,
            players=len(seated),
            locked=bool(state.password_hash),
            host_name=host.name if host else "",
        )
        summary = Summary(listing, public=bool(seated) and not state.unlisted, in_use=in_use)
        if summary != self._summary:
            self._summary = self._write.summary = summary

    def take(self) -> Write | None:
        """Encoding waits until now, when every room does it in turn and the CPU's caches help."""
        write = self._write
        if not (self._events or write.summary):
            return None
        write.events += map(to_json, self._events)
        self._events.clear()
        if self._round:
            self._steps.take_from(self._round)
        if self._events_left <= 0:
            if self._round:
                write.runs += self._steps.take_runs(self._round)
            write.checkpoint = STATE.dump_json(self._state)
            self._events_left = self._allowance(write.checkpoint)
        self._write = Write(write.code, write.epoch, write.head + len(write.events))
        return write

    @staticmethod
    def _allowance(checkpoint: bytes) -> int:
        return max(CHECKPOINT_EVENTS, len(checkpoint) // STATE_BYTES_PER_EVENT)
