"""2048 boards for tests."""

from gridparty.games import GAMES
from gridparty.games.base import BoardView, Move
from gridparty.games.twenty48.actions import Slide

GAME = GAMES["2048"]

STUCK = [[2, 4, 8], [16, 32, 64], [128, 256, 512]]
ONE_FROM_STUCK = [[0, 8, 16], [32, 64, 128], [256, 512, 8]]
"""A slide left fills it, whatever the new tile."""


def row(*values):
    """A 4x4 layout with these tiles in its top row."""
    return [[*values, *[0] * (4 - len(values))], *([0] * 4 for _ in range(3))]


def settled(mode="coop", **settings):
    return GAME.settle(GAME.settings_type.model_validate(settings), mode, 1)


def deal(seed="seed", mode="coop", seats=(0,), **settings):
    return GAME.board(settled(mode, **settings), mode, seed, {}, seats)


def play(board, action, seat=0, now_ms=0, missed=False):
    """`action` may be just a direction."""
    action = Slide(dir=action) if isinstance(action, str) else action
    return board.play(Move(action, seat, now_ms, 1, missed))


def view_of(board):
    return BoardView(board.width, board.height, 0, board.cells(), board.status())
