"""Putting a board's faces on the screen.

A frame costs what is on show, whatever the board's size: one blit a cell, or, where cells are too
small for pictures, one stretch of an image that has a pixel for each.
"""

import math
from functools import lru_cache

import pygame

from gridparty_client.ui.theme import Colour
from gridparty_client.ui.views.minesweeper import art
from gridparty_client.ui.views.minesweeper.camera import Camera
from gridparty_client.ui.views.minesweeper.faces import LOOKS, OWNED, PRESSED
from gridparty_client.ui.views.minesweeper.skin import Skin

SMALLEST_TILE = 9
"""In design units."""


class Tiles(dict[int, pygame.Surface]):
    """Opaque pictures of one size by face, each made when it is first needed."""

    def __init__(self, size: int, dark: bool, skin: Skin | None) -> None:
        self._size, self._dark, self._skin = size, dark, skin

    def __missing__(self, face: int) -> pygame.Surface:
        value, owner = LOOKS[face]
        image = self[face] = pygame.Surface((self._size, self._size))
        image.fill(art.palette(self._dark).bed)
        picture = self._skin.tiles.get(0 if value == PRESSED else value) if self._skin else None
        if picture is None:
            image.blit(art.tile(value, owner, self._size, self._dark))
        else:
            image.blit(_resized(picture, self._size))
            if owner is not None and value in OWNED:
                art.sign(image, owner)
        return image


@lru_cache(maxsize=8)
def tiles(size: int, dark: bool, skin: Skin | None) -> Tiles:
    return Tiles(size, dark, skin)


def _resized(picture: pygame.Surface, size: int) -> pygame.Surface:
    """Enlarge by a whole factor and then shrink, which keeps pixel art crisp and even."""
    factors = math.ceil(size / picture.width), math.ceil(size / picture.height)
    return pygame.transform.smoothscale(pygame.transform.scale_by(picture, factors), (size, size))


def draw_tiles(surface: pygame.Surface, faces: bytearray, camera: Camera, pictures: Tiles) -> None:
    columns, rows = camera.visible()
    size = int(camera.cell)
    lefts = [camera.rect.x + column * size for column in columns]
    for row in rows:
        top, start = camera.rect.y + row * size, row * camera.columns
        line = faces[start + columns.start : start + columns.stop]
        surface.fblits([(pictures[f], (x, top)) for f, x in zip(line, lefts, strict=True)])


def draw_flat(surface: pygame.Surface, faces: bytearray, camera: Camera, dark: bool) -> None:
    columns, rows = camera.visible()
    if not columns or not rows:
        return
    image = pygame.image.frombuffer(faces, (camera.columns, camera.rows), "P")
    image.set_palette(_flat_colours(dark))
    part = image.subsurface(columns.start, rows.start, len(columns), len(rows))
    size = [max(1, len(cells) * camera.cell) for cells in (columns, rows)]
    surface.blit(pygame.transform.scale(part, size), camera.pixel_at((columns.start, rows.start)))


@lru_cache(maxsize=2)
def _flat_colours(dark: bool) -> list[Colour]:
    return [art.flat_colour(value, owner, dark) for value, owner in LOOKS]
