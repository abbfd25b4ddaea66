"""2048: slide the tiles, and merge equal ones until you make the target."""

from gridparty.games.twenty48.game import Twenty48

__all__ = ["Twenty48"]
