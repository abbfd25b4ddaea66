"""2048 in the window."""

from gridparty_client.window.games.twenty48.view import Twenty48View

__all__ = ["Twenty48View"]
