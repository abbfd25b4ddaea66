from hypothesis import given
from hypothesis import strategies as st

from gridparty.games.minesweeper import tiles
from gridparty.games.minesweeper.difficulty import bbbv
from tests.shared.games.minesweeper.tables import chord, dealt, laid, mark, reveal


@given(st.integers(2, 14), st.integers(2, 14), st.sets(st.integers(0, 195), max_size=30))
def test_3bv_is_the_clicks_of_one_who_opens_every_area_first(width, height, places):
    mines = bytes(cell in places for cell in range(width * height))
    board, clicks = tiles.lay(mines, width), 0
    for cell in sorted(range(len(board)), key=board.__getitem__):
        if board[cell] < tiles.MINED:
            clicks += bool(tiles.uncover(board, width, cell))
    assert bbbv(mines, width) == clicks


def test_3bv_is_worked_out_once_for_all_the_boards_of_a_race():
    bbbv.cache_clear()
    for _ in range(16):
        dealt(mode="race", no_guess=False).close()
    assert bbbv.cache_info().misses == 1


def test_idle_clicks_count_in_the_new_efficiency_and_not_in_the_old():
    board = laid("*. ..")
    reveal(board, 1, 0)
    for _ in range(4):
        reveal(board, 1, 0)
        chord(board, 1, 0)
    mark(board, 1, 0)
    chord(board, 0, 0)
    reveal(board, 0, 1)
    reveal(board, 1, 1)
    board.close()
    figures = board.figures(0, 1000)
    assert [figures[key] for key in ("bbbv", "clicks", "ioe", "efficiency")] == [3, 13, 0.23, 1]


def test_a_teammates_idle_clicks_and_those_before_the_start_take_nothing_from_efficiency():
    board = laid("*. ..")
    chord(board, 1, 1)
    reveal(board, 1, 0)
    chord(board, 1, 0, seat=1)
    reveal(board, 0, 1)
    reveal(board, 1, 1)
    board.close()
    assert board.figures(0, 1000)["ioe"] == 1
