"""Best of N."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from gridparty.protocol.messages import Standing, Wins


@dataclass(slots=True)
class Series:
    rounds: int = 1
    wins: dict[int, int] = field(default_factory=dict)
    winner: int | None = None
    forfeited: bool = False

    @property
    def open(self) -> bool:
        """Whether a series of several rounds is under way."""
        return self.rounds > 1 and self.winner is None and bool(self.wins)

    def enter(self, seats: Iterable[int]) -> None:
        for seat in seats:
            self.wins.setdefault(seat, 0)
        self.forfeited = False

    def forfeit(self, seat: int) -> None:
        """The seat's wins go with it, so that whoever sits there next starts from none."""
        if self.wins.pop(seat, None) is not None and self.rounds > 1:
            self.forfeited = True

    def score(self, standings: list[Standing]) -> None:
        """A sole rank 1 takes the round."""
        first = [line.seat for line in standings if line.rank == 1]
        if len(first) == 1 and first[0] in self.wins:
            self.wins[first[0]] += 1

    def decide(self) -> None:
        """A majority takes the series, as does being the only one who stayed."""
        for seat, wins in self.wins.items():
            if wins > self.rounds // 2 or (self.forfeited and len(self.wins) == 1):
                self.winner = seat

    def tally(self) -> list[Wins]:
        return [Wins(seat=seat, wins=wins) for seat, wins in sorted(self.wins.items())]
