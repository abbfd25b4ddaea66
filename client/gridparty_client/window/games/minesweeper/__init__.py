"""Minesweeper in the window."""

from gridparty_client.window.games.minesweeper.view import MinesweeperView

__all__ = ["MinesweeperView"]
