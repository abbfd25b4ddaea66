"""The one interface behind every game.

A `Game` is a definition: settings, actions, how a board is dealt, and how to think about one.
A `Board` is one board in play, secrets included. A `BoardView` is what a player knows of it.
None of them knows of rooms or sockets. Every time here is on the round's clock, in milliseconds.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, Field

from gridparty.errors import Values
from gridparty.validation import Strict

Mode = Literal["coop", "race"]
Outcome = Literal["playing", "won", "lost"]
Level = Literal["easy", "medium", "hard"]
Direction = Literal["up", "down", "left", "right"]
Json = dict[str, Any]

IDLE_MS = 10_000
"""How long a turn or a vote waits for a player."""


class Settings(Strict):
    """The settings that every game has. A game adds its own."""

    countdown: int = Field(default=3, ge=0, le=30)
    rounds: int = Field(default=1, ge=1, le=99)
    time_limit: float | None = Field(default=None, ge=0.1, le=86_400)
    grace: float | None = Field(default=None, ge=0, le=86_400)
    show_boards: Literal["none", "spectators", "all"] = "all"


class Action(Strict):
    """Something a player does to a board. Each subclass has a `kind` that no other game uses."""

    def as_json(self) -> Json:
        made: Json = self.__pydantic_serializer__.to_python(self, exclude_none=True)
        return made


class Move(NamedTuple):
    """An action, and the circumstances in which it was made."""

    action: Action
    seat: int
    now_ms: int
    n: int
    """The act's number, from the seat's own count."""
    missed: bool
    """Whether the player had not yet seen a change that someone else had caused."""


class Change(NamedTuple):
    """What players can see of one step. The caller works out how the status changed."""

    cells: Sequence[tuple[int, int]] = ()
    """`(index, value)` of the cells whose visible value changed, and of no others."""
    action: Json | None = None
    """The cause, for animation. None stands for the player's action, or for a plain tick."""
    shared: bool = False
    """True when no single act is the cause (a vote): the act is then answered with an `ack`."""


@dataclass(slots=True, kw_only=True)
class Board(ABC):
    """One board in play: a pure function of the calls made on it.

    A subclass is a dataclass whose fields are its whole state, of types that pydantic takes to
    JSON and back. That JSON is in servers' stores, so a new field needs a default.
    """

    width: int
    height: int
    outcome: Outcome = "playing"
    score: int = 0
    penalty_ms: int = 0
    """Added to a racer's time."""
    started: bool = True
    """The round's clock waits until a board has started."""

    @property
    def over(self) -> bool:
        """Whether the board takes no more moves. A game may let play go on after a win."""
        return self.outcome != "playing"

    @abstractmethod
    def cells(self) -> list[int]:
        """The visible value of every cell, row by row."""

    @abstractmethod
    def status(self) -> Json:
        """A new dict of plain JSON with `outcome` and `score`, and the same keys every time.

        Rivals see it, and it is read after every change: it holds no secret and is cheap.
        """

    def details(self) -> Json:
        """Status keys that only a snapshot carries. `Game.follow` keeps them up to date."""
        return {}

    @abstractmethod
    def play(self, move: Move) -> Change | None:
        """Apply one of this game's actions, or raise `Refusal` having changed nothing.

        None means that nothing visible changed, in cells or in status.
        """

    def due_ms(self) -> int | None:
        """When `tick` must next be called, if ever."""
        return None

    def tick(self, now_ms: int) -> Change | None:
        """Take one timed step. `now_ms` is `due_ms()` or later; the next must be due after it."""
        return None

    def arrive(self, seat: int, now_ms: int) -> Change | None:
        """A player joins a shared board, or comes back to it."""
        return None

    def depart(self, seat: int, now_ms: int) -> Change | None:
        """A player leaves a shared board, perhaps to come back."""
        return None

    def close(self) -> None:
        """The round is over: an unfinished board is lost, and nothing stays hidden."""
        if self.outcome == "playing":
            self.outcome = "lost"

    def share(self, seat: int) -> int:
        """What one player contributed to the board."""
        return self.score

    def figures(self, seat: int, time_ms: int) -> dict[str, int | float]:
        """More figures for that player's line in the result. Called after `close`."""
        return {}

    def puzzle(self) -> Any:
        """What `Game.hint` needs, as a picklable copy made of visible things only.

        None when there is no hint to give. After `close`, it may ask about the losing move.
        """
        return None


