"""Snake's bots."""

from gridparty.games.snake.bot.think import think

__all__ = ["think"]
