"""Taking a replay's events through the engine, and refusing those that no server would log."""

from pydantic import TypeAdapter

from gridparty.errors import BadFile, Refusal
from gridparty.games.base import Action
from gridparty.match.round import Round, Step
from gridparty.protocol.messages import Diff
from gridparty.protocol.requests import AnyAction
from gridparty.replay.format import Replay

_ACTION: TypeAdapter[Action] = TypeAdapter(AnyAction)

# The engine trusts its own journal. Given a file's made-up board or event, it may fail in any of
# these ways, and each means the same: the file is wrong.
_FAULTS = (Refusal, ValueError, LookupError, ArithmeticError, TypeError, AssertionError)


def first_position(replay: Replay) -> Round:
    try:
        played = Round.deal(replay.setup)
        boards = [table.board for table in played.tables.values()]
        if all(len(board.cells()) == board.width * board.height for board in boards):
            return played
    except _FAULTS:
        pass
    raise BadFile("The replay's board does not fit its settings.")


def take_step(replay: Replay, played: Round, index: int) -> list[Diff]:
    """Apply the event at `index`, and return what players saw of it."""
    step = replay.events[index]
    try:
        diffs = _apply(replay, played, step)
    except _FAULTS:
        diffs = None
    if diffs is None:
        raise BadFile(
            "Event {n} of the replay (“{kind}” at {ms} ms) cannot have happened on that board: "
            "the moves do not agree with the seed and the rules.",
            n=index + 1,
            kind=step[1],
            ms=step[0],
        )
    played.log.clear()
    return diffs


def _apply(replay: Replay, played: Round, step: Step) -> list[Diff] | None:
    now_ms, coop = step[0], replay.setup.mode == "coop"
    if played.ends_at_ms is not None and now_ms > played.ends_at_ms:
        return None
    match step:
        case (_, "act", int(seat), int(n), dict(action), bool(missed)) if _seated(replay, seat):
            diff = played.act(now_ms, seat, n, _ACTION.validate_python(action), missed)
            return [diff] if diff else []
        case (_, "tick") if (due := played.due_ms()) is not None and due <= now_ms:
            return played.tick(now_ms)
        case (_, "arrive", int(seat)) if coop and seat not in played.present:
            return played.arrive(now_ms, seat) if _seated(replay, seat) else None
        case (_, "depart", int(seat)) if coop:
            return played.depart(now_ms, seat)
        case (_, "forfeit", int(seat)) if not coop:
            return played.forfeit(now_ms, seat)
        case (_, "end"):
            played.end(now_ms)
            return []
    return None


def _seated(replay: Replay, seat: int) -> bool:
    return any(player.seat == seat for player in replay.players)