@dataclass(slots=True)
class BoardView:
    """What one client knows of a board. `cells` is empty when only its progress is shown."""

    width: int = 0
    height: int = 0
    version: int = 0
    cells: list[int] = field(default_factory=list)
    status: Json = field(default_factory=dict)

    @property
    def over(self) -> bool:
        """Whether the board takes no more moves."""
        return bool(self.status.get("over", self.status.get("outcome") != "playing"))


class Advice(BaseModel):
    """A hint. Its sentence is a `template` and `values`, as in `GridpartyError`."""

    template: str
    values: Values = Field(default_factory=dict)
    action: Json | None = None
    """The move that it suggests."""
    proof: list[int] = Field(default_factory=list)
    """The cells that show why."""
    odds: list[tuple[int, float]] = Field(default_factory=list)
    """`(index, chance of losing there)`, when nothing is certain."""


@dataclass(frozen=True, slots=True)
class Situation:
    """All that a bot knows when it thinks. It is pickled to a worker process."""

    view: BoardView
    settings: Json
    """As the `room` message gives them."""
    mode: Mode
    seat: int
    level: Level
    company: int
    """How many people share the board."""
    seed: str
    """For the bot's own whims: new for each thought, and nothing to do with the round's seed."""
    memory: Any = None
    """From the bot's last plan in this round."""


@dataclass(frozen=True, slots=True)
class Plan:
    """What a bot does next: wait `pause_ms`, then send the actions.

    It thinks again once they are answered. After a plan with no actions and no pause, it thinks
    again when the board changes.
    """

    actions: Sequence[Action] = ()
    pause_ms: int = 0
    memory: Any = None


@dataclass(frozen=True, slots=True)
class Preset:
    name: str
    settings: Json
    players: int | None = None
    """The room proposes this preset to co-op teams of this size and up."""


S = TypeVar("S", bound=Settings)


class Game(ABC, Generic[S]):
    """A game's definition. One instance of each stands in `gridparty.games.GAMES`."""

    name: ClassVar[str]
    rules: ClassVar[int] = 1
    """Goes up when a seed or a move would give a different round."""
    settings_type: type[S]
    board_type: ClassVar[type[Board]]
    actions: ClassVar[tuple[type[Action], ...]]
    presets: ClassVar[tuple[Preset, ...]]
    realtime: ClassVar[bool] = False
    """Whether the board moves by itself, so that an interrupted round must not just run on."""
    record_by: ClassVar[Literal["time", "score"]] = "score"
    """What a co-op record measures. A race's is always a winner's time."""

    @abstractmethod
    def settle(self, chosen: S, mode: Mode, players: int) -> S:
        """`chosen` with every default filled in, or a `bad_settings` refusal.

        Whether it refuses does not depend on `players`. Settling the result changes nothing.
        """

    def admit(self, settings: S, mode: Mode, players: int) -> None:
        """Refuse, with `bad_settings`, to start a round that has no room for its players."""

    def ranked(self, settings: S, mode: Mode) -> bool:
        """Whether these settings are fair enough for a record."""
        return True

    def slow_deal(self, settings: S) -> bool:
        """Whether `deal` may take over a few milliseconds, and so belongs in a worker."""
        return False

    def deal(self, settings: S, mode: Mode, seed: str) -> Json:
        """Whatever is slow to make from the seed, as JSON. May refuse with `no_board`."""
        return {}

    @abstractmethod
    def board(self, settings: S, mode: Mode, seed: str, deal: Json, seats: Sequence[int]) -> Board:
        """A new board for `seats`: one seat in a race."""

    def follow(self, view: BoardView, seat: int | None, cells: Mapping[int, int]) -> None:
        """Update the `Board.details` in `view.status` after a diff, which `view` already shows.

        `seat` caused the diff, and `cells` are the cells that it changed.
        """

    def hint(self, puzzle: Any) -> Advice:
        """Answer a `Board.puzzle`. Runs in a worker, within a budget of steps."""
        raise NotImplementedError

    @abstractmethod
    def think(self, situation: Situation) -> Plan:
        """Plan a bot's next moves. Runs in a worker, within a budget of steps."""
