"""A room for a projector or a television."""

from gridparty_client.window.screens.big_screen.scene import BigScreenScene

__all__ = ["BigScreenScene"]
