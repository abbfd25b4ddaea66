"""Snake in the window."""

from gridparty_client.window.games.snake.view import SnakeView

__all__ = ["SnakeView"]
