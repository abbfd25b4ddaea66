"""Who came where in a round that has ended."""

from collections.abc import Iterable
from dataclasses import dataclass

from gridparty.match.round import BoardSlot, Round
from gridparty.protocol.messages import Standing


@dataclass(slots=True)
class Entrant:
    """Someone who took part in a round, whether or not they are still in the room."""

    seat: int
    name: str
    colour: int = 0
    bot: bool = False
    ping_ms: int | None = None


def _merit(table: BoardSlot) -> tuple[int, int]:
    """Lower is better: winners by time, then the others by score, then those who left."""
    if table.forfeit:
        return 2, -table.board.score
    if table.board.outcome == "won":
        return 0, table.time_ms or 0
    return 1, -table.board.score


def standings(played: Round, entrants: Iterable[Entrant]) -> list[Standing]:
    """Best first. Equals share a rank, as does a whole co-op team."""
    merits = [_merit(table) for table in played.tables.values()]
    lines = []
    for entrant in entrants:
        table = played.table_of(entrant.seat)
        time_ms = table.time_ms or 0
        lines.append(
            Standing(
                seat=entrant.seat,
                name=entrant.name,
                rank=1 + sum(merit < _merit(table) for merit in merits),
                outcome="lost" if table.forfeit else table.board.outcome,
                score=table.board.score,
                time_ms=time_ms,
                ping_ms=entrant.ping_ms,
                share=table.board.share(entrant.seat),
                figures=table.board.figures(entrant.seat, time_ms),
                bot=entrant.bot,
                forfeit=table.forfeit,
            )
        )
    team = played.setup.mode == "coop"
    return sorted(lines, key=lambda line: (-line.share if team else line.rank, line.seat))
