"""2048 in the window."""

from gridparty_client.ui.views.twenty48.view import Twenty48View

__all__ = ["Twenty48View"]
