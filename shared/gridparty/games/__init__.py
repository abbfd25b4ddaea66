"""The registry of games."""

from typing import Any

from gridparty.games.base import Game
from gridparty.games.minesweeper import Minesweeper
from gridparty.games.snake import Snake
from gridparty.games.twenty48 import Twenty48

GAMES: dict[str, Game[Any]] = {
    game.name: game
    for game in (
        Minesweeper(),
        Snake(),
        Twenty48(),
    )
}
