"""What a round's standings mean for the series, the cup and the room's history."""

from gridparty.cups import FORMATS
from gridparty.cups.base import Contender, Finish
from gridparty.match.history import MAX_ROWS, Row
from gridparty.match.roster import Member
from gridparty.match.state import CurrentRound, State

MAX_CONTENDERS = 128
"""Those who withdrew count too. Anyone beyond them watches."""


def score(state: State, play: CurrentRound, *, counts: bool, in_cup: bool) -> None:
    """`counts` is for a series, in which a round with a sole winning side does."""
    played, seated = play.round, state.roster.seated()
    stayed = {
        seated[line.seat].identity: line
        for line in play.standings
        if line.seat in seated and seated[line.seat].playing and not line.forfeit
    }
    first = {played.side_of(line.seat) for line in play.standings if line.rank == 1}
    if counts and len(first) == 1:
        state.series.score(who for who, line in stayed.items() if line.rank == 1)
    decide_series(state)
    points: dict[int, int | None] = {}
    if state.cup and in_cup:
        state.cup.results.append({who: Finish(s.rank, s.score) for who, s in stayed.items()})
        outlook = FORMATS[state.cup.plan.format].outlook(state.cup)
        points = {line.seat: outlook.rounds[who][-1] for who, line in stayed.items()}
    state.history += (
        Row(
            state.round_number,
            played.setup.game,
            played.setup.mode,
            line.name,
            line.team,
            line.rank,
            line.outcome,
            line.score,
            line.share,
            line.time_ms,
            points.get(line.seat),
            line.player_id or "",
        )
        for line in play.standings
    )
    del state.history[:-MAX_ROWS]


def decide_series(state: State) -> None:
    state.series.decide({m.identity: seat for seat, m in state.roster.seated().items()})


def enter_cup(state: State, member: Member) -> None:
    """A player who has a seat is in the cup, unless it is too late for that."""
    cup = state.cup
    if cup is None or (cup.begun and not state.in_cup):
        return
    closed = cup.begun and FORMATS[cup.plan.format].eliminates
    known = cup.contenders.get(member.identity)
    if known is None and len(cup.contenders) >= MAX_CONTENDERS:
        return
    if not closed or (known and known.withdrew_after == len(cup.results) and not state.live):
        cup.contenders[member.identity] = Contender(member.name, member.colour, member.level)


def leave_cup(state: State, member: Member) -> None:
    cup = state.cup
    if cup is None or member.identity not in cup.contenders:
        return
    scored = any(member.identity in results for results in cup.results)
    if not cup.begun or not (scored or FORMATS[cup.plan.format].eliminates):
        del cup.contenders[member.identity]
    elif state.in_cup and not cup.withdrawn(member.identity):
        cup.contenders[member.identity].withdrew_after = len(cup.results)


def strike_points(state: State) -> None:
    """The last round that gave points stays in the history, without them."""
    struck = max((row.round for row in state.history if row.points is not None), default=None)
    state.history = [
        row._replace(points=None) if row.round == struck else row for row in state.history
    ]
