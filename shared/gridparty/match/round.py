"""One round: its boards, their versions, and the log of steps that replays it.

Every time here is on the round's clock, in milliseconds.
"""

from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import PlainSerializer, PlainValidator, TypeAdapter
from pydantic_core import to_json

from gridparty.errors import Refusal
from gridparty.games import GAMES
from gridparty.games.base import Action, Board, Change, Game, Json, Move
from gridparty.protocol.messages import Diff, Snapshot

MAX_STEPS = 250_000
"""A round ends when its log is this long."""
MIN_GRACE_MS = 30_000

Step = (
    tuple[int, Literal["act"], int, int, Json, bool]  # time, "act", seat, n, action, missed
    | tuple[int, Literal["arrive", "depart", "forfeit"], int]  # time, what, seat
    | tuple[int, Literal["tick", "end"]]
)


@dataclass(frozen=True, slots=True)
class Setup:
    """All that a round starts from."""

    game: str
    rules: int
    mode: str
    settings: Json
    """Settled: every default is filled in."""
    seed: str
    deal: Json
    seats: list[int]


@cache
def _adapter(game: str) -> TypeAdapter[Board]:
    return TypeAdapter(GAMES[game].board_types[game])


def _save_board(board: Board) -> Any:
    game = next(name for name, game in GAMES.items() if isinstance(board, game.board_types[name]))
    return game, _adapter(game).dump_python(board, mode="json")


def _load_board(saved: Any) -> Board:
    game, state = saved
    return _adapter(game).validate_json(to_json(state))


@dataclass(slots=True)
class BoardSlot:
    """A board, and what has been told of it."""

    number: int
    board: Annotated[Board, PlainValidator(_load_board), PlainSerializer(_save_board)]
    status: Json
    version: int = 0
    changed_by: dict[int, int] = field(default_factory=dict)
    """The version that each seat last caused."""
    time_ms: int | None = None
    """When the board was won or else finished, penalties included."""
    forfeit: bool = False

    @property
    def done(self) -> bool:
        return self.forfeit or self.board.over

    def snapshot(self, round_number: int) -> Snapshot:
        board = self.board
        return Snapshot(
            board=self.number,
            round=round_number,
            version=self.version,
            width=board.width,
            height=board.height,
            cells=board.cells(),
            status=self.status | board.details(),
        )

    def publish(
        self,
        change: Change,
        action: Json | None = None,
        seat: int | None = None,
        n: int | None = None,
    ) -> Diff:
        before, self.status = self.status, self.board.status()
        if self.forfeit and self.status["outcome"] == "playing":
            self.status["outcome"] = "lost"
        self.version += 1
        return Diff(
            board=self.number,
            version=self.version,
            seat=seat,
            n=n,
            action=change.action or action,
            cells=change.cells,  # type: ignore[arg-type]  # pydantic takes any sequence
            status={key: value for key, value in self.status.items() if before[key] != value},
        )


