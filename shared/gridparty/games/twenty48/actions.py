"""What a 2048 player can do."""

from typing import Literal

from gridparty.games.base import Action, Direction


class Slide(Action):
    """Slide every tile as far as it goes."""

    kind: Literal["slide"] = "slide"
    dir: Direction


class Remove(Action):
    """Spend a charge to take one tile off the board."""

    kind: Literal["remove"] = "remove"
    x: int
    y: int


class Undo(Action):
    """Alone: take the last slide or removal back. The round then sets no record."""

    kind: Literal["undo"] = "undo"
