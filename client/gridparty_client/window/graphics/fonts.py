"""Which font draws which character.

The fonts are the Noto files that pygame_gui ships, found without importing it. What they lack,
emoji for the most part, is looked for among the system's.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import pygame
import pygame.freetype


class Face(NamedTuple):
    regular: Path
    bold: Path
    right_to_left: str = ""
    """The ISO 15924 code of its script, if that is written from the right."""


def _shipped(family: str, suffix: str, right_to_left: str = "") -> Face:
    package = find_spec("pygame_gui")
    assert package and package.origin, "pygame_gui is a dependency"
    folder = Path(package.origin).with_name("data")
    return Face(
        folder / f"{family}-Regular.{suffix}", folder / f"{family}-Bold.{suffix}", right_to_left
    )


LATIN = _shipped("NotoSans", "ttf")
_SHIPPED = (
    LATIN,
    _shipped("NotoSansSC", "otf"),
    _shipped("NotoSansJP", "otf"),
    _shipped("NotoSansKR", "ttf"),
    _shipped("NotoSansGeorgian", "ttf"),
    _shipped("NotoSansArabic", "ttf", "Arab"),
    _shipped("NotoSansHebrew", "ttf", "Hebr"),
)
_SYSTEM = ("segoeuiemoji", "nirmalaui", "leelawadeeui", "arialunicodems", "dejavusans", "symbola")


def _faces() -> Iterator[Face]:
    yield from (face for face in _SHIPPED if face.regular.exists())  # A bundle leaves some out.
    for name in _SYSTEM:
        if found := pygame.font.match_font(name):
            yield Face(Path(found), Path(found))


@cache
def _outlines(face: Face) -> pygame.freetype.Font:
    """`pygame.font` cannot say whether a glyph exists; `pygame.freetype` can."""
    _start()
    return pygame.freetype.Font(face.regular, 16)


@lru_cache(maxsize=8192)
def face_for(char: str) -> Face:
    """The first face that has `char`, or else one that will draw a box for it."""
    if char.isascii() or char in "…·×“”—":
        return LATIN
    return next((face for face in _faces() if _outlines(face).get_metrics(char)[0]), LATIN)


def load(face: Face, size: int, bold: bool) -> pygame.font.Font:
    """Good until the next call. All sizes share one font, since each takes 4 ms to warm up."""
    font = _open(face, bold)
    if font.point_size != size:
        font.point_size = size
    return font


@cache
def _open(face: Face, bold: bool) -> pygame.font.Font:
    _start()
    drawn_bold = bold and face.bold.exists()
    font = pygame.font.Font(face.bold if drawn_bold else face.regular)
    font.bold = bold and not drawn_bold
    if face.right_to_left:
        font.set_script(face.right_to_left)
        font.set_direction(pygame.DIRECTION_RTL)
    return font


@cache
def _start() -> None:
    pygame.font.init()
    pygame.freetype.init()
    pygame.register_quit(_forget)


def _forget() -> None:
    """Open fonts do not survive `pygame.quit`."""
    for cached in (_open, _outlines, _start):
        cached.cache_clear()
