"""The geometry of a board. A cell is its index, `y * width + x`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gridparty.games.base import Direction

EMPTY, FOOD, FIRST_SNAKE, WALL = 0, 1, 2, 255
"""Cell values. A snake's is `FIRST_SNAKE` plus its seat, so all from there up are in the way."""

STEPS: dict[Direction, tuple[int, int]] = {
    "up": (0, -1),
    "right": (1, 0),
    "down": (0, 1),
    "left": (-1, 0),
}
OPPOSITE: dict[Direction, Direction] = {
    "up": "down",
    "right": "left",
    "down": "up",
    "left": "right",
}


class Arena(NamedTuple):
    width: int
    height: int
    wrap: bool

    @property
    def size(self) -> int:
        return self.width * self.height

    def cell(self, point: Sequence[int]) -> int:
        return point[1] * self.width + point[0]

    def point(self, cell: int) -> list[int]:
        """`[x, y]`, as on the wire."""
        return [cell % self.width, cell // self.width]

    def ahead(self, cell: int, direction: Direction) -> int | None:
        """The next cell that way, or None off the edge."""
        dx, dy = STEPS[direction]
        x, y = cell % self.width + dx, cell // self.width + dy
        if self.wrap:
            return y % self.height * self.width + x % self.width
        return y * self.width + x if 0 <= x < self.width and 0 <= y < self.height else None

    def ray(self, cell: int, direction: Direction) -> Iterator[int]:
        """The cells straight ahead, up to the edge or once around the board."""
        reached = self.ahead(cell, direction)
        while reached is not None and reached != cell:
            yield reached
            reached = self.ahead(reached, direction)

    def around(self, cell: int) -> dict[int, Direction]:
        """The neighbouring cells, and the way to each."""
        reached = ((self.ahead(cell, direction), direction) for direction in STEPS)
        return {other: direction for other, direction in reached if other is not None}

    def ring(self, cell: int) -> int:
        """How many cells lie between this one and the nearest edge."""
        y, x = divmod(cell, self.width)
        return min(x, y, self.width - 1 - x, self.height - 1 - y)

    def cells_of_ring(self, ring: int) -> list[int]:
        columns, rows = range(ring, self.width - ring), range(ring, self.height - ring)
        if not columns or not rows:
            return []
        across = {y * self.width + x for x in columns for y in (rows[0], rows[-1])}
        down = {y * self.width + x for y in rows for x in (columns[0], columns[-1])}
        return sorted(across | down)

    def distance(self, one: int, other: int) -> int:
        """The steps between two cells of an empty board."""
        across = abs(one % self.width - other % self.width)
        down = abs(one // self.width - other // self.width)
        if self.wrap:
            return min(across, self.width - across) + min(down, self.height - down)
        return across + down
