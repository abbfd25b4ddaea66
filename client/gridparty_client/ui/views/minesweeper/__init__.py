"""Minesweeper in the window."""

from gridparty_client.ui.views.minesweeper.view import MinesweeperView

__all__ = ["MinesweeperView"]
