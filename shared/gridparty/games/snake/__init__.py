"""Snake: eat, grow, and touch nothing."""

from gridparty.games.snake.game import Snake

__all__ = ["Snake"]
