"""Best of N. Wins belong to a `Member.identity`, so they follow a person to another seat."""

from collections.abc import Iterable
from dataclasses import dataclass, field


@dataclass(slots=True)
class Series:
    rounds: int = 1
    wins: dict[str, int] = field(default_factory=dict)
    winner: int | None = None
    """The seat that the winner had."""
    forfeited: bool = False
    started: int = 0
    """How many rounds have been started."""

    @property
    def open(self) -> bool:
        """Whether a series of several rounds is under way."""
        return self.rounds > 1 and self.winner is None and bool(self.wins)

    def enter(self, identities: Iterable[str]) -> None:
        for identity in identities:
            self.wins.setdefault(identity, 0)
        self.forfeited = False
        self.started += 1

    def forfeit(self, identity: str) -> None:
        if self.wins.pop(identity, None) is not None and self.rounds > 1:
            self.forfeited = True

    def score(self, winners: Iterable[str]) -> None:
        for identity in winners:
            if identity in self.wins:
                self.wins[identity] += 1

    def decide(self, seats: dict[str, int]) -> None:
        """A majority takes the series, as does being the only one who stayed."""
        for identity, wins in self.wins.items():
            if wins > self.rounds // 2 or (self.forfeited and len(self.wins) == 1):
                self.winner = seats.get(identity, self.winner)
