"""The registry of games."""

from typing import Any

from gridparty.games.base import Board, Game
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


def under_rules(name: str, rules: int) -> Game[Any] | None:
    """The game as it was played under those rules, if this version has them."""
    game = GAMES.get(name)
    return game and next((each for each in (game, *game.earlier) if each.rules == rules), None)


def board_types() -> dict[str, type[Board]]:
    """Every kind of board under any rules, by the name that it is stored with."""
    return {
        name: kind
        for game in GAMES.values()
        for each in (game, *game.earlier)
        for name, kind in each.board_types.items()
    }
