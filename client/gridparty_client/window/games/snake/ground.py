"""The ground that snakes lie on, and where it goes in the window."""

from functools import lru_cache

import pygame

from gridparty.games.snake.arena import Arena
from gridparty_client.window.games.base import ViewContext
from gridparty_client.window.games.snake.canvas import Canvas
from gridparty_client.window.graphics import paint
from gridparty_client.window.graphics.theme import Theme

_LARGEST_CELL = 64


class Ground:
    def __init__(self, context: ViewContext, arena: Arena) -> None:
        self.classic = bool(context.settings["step_on_key"] and context.settings["reverse_kills"])
        """Whether the Classic rules apply, and so its look."""
        self.rect = self.frame = pygame.Rect(0, 0, 0, 0)
        """The cells alone, and with the wall around them."""
        self._context, self._arena = context, arena
        self._cell = self._rim = 1

    def place(self, area: pygame.Rect, rim: int) -> None:
        width, height, _ = self._arena
        fitting = min((area.w - 2 * rim) // width, (area.h - 2 * rim) // height)
        self._cell, self._rim = max(1, min(fitting, self._context.theme.px(_LARGEST_CELL))), rim
        self.rect = pygame.Rect(0, 0, width * self._cell, height * self._cell)
        self.rect.center = area.center
        self.frame = self.rect.inflate(2 * rim, 2 * rim)

    def draw(self, surface: pygame.Surface) -> Canvas:
        width, height, wrap = self._arena
        theme, cell = self._context.theme, self._cell
        image = _field(width, height, cell, self._rim, theme, classic=self.classic, wrap=wrap)
        surface.blit(image, self.frame)
        return Canvas(surface, self._arena, self.rect.x, self.rect.y, cell)


@lru_cache(maxsize=8)
def _field(
    columns: int, rows: int, cell: int, rim: int, theme: Theme, *, classic: bool, wrap: bool
) -> pygame.Surface:
    """The chequered ground in its wall. With `wrap` the wall is dashed: there is a way through."""
    if classic:
        ground, other, wall = (12, 12, 18), (20, 20, 29), (104, 108, 134)
    elif theme.dark:
        ground, other, wall = (27, 44, 54), (31, 51, 61), (66, 104, 116)
    else:
        ground, other, wall = (214, 233, 178), (204, 226, 164), (112, 152, 88)
    image = pygame.Surface((columns * cell + 2 * rim, rows * cell + 2 * rim))
    image.fill(theme.background)
    paint.box(image, image.get_rect(), wall, 2 * rim)
    if wrap:
        for x in range(columns):
            image.fill(ground, (rim + x * cell + cell // 4, 0, cell // 2, image.height))
        for y in range(rows):
            image.fill(ground, (0, rim + y * cell + cell // 4, image.width, cell // 2))
    image.fill(ground, (rim, rim, columns * cell, rows * cell))
    for y in range(rows if cell > 3 else 0):
        for x in range(y % 2, columns, 2):
            image.fill(other, (rim + x * cell, rim + y * cell, cell, cell))
    return image
