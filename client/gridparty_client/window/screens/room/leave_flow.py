"""The player's seat: saved, so that a crash loses nothing, and given up with care for the rest."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from gridparty.errors import GridpartyError
from gridparty.protocol import Close
from gridparty_client.connection.local_server import Farewell
from gridparty_client.profile.i18n import tr
from gridparty_client.profile.preferences import SavedSeat
from gridparty_client.sdk.errors import why_closed
from gridparty_client.window.screens.dialogs import Answer, Question

if TYPE_CHECKING:
    from gridparty_client.window.screens.room.scene import VisitScene

_GONE = ("no_room", "bad_token")


class LeaveFlow:
    def __init__(self, visit: "VisitScene", saved: SavedSeat | None) -> None:
        self._visit, self._app, self._link = visit, visit.app, visit.link
        self._saved = saved
        self._question: Question | None = None
        self._parted = False

    @property
    def _unfinished(self) -> bool:
        room = self._link.replica.room
        return room is not None and (room.phase not in ("lobby", "finished") or room.in_series)

    @property
    def serves_others(self) -> bool:
        room = self._link.replica.room
        if self._link.kind != "host" or room is None:
            return False
        return sum(p.connected and not p.bot for p in room.players) + len(room.spectators) > 1

    def keep(self) -> None:
        """The room has changed. Alone, there is only something to come back to during a round."""
        seat = self._link.saved_seat() if self._unfinished or not self._visit.private else None
        if seat != self._saved:
            self._forget()
            self._saved = seat
            if seat:
                self._app.preferences.remember_seat(seat)
            self._app.save_preferences()

    def lose(self, error: GridpartyError) -> None:
        """The link has closed. A seat that could not be reached, or that another window has
        taken over, is still worth having saved."""
        seated, replaced = self._link.replica.room is not None, why_closed(Close.REPLACED)
        if (seated and str(error) != str(replaced)) or getattr(error, "code", None) in _GONE:
            self._forget()
        self._part(self._link.suspend, "linger" if seated else "stop")

    def ask_to_leave(self) -> None:
        if self.serves_others:
            self.ask_host(lambda: None)
        elif self._unfinished and self._link.kind == "guest" and self._visit.replica.me:
            answers = [Answer(tr("Leave the room"), self.leave, grave=True), Answer(tr("Stay"))]
            sentence = tr("The round goes on without you.")
            self._app.push(Question(self._app, tr("Leave?"), sentence, answers))
        else:
            self.step_out()

    def ask_host(self, then: Callable[[], object]) -> None:
        def part(way: Callable[[Farewell], None], farewell: Farewell) -> None:
            way(farewell)
            then()

        if self._question:
            self._app.pop(self._question)
        self._question = Question(
            self._app,
            tr("Others are still here"),
            tr("This computer runs the game. It can go on doing so until the last of them leaves."),
            [
                Answer(tr("Leave, and let them play on"), partial(part, self.leave, "linger")),
                Answer(tr("End the game for everyone"), partial(part, self.step_out, "end"), True),
                Answer(tr("Stay")),
            ],
        )
        self._app.push(self._question)

    def leave(self, farewell: Farewell = "linger") -> None:
        self._forget()
        self._part(self._link.leave, farewell)

    def step_out(self, farewell: Farewell | None = None) -> None:
        """Keep the seat if there is a round or a series to come back to."""
        if self._parted:
            return
        board = self._link.replica.board
        untouched = self._visit.private and board is not None and board.version == 0
        if (self._unfinished and not untouched) or self._link.replica.room is None:
            self._part(self._link.suspend, farewell or "stop")
        else:
            self.leave(farewell or "end")

    def _forget(self) -> None:
        if self._saved:
            self._app.preferences.forget_seat(self._saved.token)
            self._saved = None

    def _part(self, way: Callable[[Farewell], None], farewell: Farewell) -> None:
        app, visit = self._app, self._visit
        self._parted = True
        way(farewell)
        app.sound.music(False)
        app.save_preferences()
        if visit in app.scenes:
            app.uncover(visit)
            app.pop(visit)
