"""A race: each side has a board of its own, from the same seed."""

from gridparty.games.base import Settings
from gridparty.modes.base import Mode, SideState, Verdict
from gridparty.phrases import N_

MIN_GRACE_MS = 30_000


class Race(Mode):
    name = "race"
    title = N_("Race")
    help = N_("Everyone gets the same board. The first to finish wins.")
    variant = "race"
    max_players = 64
    first_max_players = 16
    teams = True
    deals_to_absent = True

    def grace_ms(self, settings: Settings, time_ms: int) -> int:
        if settings.grace is None:
            return max(time_ms, MIN_GRACE_MS)
        return round(settings.grace * 1000)

    def judge(self, side: SideState) -> Verdict:
        """Winners by time, then the others by score, then those who left."""
        board = side.board
        if side.left:
            return Verdict((2, -board.score), "lost", board.score, True)
        merit = (0, side.time_ms or 0) if board.outcome == "won" else (1, -board.score)
        return Verdict(merit, board.outcome, board.score, side.stopped)