@dataclass(slots=True)
class Round:
    """Each method takes one step, logs it, and returns the diffs that it caused."""

    setup: Setup
    tables: dict[int, BoardSlot]
    present: list[int]
    """The seats at a co-op board now."""
    ends_at_ms: int | None
    ended: bool = False
    steps: int = 0
    log: list[Step] = field(default_factory=list)
    """The latest steps. The owner may take them away at any time."""

    @classmethod
    def deal(cls, setup: Setup) -> "Round":
        game = GAMES[setup.game]
        settings = game.settings_type.model_validate(setup.settings)
        crews = {0: setup.seats} if setup.mode == "coop" else {s: [s] for s in setup.seats}
        tables = {}
        for number, seats in crews.items():
            board = game.board(settings, setup.mode, setup.seed, setup.deal, seats)
            tables[number] = BoardSlot(number, board, board.status())
        limit = None if settings.time_limit is None else round(settings.time_limit * 1000)
        return cls(setup, tables, list(setup.seats), limit)

    @property
    def game(self) -> Game[Any]:
        return GAMES[self.setup.game]

    @property
    def started(self) -> bool:
        """Whether the clock may run. A race's runs from the first moment."""
        return self.setup.mode == "race" or self.tables[0].board.started

    def table_of(self, seat: int) -> BoardSlot:
        return self.tables[0 if self.setup.mode == "coop" else seat]

    def due_ms(self) -> int | None:
        """When `tick` is next needed."""
        soonest = None
        for table in self.tables.values():
            due = table.board.due_ms()
            if due is not None and (soonest is None or due < soonest) and not table.done:
                soonest = due
        return soonest

    def missed(self, seat: int, seen: int | None) -> bool:
        """Whether a teammate has changed the board since the version `seen`."""
        table = self.table_of(seat)
        if seen is None or seen >= table.version:
            return False
        return any(at > seen for other, at in table.changed_by.items() if other != seat)

    def act(self, now_ms: int, seat: int, n: int, action: Action, missed: bool) -> Diff | None:
        """Raises `Refusal`, having changed nothing, if the board does not allow the action."""
        table = self.table_of(seat)
        if type(action) not in self.game.actions:
            raise Refusal("bad_action", "That move belongs to another game.")
        if table.done:
            raise Refusal("bad_action", "You are out of this round.")
        change = table.board.play(Move(action, seat, now_ms, n, missed))
        made = action.as_json()
        self._log((now_ms, "act", seat, n, made, missed))
        if change is None:
            return None
        diff = (
            table.publish(change, made) if change.shared else table.publish(change, made, seat, n)
        )
        table.changed_by[seat] = table.version
        self._time(table, now_ms)
        return diff

    def tick(self, now_ms: int) -> list[Diff]:
        self._log((now_ms, "tick"))
        diffs = []
        for table in self.tables.values():
            due = table.board.due_ms()
            if due is not None and due <= now_ms and not table.done:
                diffs += self._publish(table, table.board.tick(now_ms), now_ms)
        return diffs

    def arrive(self, now_ms: int, seat: int) -> list[Diff]:
        self._log((now_ms, "arrive", seat))
        self.present.append(seat)
        return self._publish(self.tables[0], self.tables[0].board.arrive(seat, now_ms), now_ms)

    def depart(self, now_ms: int, seat: int) -> list[Diff]:
        self._log((now_ms, "depart", seat))
        self.present.remove(seat)
        return self._publish(self.tables[0], self.tables[0].board.depart(seat, now_ms), now_ms)

    def forfeit(self, now_ms: int, seat: int) -> list[Diff]:
        """A racer gives up. Their board is lost, but stays secret until the round ends."""
        self._log((now_ms, "forfeit", seat))
        table = self.tables[seat]
        table.forfeit = True
        return self._publish(table, Change(), now_ms)

    def end(self, now_ms: int) -> None:
        """Close every board. Each gets a last version, with nothing hidden, for a snapshot."""
        self._log((now_ms, "end"))
        self.ended = True
        for table in self.tables.values():
            table.board.close()
            table.status = table.board.status()
            table.version += 1
            self._time(table, now_ms)

    def _log(self, step: Step) -> None:
        self.steps += 1
        self.log.append(step)

    def _publish(self, table: BoardSlot, change: Change | None, now_ms: int) -> list[Diff]:
        if change is None:
            return []
        diff = table.publish(change)
        self._time(table, now_ms)
        return [diff]

    def _time(self, table: BoardSlot, now_ms: int) -> None:
        """Stop a board's watch at its outcome. A race's first win starts the grace period."""
        if table.time_ms is not None or table.status["outcome"] == "playing":
            return
        table.time_ms = now_ms + table.board.penalty_ms
        winners = sum(other.board.outcome == "won" for other in self.tables.values())
        if self.setup.mode == "race" and table.board.outcome == "won" and winners == 1:
            grace = self.setup.settings["grace"]
            grace_ms = max(table.time_ms, MIN_GRACE_MS) if grace is None else round(grace * 1000)
            if self.ends_at_ms is None or now_ms + grace_ms < self.ends_at_ms:
                self.ends_at_ms = now_ms + grace_ms
