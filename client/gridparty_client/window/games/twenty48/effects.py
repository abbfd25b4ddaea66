"""Sparks, rising points and banners. Each is a function of its age, so frames can be skipped."""

import math
import random
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import pygame

from gridparty_client.window.games.twenty48.art import GOLD, RAINBOW, Grid, colour_of
from gridparty_client.window.graphics import paint, text
from gridparty_client.window.graphics.theme import INK, WHITE, Colour, Theme, ink_on, mix

SPARK_MS = 900
POINTS_MS = 550
BANNER_MS = 1_400
TRIUMPH_MS = 3_200


class Spark(NamedTuple):
    """Distances are in widths of the board, so that a resize does not disturb it."""

    born_ms: float
    cell: int
    throw: pygame.Vector2
    colour: Colour


class Points(NamedTuple):
    born_ms: float
    cell: int
    amount: int


class Banner(NamedTuple):
    born_ms: float
    life_ms: float
    value: int
    title: str
    line: str = ""


@dataclass(slots=True)
class Effects:
    sparks: list[Spark] = field(default_factory=list)
    points: Points | None = None
    banner: Banner | None = None

    def burst(self, index: int, colours: list[Colour], count: int, now_ms: float) -> None:
        for _ in range(count):
            throw = pygame.Vector2(random.uniform(0.12, 0.45), 0).rotate(random.uniform(0, 360))
            self.sparks.append(Spark(now_ms, index, throw, random.choice(colours)))

    def milestone(self, index: int, value: int, title: str, now_ms: float) -> None:
        colour = colour_of(value, dark=False)
        colours = [colour, mix(colour, WHITE, 0.45), GOLD]
        self.burst(index, colours, 4 * min(value.bit_length(), 14), now_ms)
        self.banner = Banner(now_ms, BANNER_MS, value, title)

    def triumph(self, cells: int, value: int, title: str, line: str, now_ms: float) -> None:
        """Fireworks all over a board of so many `cells`."""
        for wave in range(8):
            self.burst(random.randrange(cells), [*RAINBOW, GOLD], 36, now_ms + 260 * wave)
        self.banner = Banner(now_ms, TRIUMPH_MS, value, title, line)

    def active(self, now_ms: float) -> bool:
        self.sparks = [spark for spark in self.sparks if now_ms < spark.born_ms + SPARK_MS]
        if self.points and now_ms >= self.points.born_ms + POINTS_MS:
            self.points = None
        if self.banner and now_ms >= self.banner.born_ms + self.banner.life_ms:
            self.banner = None
        return bool(self.sparks or self.points or self.banner)

    def draw(self, surface: pygame.Surface, grid: Grid, theme: Theme, now_ms: float) -> None:
        if not self.active(now_ms):
            return
        span = grid.frame.width
        for born_ms, index, throw, colour in self.sparks:
            if (age := (now_ms - born_ms) / SPARK_MS) >= 0:
                place = throw * (1 - (1 - age) ** 3) + (0, 0.12 * age**2)
                dot = paint.disc(2 * math.ceil(min(span, 700) * 0.016 * (1 - age**2)), colour)
                surface.blit(dot, dot.get_rect(center=place * span + grid.cell(index).center))
        if self.points:
            _draw_points(surface, self.points, grid, theme, now_ms)
        if self.banner:
            _draw_banner(surface, self.banner, grid, theme, now_ms)


def _draw_points(
    surface: pygame.Surface, points: Points, grid: Grid, theme: Theme, now_ms: float
) -> None:
    age = (now_ms - points.born_ms) / POINTS_MS
    if age < 0:
        return
    image = _pill(((f"+{points.amount}", theme.px(15)),), theme.text, theme.background, theme.px(7))
    image.set_alpha(round(255 * min(1, 2.5 * (1 - age))))
    x, y = grid.cell(points.cell).midtop
    rect = image.get_rect(center=(x, y + theme.px(8 - 22 * age)))
    surface.blit(image, rect.clamp(surface.get_clip()))


def _draw_banner(
    surface: pygame.Surface, banner: Banner, grid: Grid, theme: Theme, now_ms: float
) -> None:
    """A milestone keeps to the board's top edge, since play goes on under it."""
    age_ms = now_ms - banner.born_ms
    shown = min(age_ms / 160, (banner.life_ms - age_ms) / 300, 1)
    if shown <= 0:
        return
    room = grid.frame.width * 3 // 4
    sizes = [(banner.title, 40), (banner.line, 17)] if banner.line else [(banner.title, 20)]
    lines = tuple((words, text.fit(words, theme.px(size), room, True)) for words, size in sizes)
    fill = colour_of(banner.value, theme.dark)
    image = _pill(lines, fill, ink_on(fill), theme.px(22), rim=theme.px(3))
    image.set_alpha(round(245 * shown))
    x, y = grid.frame.center if banner.line else grid.frame.midtop
    rect = image.get_rect(center=(x, y)).clamp(surface.get_clip())
    surface.blit(image, rect.move(0, round((1 - shown) ** 2 * theme.px(18))))


@lru_cache(maxsize=16)
def _pill(
    lines: tuple[tuple[str, int], ...], fill: Colour, ink: Colour, padding: int, rim: int = 0
) -> pygame.Surface:
    images = [text.render(words, size, ink, True) for words, size in lines]
    width = max(image.get_width() for image in images) + 2 * padding
    y = rim * (3 * len(lines) - 1)
    pill = pygame.Surface((width, sum(i.get_height() for i in images) + 2 * y), pygame.SRCALPHA)
    if rim:
        paint.box(pill, pill.get_rect(), mix(GOLD, INK, 0.05), padding + rim)
    paint.box(pill, pill.get_rect().inflate(-2 * rim, -2 * rim), fill, padding + 4 * (not rim))
    for image in images:
        y = pill.blit(image, image.get_rect(midtop=(width // 2, y))).bottom
    return pill
