"""2048."""

from gridparty.games.twenty48.actions import Remove, Slide
from gridparty.games.base import Game, Settings


class Twenty48(Game[Settings]):
    name = "2048"
    actions = (
        Remove,
        Slide,
    )


Twenty48.__abstractmethods__ = frozenset()  # scaffolding: goes when the game is written
