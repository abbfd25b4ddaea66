"""Minesweeper."""

from gridparty.games.minesweeper.actions import Chord, Mark, Reveal
from gridparty.games.base import Game, Settings


class Minesweeper(Game[Settings]):
    name = "minesweeper"
    actions = (
        Chord,
        Mark,
        Reveal,
    )


Minesweeper.__abstractmethods__ = frozenset()  # scaffolding: goes when the game is written
