"""The board cut into small one-way rings, with doors between them.

Each block of 2x2 cells (3 wide or high at the far edge of an odd board) is a ring. Where two
rings run side by side in opposite directions there is a door, and opening it joins them into one
loop. Open doors that form a tree always make a single loop, however many rings it takes in.

    > v  > v        > >  > v
    ^ <  ^ <        ^ <  < <
    two rings      one open door

A board that is odd both ways has no loop through every cell. Its corner block is 3x3, and the
middle of that block is the twin of its outer corner: a loop takes one or the other.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, product

from gridparty.games.snake.arena import Arena


@dataclass(frozen=True, slots=True)
class Rings:
    onward: dict[int, tuple[int, ...]]
    """The next cell around a cell's own ring: two of them before the twins."""
    door: dict[int, int]
    """Where the door beside a cell leads, if it has one."""
    block: dict[int, tuple[int, ...]]
    """All the cells of a cell's block."""


def _spans(length: int) -> list[range]:
    return [range(*ends) for ends in pairwise([*range(0, length - 1, 2), length])]


def _clockwise(columns: range, rows: range) -> list[tuple[int, int]]:
    return [
        *((x, rows[0]) for x in columns[:-1]),
        *((columns[-1], y) for y in rows[:-1]),
        *((x, rows[-1]) for x in columns[:0:-1]),
        *((columns[0], y) for y in rows[:0:-1]),
    ]


@lru_cache(maxsize=8)
def rings(width: int, height: int, clockwise: bool) -> Rings:
    arena = Arena(width, height, wrap=False)
    following: dict[int, int] = {}
    block: dict[int, tuple[int, ...]] = {}
    for columns, rows in product(_spans(width), _spans(height)):
        ring = [arena.cell(point) for point in _clockwise(columns, rows)][:: 1 if clockwise else -1]
        following.update(pairwise([*ring, ring[0]]))
        cells = tuple(arena.cell(point) for point in product(columns, rows))
        block.update(dict.fromkeys(cells, cells))
    door = {
        cell: following[facing]
        for cell, after in following.items()
        for facing in arena.around(after)
        if block[facing] is not block[cell] and following[facing] in arena.around(cell)
    }
    onward: dict[int, tuple[int, ...]] = {cell: (after,) for cell, after in following.items()}
    if arena.size % 2:
        corner = arena.size - 1
        middle = corner - width - 1
        before = next(cell for cell, after in following.items() if after == corner)
        onward[middle], onward[before] = onward[corner], (corner, middle)
    return Rings(onward, door, block)
