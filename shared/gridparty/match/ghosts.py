"""Playing a ghost's steps on its board, at the times that they had."""

from pydantic import TypeAdapter

from gridparty.errors import Refusal
from gridparty.games.base import Action, Board, Change, Move
from gridparty.match.setup import Step
from gridparty.protocol.requests import AnyAction

ACTION: TypeAdapter[Action] = TypeAdapter(AnyAction)

FAULTS = (Refusal, ValueError, LookupError, ArithmeticError, TypeError, AssertionError)
"""The engine trusts its own log. A file's made-up board or step may fail it in any of these."""

STEPS_AT_ONCE = 20
"""A ghost with more steps due takes another tick for them."""


def play_step(board: Board, seat: int, step: Step) -> Change | None:
    match step:
        case (now_ms, "act", _, int(n), dict(action), bool(missed)):
            return board.play(Move(ACTION.validate_python(action), seat, now_ms, n, missed, True))
        case (now_ms, "tick") if (due := board.due_ms()) is not None and due <= now_ms:
            return board.tick(now_ms)
        case (now_ms, "arrive", _):
            return board.arrive(seat, now_ms)
        case (now_ms, "depart", _):
            return board.depart(seat, now_ms)
    return None
