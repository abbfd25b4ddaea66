"""One player's snake."""

from collections import deque
from dataclasses import dataclass, field

from gridparty.games.base import Json
from gridparty.games.snake.arena import FIRST_SNAKE, Arena
from gridparty.games.snake.steering import Steering


@dataclass(slots=True)
class Player:
    seat: int
    lives: int
    """The one in use included."""
    body: deque[int] = field(default_factory=deque)
    """From head to tail. Empty while the snake is off the board."""
    steering: Steering = field(default_factory=Steering)
    head: int = 0
    """Where the head is, or last was."""
    length: int = 0
    """What it adds to the score. A snake that has lost its last life keeps its length."""
    alive: bool = False
    away: bool = False
    back_on: int = 0
    """The first tick on which it may come back."""
    eaten: int = 0
    longest: int = 0

    @property
    def value(self) -> int:
        """What its cells hold."""
        return FIRST_SNAKE + self.seat

    @property
    def in_play(self) -> bool:
        """Whether it is on the board or on its way back."""
        return self.lives > 0 and not self.away

    def status(self, arena: Arena) -> Json:
        return {
            "seat": self.seat,
            "head": arena.point(self.head),
            "dir": self.steering.dir,
            "length": self.length,
            "alive": self.alive,
            "n": self.steering.n,
            "lives": self.lives,
        }
