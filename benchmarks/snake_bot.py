"""How well the Snake bots play, and what a thought costs them.

python -m benchmarks.snake_bot [--games 20] [--level hard] [--size 30] [--target N] [--lag 0]
"""

import argparse
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from gridparty.games.base import Action, BoardView, Change, Json, Level, Move, Situation
from gridparty.games.snake import Snake
from gridparty.games.snake.settings import SnakeSettings

GAME = Snake()


@dataclass
class Bot:
    seat: int
    level: Level
    memory: Any = None
    in_flight: Sequence[Action] = ()
    arrives_ms: int = 0
    n: int = 0


class BotTable:
    """Bots on one board, on a simulated clock. They see it through diffs, as clients do."""

    def __init__(self, chosen: Json, seed: str, levels: Sequence[Level], lag_ms: int = 0) -> None:
        settings = GAME.settle(SnakeSettings.model_validate(chosen), "coop", len(levels))
        self.board = board = GAME.board(settings, "coop", seed, {}, range(len(levels)))
        self.view = BoardView(
            board.width, board.height, 0, board.cells(), board.status() | board.details()
        )
        self.settings = settings.model_dump()
        self.bots = [Bot(seat, level) for seat, level in enumerate(levels)]
        self.lag_ms = lag_ms
        self.now_ms = 0
        self.costs: list[float] = []

    def play(self, ticks: int = 10**9) -> None:
        """Until the board is over, or has had that many ticks."""
        while not self.board.over and self.board.ticks < ticks:
            for bot in self.bots:
                if not bot.in_flight:
                    self._think(bot)
            sending = [bot for bot in self.bots if bot.in_flight]
            first = min(sending, key=lambda bot: bot.arrives_ms, default=None)
            if first and first.arrives_ms < self.board.next_ms:
                self._deliver(first)
            else:
                self.now_ms = self.board.next_ms
                self._show(self.board.tick(self.now_ms))

    def _think(self, bot: Bot) -> None:
        whim = f"{bot.seat} {len(self.costs)} {self.board.seed[::-1]}"
        situation = Situation(
            self.view, self.settings, "coop", bot.seat, bot.level, len(self.bots), whim, bot.memory
        )
        began = time.process_time()
        plan = GAME.think(situation)
        self.costs.append(time.process_time() - began)
        bot.memory, bot.in_flight = plan.memory, plan.actions
        bot.arrives_ms = self.now_ms + self.lag_ms

    def _deliver(self, bot: Bot) -> None:
        self.now_ms = bot.arrives_ms
        for action in bot.in_flight:
            bot.n += 1
            if self.board.players[bot.seat].lives and not self.board.over:
                self._show(self.board.play(Move(action, bot.seat, self.now_ms, bot.n, False)))
        bot.in_flight = ()

    def _show(self, change: Change | None) -> None:
        if change:
            for cell, value in change.cells:
                self.view.cells[cell] = value
            self.view.status.update(self.board.status())
            GAME.follow(self.view, None, dict(change.cells))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--level", choices=["easy", "medium", "hard"], default="hard")
    parser.add_argument("--size", type=int, default=30)
    parser.add_argument("--target", type=int, help="the length that wins (default: a full board)")
    parser.add_argument("--lag", type=int, default=0, help="round trip in ms; a tick is 200 to 80")
    parser.add_argument("--seeds", default="benchmark", help="game N has the seed 'SEEDS N'")
    args = parser.parse_args()
    chosen = {"width": args.size, "height": args.size, "target": args.target}
    steps, lengths, costs = [], [], []
    for game in range(args.games):
        table = BotTable(chosen, f"{args.seeds} {game}", [args.level], args.lag)
        table.play()
        lengths.append(table.board.score)
        costs += table.costs
        if table.board.outcome == "won":
            steps.append(table.board.ticks)
    print(f"{args.level} on {args.size}x{args.size}: won {len(steps)} of {args.games}")
    print(f"length: mean {statistics.mean(lengths):.1f}, least {min(lengths)}")
    if steps:
        print(f"steps to win: mean {statistics.mean(steps):,.0f}, {min(steps):,} to {max(steps):,}")
    print(
        f"CPU a thought: mean {statistics.mean(costs) * 1000:.2f} ms,"
        f" 99th percentile {statistics.quantiles(costs, n=100)[-1] * 1000:.2f} ms"
    )


if __name__ == "__main__":
    main()
