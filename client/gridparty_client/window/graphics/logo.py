"""The name in tiles, the window's icon, and the pattern behind the menus."""

from functools import lru_cache

import pygame

from gridparty_client.window.graphics import paint, text
from gridparty_client.window.graphics.theme import INK, PLAYER_COLOURS, Colour, Theme, ink_on, mix

_LETTERS = "gridparty"
_COLOURS = (0, 1, 2, 3, 4, 5, 6, 12, 8)


def mark(size: int) -> pygame.Surface:
    """Four players' badges in a square."""
    image = pygame.Surface((size, size), pygame.SRCALPHA)
    for number in range(4):
        place = (number % 2 * size // 2 + 1, number // 2 * size // 2 + 1)
        image.blit(paint.badge(number, size // 2 - 2), place)
    return image


def _tile(letter: str, size: int, colour: Colour) -> pygame.Surface:
    image = pygame.Surface((size + 4, size + 4), pygame.SRCALPHA)
    face = image.get_rect().inflate(-4, -4)
    paint.box(image, face, mix(colour, INK, 0.35), size // 4)
    face.height -= size // 10
    paint.box(image, face, colour, size // 4)
    middle = (face.centerx, face.centery - size * (0.13 if letter in "gpy" else 0.03))
    text.draw(image, letter, round(size * 0.66), ink_on(colour), bold=True, center=middle)
    return image


@lru_cache(maxsize=2)
def wordmark(height: int) -> pygame.Surface:
    """Four letters stand in their grid, and five dance."""
    size = round(height * 0.76)
    pitch = size * 1.08
    image = pygame.Surface((round(pitch * (len(_LETTERS) + 0.5)), height), pygame.SRCALPHA)
    for place, (letter, number) in enumerate(zip(_LETTERS, _COLOURS, strict=True)):
        sway = 0 if place < len("grid") else (-1) ** place
        tile = _tile(letter, 2 * size, PLAYER_COLOURS[number])
        tile = pygame.transform.rotozoom(tile, 9 * sway, 0.5)
        centre = (pitch * (place + 0.5 + 0.2 * abs(sway)), height / 2 - sway * size * 0.07)
        image.blit(tile, tile.get_rect(center=centre))
    return image


@lru_cache(maxsize=1)
def backdrop(size: tuple[int, int], theme: Theme) -> pygame.Surface:
    """Faint tiles, of which a few are lit in players' colours."""
    image = pygame.Surface(size)
    image.fill(theme.background)
    pitch = theme.px(40)
    plain = mix(theme.background, theme.raised, 0.13 if theme.dark else 0.4)
    tiles = []
    for colour in (*(mix(plain, lit, 0.07) for lit in PLAYER_COLOURS[:8]), plain):
        tiles.append(tile := image.subsurface(0, 0, pitch, pitch).copy())
        paint.box(tile, tile.get_rect().inflate(-theme.px(4), -theme.px(4)), colour, theme.px(8))
    for y in range(0, size[1], pitch):
        for x in range(0, size[0], pitch):
            luck = hash((y // pitch, x // pitch, 7)) % 97
            image.blit(tiles[min(luck, len(tiles) - 1)], (x, y))
    return image
