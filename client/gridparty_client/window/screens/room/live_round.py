"""The live round: feeds the server's messages to the views, and carries their moves back."""

import json
import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from gridparty.games import GAMES
from gridparty.games.base import Action
from gridparty.protocol.messages import (
    Ack,
    Cursor,
    Diff,
    Error,
    Hint,
    Message,
    Result,
    Room,
    Standing,
)
from gridparty_client.profile.i18n import tr
from gridparty_client.window.games.base import ViewContext
from gridparty_client.window.screens.boards import Boards
from gridparty_client.window.screens.dialogs import Answer, Question
from gridparty_client.window.screens.room.choices import own_part

if TYPE_CHECKING:
    from gridparty_client.window.screens.room.scene import VisitScene

LONG_GAME_MS = 20_000
"""After this much play, throwing a round away is asked about."""
POINT_EVERY_MS = 50
HINT_MS = 15_000


class LiveRound(ViewContext):
    """One round. It is made when the room first tells of it, and so has its settings."""

    def __init__(self, visit: "VisitScene") -> None:
        room = visit.room
        super().__init__(settings=room.settings, mode=room.mode, preferences=visit.app.preferences)
        self.visit, self.round, self.game = visit, room.round, GAMES[room.game]
        self.boards = Boards(visit.view_type, self, visit.replica.board_number)
        self.result: Result | None = None
        self.result_ms = math.inf
        """When the result came."""
        self.new_best = False
        self.verdict: Hint | None = None
        """What the server makes of the losing move."""
        self._hint: Hint | None = None
        self._hint_ms = self._pointed_ms = -math.inf
        self._unsent_point: tuple[float | None, float | None] | None = None
        self._heard: tuple[Room, float] = (room, visit.app.now_ms)
        self._witnessed = room.phase != "finished"
        """Whether this client saw the round being played, rather than only its result."""
        self._wins_before = {entry.seat: entry.wins for entry in room.tally}
        team = sum(player.playing for player in room.players) if room.mode == "coop" else 1
        self._best_key = json.dumps(
            [room.game, room.mode, team, room.settings.get("time_limit"), own_part(room.settings)],
            sort_keys=True,
        )
        self.by_time = room.mode == "race" or self.game.record_by == "time"
        if not self.by_time and not room.has_layout:
            self.best_score = int(self.best or 0)
        self.take(room)

    # What the scenes read.

    @property
    def best(self) -> float | None:
        return self.preferences.best(self._best_key)

    @property
    def announced(self) -> Room:
        """The last `room` message. Unlike the replica's room, pings do not change it."""
        return self._heard[0]

    @property
    def countdown_ms(self) -> float:
        room, heard_ms = self._heard
        return max(0, (room.countdown_ms or 0) - (self.now_ms - heard_ms))

    @property
    def hint(self) -> Hint | None:
        """The last one, for as long as it takes to read, unless the board has outdated it."""
        main, fresh = self.boards.main, self.now_ms - self._hint_ms < HINT_MS
        return self._hint if fresh and main and main.advising else None

    @property
    def my_standing(self) -> Standing | None:
        standings = self.result.standings if self.result and self.boards.own is not None else ()
        return next((standing for standing in standings if standing.seat == self.seat), None)

    @property
    def called_off(self) -> bool:
        """Whether the host ended a race before its leader had earned the win."""
        if self.result is None or self.mode != "race" or not self._witnessed:
            return False
        first = [standing.seat for standing in self.result.standings if standing.rank == 1]
        return any(
            first == [entry.seat] and entry.wins == self._wins_before.get(entry.seat)
            for entry in self.result.tally
        )

    def advance(self) -> None:
        """Bring the clocks up to now."""
        app, (room, heard_ms) = self.visit.app, self._heard
        self.now_ms = app.now_ms
        running = room.clock_running and self.visit.trouble is None
        self.clock_ms = room.elapsed_ms + (app.now_ms - heard_ms) if running else self.clock_ms
        self.ping_ms = (me.ping_ms or 0) if (me := self.visit.replica.me) else 0
        if self._unsent_point and self.now_ms - self._pointed_ms >= POINT_EVERY_MS:
            self.point(*self._unsent_point)

    # What the server says.

    def take(self, message: Message) -> None:
        main = self.boards.main
        match message:
            case Diff():
                self.boards.on_diff(message)
                if message.seat == self.seat and message.n is not None:
                    self._answer(message.n, None)
            case Ack():
                self._answer(message.n, None)
            case Error(n=int(n)):
                self._answer(n, message)
            case Cursor() if main and message.seat != self.seat:
                main.on_cursor(message)
            case Hint() if main:
                if self.phase == "finished":
                    self.verdict = message
                else:
                    self._hint, self._hint_ms = message, self.now_ms
                main.on_hint(message)
            case Room():
                self._take_room(message)
            case Result():
                self._take_result(message)

    def take_boards(self) -> None:
        """Hand over each board that the replica has replaced."""
        for number, board in self.visit.replica.boards.items():
            if self.boards.boards.get(number) is not board:
                self.boards.show(number, board)

    def _answer(self, n: int, error: Error | None) -> None:
        if self.boards.own is not None and (view := self.boards.views.get(self.boards.own)):
            view.on_answer(n, error)

    def _take_room(self, room: Room) -> None:
        replica, before = self.visit.replica, self.phase
        self._heard, self.clock_ms = (room, self.visit.app.now_ms), room.elapsed_ms
        self.phase, self.seat, self.solo = room.phase, replica.seat, len(room.players) == 1
        self.players = {player.seat: player for player in room.players}
        self.advance()
        if replica.board_number != self.boards.own and room.phase != "finished":
            self.boards = Boards(self.visit.view_type, self, replica.board_number)
        self.take_boards()
        if room.phase != before:
            for view in self.boards.views.values():
                view.on_phase()

    def _take_result(self, result: Result) -> None:
        first, self.result = self.result is None, result
        self.boards.standings = result.standings
        if not first:
            return
        self.result_ms = self.now_ms if self._witnessed else -math.inf
        self.visit.app.sound.music(False)
        mine = self.my_standing
        if mine is None or not self._witnessed:
            return
        alone = self.mode == "coop" or len(result.standings) == 1
        won = mine.outcome == "won" if alone else mine.rank == 1
        if self.by_time and mine.outcome == "won" and result.ranked:
            self.new_best = self.preferences.record_best(self._best_key, mine.time_ms, True)
        elif self.best_score is not None and mine.score:
            recorded = self.preferences.record_best(self._best_key, mine.score, False)
            self.new_best = recorded and self.best_score > 0  # A first score beats nothing.
        self.visit.app.save_preferences()
        if self.visit.discarding or self.called_off:
            return
        self.visit.app.sound.jingle("win" if won else "loss")
        if self.mode == "coop" and mine.outcome == "lost" and self.visit.view_type.verdict:
            self.visit.ask_for_verdict()

    # What the views ask.

    def act(self, action: Action) -> int:
        return self.visit.link.act(action)

    def point(self, x: float | None, y: float | None, *, look: bool = False) -> None:
        if self.solo or self.mode != "coop" or self.seat is None or self.phase != "playing":
            self._unsent_point = None
        elif look or self.now_ms - self._pointed_ms >= POINT_EVERY_MS:
            self._unsent_point, self._pointed_ms = None, self.now_ms
            self.visit.link.point(x, y, look=look)
        else:
            self._unsent_point = (x, y)

    def sound(self, name: str) -> None:
        self.visit.app.sound.play(name)

    def notify(self, sentence: str) -> None:
        self.visit.app.notify(sentence)

    def pause(self, paused: bool) -> None:
        if self.seat is not None and self.phase in ("playing", "paused"):
            self.visit.link.pause(paused)

    def restart(self) -> None:
        if self.visit.is_host:
            self.discard(tr("Restart"), self.visit.restart)
        else:
            self.notify(tr("Only the host can restart."))

    def discard(self, purpose: str, do: Callable[[], object]) -> None:
        """Do something that ends the round, asking first if that would be a loss to anyone."""
        if self.phase == "finished" or (self.solo and self.clock_ms < LONG_GAME_MS):
            do()
            return
        answers = [Answer(purpose, do, grave=True), Answer(tr("Keep playing"))]
        self.interrupt()
        app = self.visit.app
        app.push(Question(app, tr("End this round?"), tr("It cannot be taken up again."), answers))

    def interrupt(self) -> bool:
        """The player has looked away. Alone, a board that moves by itself is paused for them."""
        people = sum(not player.bot for player in self.players.values())
        if pausing := people == 1 and self.game.realtime and self.phase == "playing":
            self.pause(True)
        return pausing
