"""What a game supplies so that its rounds can be reviewed."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from gridparty.games.base import Advice, BoardView, Json, Variant
from gridparty.phrases import Phrase
from gridparty.protocol.replays import Moment as Moment
from gridparty.protocol.replays import Tone as Tone

MAX_MOMENTS = 40


@dataclass(frozen=True, slots=True)
class Decision:
    """One move that changed the board, with all that its player could see."""

    position: int
    time_ms: int
    waited_ms: int
    """Since that player's previous move, or since the round began."""
    seat: int
    action: Json
    before: BoardView
    after: BoardView
    """Good only during `Reviewer.judge`, as `before` is."""

    def moment(
        self,
        kind: str,
        tone: Tone,
        title: Phrase,
        detail: Phrase,
        advice: Advice | None = None,
        weight: float = 0,
    ) -> Moment:
        return Moment(
            position=self.position,
            time_ms=self.time_ms,
            seat=self.seat,
            kind=kind,
            tone=tone,
            title=title,
            detail=detail,
            played=self.action,
            advice=advice,
            weight=weight,
        )


class Reviewer(ABC):
    """Judges the moves of one board. One is made for each run of moves, in a worker."""

    run = 50
    """How many moves make a job of about a fifth of a second."""

    def __init__(self, settings: Any, variant: Variant) -> None:
        self.settings = settings
        """Settled, and of the game's `settings_type`."""
        self.variant = variant

    @abstractmethod
    def judge(self, decision: Decision) -> Iterable[Moment]:
        """What may be worth showing of a move. Moves come in order. Keep to a budget of steps."""

    def choose(self, moments: Sequence[Moment]) -> Iterable[Moment]:
        """Those to show, of all that the round gave: the most important first."""
        return sorted(moments, key=lambda moment: -moment.weight)

    @abstractmethod
    def summary(self, moments: Sequence[Moment], moves: int) -> list[Phrase]:
        """A line or two on the whole round, from all its moments."""
