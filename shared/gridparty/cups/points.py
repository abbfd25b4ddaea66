"""Points by place, over a list of rounds."""

from bisect import bisect_right

from gridparty.cups.base import CupState, Format, Outlook, Results
from gridparty.phrases import N_


class Points(Format):
    name = "points"
    title = N_("Points")
    help = N_("Everyone plays every round. The better your place, the more points you get.")
    eliminates = False

    def outlook(self, cup: CupState) -> Outlook:
        awards = [_award(results) for results in cup.results]
        rounds = {who: [award.get(who) for award in awards] for who in cup.contenders}
        points = {who: sum(filter(None, each)) for who, each in rounds.items()}
        alive = [who for who in cup.contenders if not cup.withdrawn(who)]
        over = len(cup.results) >= len(cup.plan.rounds) or (cup.begun and len(alive) <= 1)
        return Outlook(rounds, points, alive, alive, over)


def _award(results: Results) -> dict[str, int]:
    """A point for playing, one for each player beaten, and one more for first place."""
    ranks = sorted(finish.rank for finish in results.values())
    return {
        who: 1 + len(ranks) - bisect_right(ranks, finish.rank) + (finish.rank == 1)
        for who, finish in results.items()
    }
