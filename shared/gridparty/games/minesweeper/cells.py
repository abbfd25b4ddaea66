"""The values that a player sees in a cell. 0 to 8 are open cells, and count the mines around."""

from typing import Final

COVERED: Final = 9
FLAG: Final = 10
QUESTION: Final = 11
MINE: Final = 12
"""A mine that nobody found, shown when the round is over."""
EXPLODED: Final = 13
WRONG_FLAG: Final = 14
"""A flag on a safe cell, shown when the round is over."""
SWEPT: Final = 15
"""A mine that was under a flag, or on a board that was won."""

MARKS: Final = {"none": COVERED, "flag": FLAG, "question": QUESTION}
"""The value that each `Mark.mark` gives a cell."""
CLOSED: Final = frozenset(MARKS.values())
"""The values of a cell that may still hide a mine."""
