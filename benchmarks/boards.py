"""How fast Minesweeper boards are made and played, in CPU time.

    python -m benchmarks.boards

The comparison with ms-toollib needs the `bench` extra.
"""

import importlib
import importlib.util
import statistics
import time
from collections.abc import Callable
from functools import partial

from pydantic import TypeAdapter

from gridparty.errors import Refusal
from gridparty.games.base import Move
from gridparty.games.minesweeper import Minesweeper
from gridparty.games.minesweeper.actions import Mark, Reveal
from gridparty.games.minesweeper.board import MinesweeperBoard
from gridparty.games.minesweeper.deal import Deal
from gridparty.games.minesweeper.files import analyze
from gridparty.games.minesweeper.new_board import clearing_board
from gridparty.games.minesweeper.settings import MinesweeperSettings
from gridparty.match.round import Round
from gridparty.match.setup import Setup
from gridparty.protocol.messages import encode

GAME = Minesweeper()
EXPERT_BOARDS = 200
OTHER_SIZES = (
    (9, 9, 10, 50),
    (50, 30, 300, 20),
    (100, 100, 2000, 10),
    (255, 255, 13_000, 1),
    (255, 255, 1, 1),
    (30, 16, 130, 10),
    (30, 16, 200, 1),
    (5, 5, 17, 3),
    (255, 255, 22_000, 1),
)


def timed_ms(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return (time.process_time() - began) * 1000


def found(width: int, height: int, mines: int, seed: int) -> bool:
    try:
        GAME.deal(MinesweeperSettings(width=width, height=height, mines=mines), "coop", str(seed))
    except Refusal:
        return False
    return True


def compare() -> None:
    if importlib.util.find_spec("ms_toollib") is None:
        print("ms-toollib is not installed (the `bench` extra), so there is no comparison.")
        return
    peer = partial(importlib.import_module("ms_toollib").laymine_solvable, 16, 30, 99, 8, 15)
    ours, theirs = [], []
    for seed in range(EXPERT_BOARDS):
        ours.append(timed_ms(partial(found, 30, 16, 99, seed)))
        theirs.append(timed_ms(peer))
    our_ms, their_ms = statistics.median(ours), statistics.median(theirs)
    print(
        f"30x16/99, median of {EXPERT_BOARDS}: {our_ms:.1f} ms, ms-toollib {their_ms:.1f} ms, "
        f"ratio {our_ms / their_ms:.2f} (target: at most 5)"
    )


def generate(width: int, height: int, mines: int, boards: int) -> None:
    made, times = 0, []
    for seed in range(boards):
        began = time.process_time()
        made += found(width, height, mines, seed)
        times.append((time.process_time() - began) * 1000)
    print(
        f"{width}x{height}/{mines}: {made} of {boards} made, "
        f"median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms"
    )


def covered(width: int, height: int) -> MinesweeperBoard:
    layout = ["*".ljust(width, "."), *["." * width] * (height - 1)]
    settings = GAME.settle(MinesweeperSettings(layout=layout), "coop", 1)
    return clearing_board(settings, Deal(layout=layout), False, [0])


def flag_us(board: MinesweeperBoard) -> float:
    marks = [Mark(x=5, y=5, mark="flag"), Mark(x=5, y=5, mark="none")]
    moves = [Move(mark, 0, 0, 1, False) for mark in marks] * 50_000

    def run() -> None:
        for move in moves:
            board.play(move)
            board.status()

    return timed_ms(run) * 1000 / len(moves)


def huge_opening(mines: int) -> str:
    """A classic board's first reveal, as a server takes it: the move, its diff and the JSON."""
    settings = MinesweeperSettings(width=255, height=255, mines=mines, no_guess=False, lives=1)
    deal = GAME.deal(settings, "coop", "huge")
    setup = Setup(GAME.name, GAME.rules, "coop", settings.model_dump(), "huge", deal, [0])

    def move(played: Round) -> None:
        encode(played.act(0, 0, 1, Reveal(x=99, y=99), False)[0].diff)

    rounds = [Round.deal(setup) for _ in range(9)]
    median_ms = statistics.median(timed_ms(partial(move, played)) for played in rounds)
    opened = rounds[0].tables[0].board.score
    return f"255x255/{mines}, opening {opened} cells and encoding them: {median_ms:.1f} ms"


def play() -> None:
    small, large = flag_us(covered(30, 16)), flag_us(covered(255, 255))
    print(f"a flag and the status: {small:.2f} us on 30x16, {large:.2f} us on 255x255")
    for mines in (1, 1_000, 4_000):
        print(huge_opening(mines))
    layout = GAME.deal(
        MinesweeperSettings(width=100, height=100, mines=1500, no_guess=False), "race", ""
    )["layout"]
    print(f"3BV of 100x100/1500: {timed_ms(partial(analyze, layout)):.1f} ms")
    adapter, board = TypeAdapter(MinesweeperBoard), covered(255, 255)
    stored = timed_ms(lambda: adapter.validate_json(adapter.dump_json(board)))
    print(f"255x255 to JSON and back: {stored:.1f} ms, {len(adapter.dump_json(board))} bytes")


def main() -> None:
    compare()
    for size in OTHER_SIZES:
        generate(*size)
    play()


if __name__ == "__main__":
    main()
