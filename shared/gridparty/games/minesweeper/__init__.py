"""Minesweeper: rules, boards that need no guess, hints, bots and board files."""

from gridparty.games.minesweeper.game import Minesweeper

__all__ = ["Minesweeper"]
