"""Snake."""

from gridparty.games.snake.actions import Turn
from gridparty.games.base import Game, Settings


class Snake(Game[Settings]):
    name = "snake"
    actions = (Turn,)


Snake.__abstractmethods__ = frozenset()  # scaffolding: goes when the game is written
