"""Who stands where: in a round under way, and in one that has ended."""

from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass
from itertools import pairwise

from gridparty.match.round import Round
from gridparty.modes.base import SideState, Verdict
from gridparty.protocol.messages import Rank, Standing


@dataclass(slots=True)
class Entrant:
    """Someone who took part in a round, whether or not they are still in the room."""

    seat: int
    name: str
    colour: int = 0
    bot: bool = False
    ping_ms: int | None = None
    level: str | None = None
    person: str = ""
    alias: int | None = None
    """What the board knows them as, once someone else has taken their seat."""


def ranking(played: Round) -> list[Rank]:
    """Best first."""
    verdicts = played.verdicts()
    rows = []
    for side, rank in _ranks(verdicts).items():
        verdict, seats = verdicts[side], played.sides[side]
        state = "left" if all(map(played.has_left, seats)) else verdict.outcome
        time_ms = played.table_of(seats[0]).time_ms
        rows.append(Rank(side, rank, verdict.score, played.progress(side), state, time_ms))
    return rows


def standings(played: Round, entrants: Iterable[Entrant]) -> list[Standing]:
    """A line for each person, best first. Equals share a rank, as does a whole team."""
    verdicts = played.verdicts() | {seat: _ghost_verdict(played, seat) for seat in played.ghosts}
    ranks = _ranks(verdicts)
    lines = [_line(played, entrant, verdicts, ranks) for entrant in entrants]
    lines += (
        ghost.standing.model_copy(update={"rank": ranks[seat]})
        for seat, ghost in played.ghosts.items()
    )
    return sorted(
        lines,
        key=lambda line: (line.rank, line.team or 0, -line.share * played.in_teams, line.seat),
    )


def outscored(lines: Iterable[Standing]) -> bool:
    """Whether someone who did not win stands before someone who stayed and scored more."""
    return any(
        ahead.outcome != "won" and behind.score > ahead.score and not behind.forfeit
        for ahead, behind in pairwise(lines)
    )


def _ranks(verdicts: Mapping[int, Verdict]) -> dict[int, int]:
    """Each side's, best first."""
    order = sorted(verdicts, key=lambda side: (verdicts[side].merit, side))
    first: dict[tuple[int, ...], int] = {}
    return {side: first.setdefault(verdicts[side].merit, at) for at, side in enumerate(order, 1)}


def _line(
    played: Round, entrant: Entrant, verdicts: Mapping[int, Verdict], ranks: Mapping[int, int]
) -> Standing:
    seat, side, slot = entrant.seat, played.side_of(entrant.seat), played.table_of(entrant.seat)
    known_as, time_ms = entrant.alias or seat, slot.time_ms or 0
    outcome = verdicts[side].outcome
    if played.mode.first_wins:
        outcome = "won" if ranks[side] == 1 and not played.has_left(seat) else "lost"
    return Standing(
        seat=seat,
        name=entrant.name,
        rank=ranks[side],
        outcome=outcome,
        score=verdicts[side].score,
        time_ms=time_ms,
        ping_ms=entrant.ping_ms,
        share=slot.board.share(known_as),
        figures=slot.board.figures(known_as, time_ms),
        bot=entrant.bot,
        forfeit=played.has_left(seat),
        colour=entrant.colour,
        team=played.setup.teams.get(seat),
        board=slot.number,
        level=entrant.level,
        handicap=played.setup.handicaps.get(seat),
        player_id=entrant.person or None,
    )


def _ghost_verdict(played: Round, seat: int) -> Verdict:
    """A round does not wait for a ghost, which is ranked by how its run ended."""
    line, board = played.ghosts[seat].standing, copy(played.tables[seat].board)
    board.outcome, board.score = line.outcome, line.score
    return played.mode.judge(SideState(seat, board, False, False, True, line.time_ms))
