"""What a Snake player can do."""

from typing import Literal

from pydantic import Field

from gridparty.games.base import Action, Direction


class Turn(Action):
    """Steer, on the tick that it is meant for or, if that has passed, on the next."""

    kind: Literal["turn"] = "turn"
    dir: Direction
    tick: int | None = Field(default=None, ge=0, le=2**53 - 1)


class Proceed(Action):
    """The player has seen that `tick` ends in a crash: the board need wait no longer."""

    kind: Literal["proceed"] = "proceed"
    tick: int = Field(ge=0, le=2**53 - 1)
