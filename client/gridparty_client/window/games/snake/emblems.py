"""The game's emblem, and the sleeping snake of a pause."""

import pygame

from gridparty.games.snake.arena import Arena
from gridparty_client.window.games.snake import art
from gridparty_client.window.games.snake.animation import Pose
from gridparty_client.window.games.snake.art import Skin
from gridparty_client.window.games.snake.canvas import Canvas
from gridparty_client.window.games.snake.motion import Point, Spine
from gridparty_client.window.graphics import paint, text
from gridparty_client.window.graphics.theme import Theme, mix

_GREEN = 2
_WINDING = [(2, 0), (1, 0), (0, 0), (0, 1), (1, 1), (2, 1), (3, 1), (3, 2), (3, 3), (2, 3), (1, 3)]
_COIL = [
    *((2, y) for y in (3, 2)),
    *((3, y) for y in (2, 3, 4)),
    *((x, 4) for x in (2, 1)),
    *((1, y) for y in (3, 2, 1)),
    *((x, 1) for x in (2, 3, 4)),
    *((4, y) for y in (2, 3, 4, 5)),
    *((x, 5) for x in (3, 2, 1, 0)),
]


def _canvas(surface: pygame.Surface, rect: pygame.Rect, cells: int, margin: float) -> Canvas:
    cell = max(2, int(rect.width / (cells + 2 * margin)))
    left, top = rect.centerx - cells * cell // 2, rect.centery - cells * cell // 2
    return Canvas(surface, Arena(cells, cells, wrap=False), left, top, cell)


def _lying(points: list[Point], bearing: float) -> Pose:
    return Pose(Spine(points, 0, len(points) - 1), bearing)


def emblem(surface: pygame.Surface, rect: pygame.Rect, theme: Theme) -> None:
    paint.box(surface, rect, mix(theme.well, theme.green, 0.18), rect.width // 7)
    canvas = _canvas(surface, rect, 4, 0.45)
    canvas.stamp(art.food(canvas.cell, False), (3.1, -0.05))
    canvas.snake(_lying([*_WINDING, (0, 3)], 0), Skin.of(_GREEN, theme))


def asleep(surface: pygame.Surface, rect: pygame.Rect, skin: Skin, theme: Theme) -> None:
    canvas = _canvas(surface, rect, 6, 0.1)
    canvas.snake(_lying([(x + 0.3, y) for x, y in _COIL], 90), skin, face="asleep")
    for size, point in ((0.5, (4.3, 0.2)), (0.7, (4.8, 0)), (0.95, (5.35, -0.15))):
        size = round(size * canvas.cell)
        text.draw(surface, "z", size, theme.muted, bold=True, center=canvas.pixel(point))
