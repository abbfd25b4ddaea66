"""Layout by cutting pieces off a rectangle."""

from dataclasses import dataclass


@dataclass(slots=True)
class Box:
    """A rectangle in design units. Each `cut_` takes a piece off it, and a `gap` after that."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def cut_top(self, height: float, gap: float = 0) -> "Box":
        piece = Box(self.x, self.y, self.width, height)
        self.y += height + gap
        self.height -= height + gap
        return piece

    def cut_bottom(self, height: float, gap: float = 0) -> "Box":
        piece = Box(self.x, self.bottom - height, self.width, height)
        self.height -= height + gap
        return piece

    def cut_left(self, width: float, gap: float = 0) -> "Box":
        piece = Box(self.x, self.y, width, self.height)
        self.x += width + gap
        self.width -= width + gap
        return piece

    def cut_right(self, width: float, gap: float = 0) -> "Box":
        piece = Box(self.right - width, self.y, width, self.height)
        self.width -= width + gap
        return piece

    def inset(self, across: float = 0, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def moved(self, across: float, down: float) -> "Box":
        return Box(self.x + across, self.y + down, self.width, self.height)

    def centred(self, width: float, height: float) -> "Box":
        """A box of that size in the middle of this one, and no larger than it."""
        return self.inset(max(0, self.width - width) / 2, max(0, self.height - height) / 2)

    def columns(self, count: int, gap: float = 0) -> list["Box"]:
        width = (self.width - gap * (count - 1)) / max(1, count)
        return [Box(self.x + n * (width + gap), self.y, width, self.height) for n in range(count)]

    def rows(self, count: int, gap: float = 0) -> list["Box"]:
        height = (self.height - gap * (count - 1)) / max(1, count)
        return [Box(self.x, self.y + n * (height + gap), self.width, height) for n in range(count)]

    def grid(self, columns: int, rows: int, gap: float = 0) -> list["Box"]:
        return [cell for row in self.rows(rows, gap) for cell in row.columns(columns, gap)]
