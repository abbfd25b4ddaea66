"""How tiles slide. The server, the bots and a client's prediction all use this one rule.

A negative cell is a stone, which slides, never merges, and melts after that many slides.
"""

from collections.abc import Sequence
from functools import cache
from math import isqrt
from typing import NamedTuple

from gridparty.games.base import Direction

DIRECTIONS: tuple[Direction, ...] = ("left", "up", "right", "down")


class Slid(NamedTuple):
    """A board after a slide, before its new tile."""

    cells: list[int]
    paths: list[tuple[int, int]]
    """`(from, to)` for every tile, those that stayed put included."""
    merged: list[int]
    """The cells where two tiles became one."""

    @property
    def moved(self) -> bool:
        return any(start != end for start, end in self.paths)

    @property
    def points(self) -> int:
        return sum(self.cells[index] for index in self.merged)


@cache
def lanes(size: int, direction: Direction) -> tuple[range, ...]:
    """The rows or columns that tiles travel along, each from its leading edge."""
    if direction in ("left", "right"):
        forward = [range(y * size, (y + 1) * size) for y in range(size)]
    else:
        forward = [range(x, size * size, size) for x in range(size)]
    return tuple(lane if direction in ("left", "up") else lane[::-1] for lane in forward)


def slide(cells: Sequence[int], direction: Direction) -> Slid:
    """Slide a square board. Equal neighbours merge once each, from the leading edge."""
    after, paths, merged = slid = Slid([0] * len(cells), [], [])
    for lane in lanes(isqrt(len(cells)), direction):
        places = iter(lane)
        end = unmerged = 0
        for start in lane:
            if not (value := cells[start]):
                continue
            if value == unmerged > 0:
                merged.append(end)
                unmerged = 0
            else:
                end, unmerged = next(places), value
            after[end] += value + (value < 0)
            paths.append((start, end))
    return slid


def can_slide(cells: Sequence[int]) -> bool:
    """Whether any direction changes a board that has at least one tile."""
    return 0 in cells or slide(cells, "left").moved or slide(cells, "up").moved


def can_remove(cells: Sequence[int], index: int) -> bool:
    """Whether the cell holds a tile, and not the board's last."""
    return bool(cells[index]) and len(cells) - cells.count(0) > 1
