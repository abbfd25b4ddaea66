"""How well the 2048 bot plays the Original preset, and what a move costs it.

python -m benchmarks.twenty48_bot [--games 100] [--level hard] [--stop 4096]
"""

import argparse
import statistics
import time

from gridparty.games.base import BoardView, Level, Move, Situation
from gridparty.games.twenty48 import Twenty48
from gridparty.games.twenty48.settings import Twenty48Settings

GAME = Twenty48()
ORIGINAL = next(preset.settings for preset in GAME.info.presets if preset.name == "Original")


def play(seed: str, level: Level, stop: int, costs: list[float]) -> int:
    """Play until `stop` is made or the board is lost, and give the top tile."""
    settings = Twenty48Settings.model_validate({**ORIGINAL, "target": stop})
    board = GAME.board(settings, "race", seed, {}, [0])
    public = settings.model_dump()
    while not board.over:
        view = BoardView(
            board.width, board.height, board.moves, board.cells(), dict(board.status())
        )
        situation = Situation(view, public, "race", 0, level, 0, f"whim {len(costs)}")
        began = time.process_time()
        plan = GAME.think(situation)
        costs.append(time.process_time() - began)
        board.play(Move(plan.actions[0], 0, 0, board.moves + 1, missed=False))
    return max(board.cells())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--level", choices=["easy", "medium", "hard"], default="hard")
    parser.add_argument("--stop", type=int, default=4096, help="the tile that ends a game")
    parser.add_argument("--seeds", default="unseen", help="game N has the seed 'SEEDS N'")
    args = parser.parse_args()

    costs: list[float] = []
    tops = []
    for game in range(args.games):
        tops.append(play(f"{args.seeds} {game}", args.level, args.stop, costs))
        print(f"game {game + 1}: {tops[-1]}", flush=True)
    for tile in sorted(set(tops) | {2048, 4096}):
        print(f"reached {tile}: {sum(top >= tile for top in tops)} of {len(tops)}")
    p99 = statistics.quantiles(costs, n=100)[-1]
    print(
        f"CPU a move, over {len(costs)} moves: mean {statistics.fmean(costs) * 1000:.2f} ms, "
        f"99th percentile {p99 * 1000:.2f} ms, most {max(costs) * 1000:.2f} ms"
    )


if __name__ == "__main__":
    main()
