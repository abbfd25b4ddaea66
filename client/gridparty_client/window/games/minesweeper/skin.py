"""Skins: folders of PNG tiles that stand in for the drawn ones."""

import io
import struct
from dataclasses import dataclass, field
from pathlib import Path

import pygame

from gridparty.errors import BadFile
from gridparty_client.profile import folders

BUILT_IN = Path(__file__).with_name("skins")
TILE_NAMES = (*"012345678", "covered", "flag", "question", "mine", "exploded", "wrong", "swept")
"""By cell value."""
MAX_SIDE = 512
MAX_BYTES = 2 * 1024 * 1024

_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


@dataclass(eq=False)
class Skin:
    tiles: dict[int, pygame.Surface] = field(default_factory=dict)
    """By cell value. One that is missing is drawn."""
    faults: list[BadFile] = field(default_factory=list)


def available() -> dict[str, Path]:
    """Each skin's folder by name. A player's own hides a built-in one of the same name."""
    found = [*_listing(BUILT_IN), *_listing(folders.data_dir() / "skins")]
    return {path.name: path for path in found if path.is_dir() and path.name[0] not in "._"}


def load(name: str) -> Skin:
    """As much of a skin as can be used, and what is wrong with the rest."""
    folder = available().get(name)
    if folder is None:
        return Skin(faults=[BadFile("There is no skin called {name}.", name=name)])
    files = {path.name.lower(): path for path in _listing(folder)}
    skin = Skin()
    for value, stem in enumerate(TILE_NAMES):
        try:
            skin.tiles[value] = _read(files.get(f"{stem}.png", folder / f"{stem}.png"))
        except BadFile as fault:
            skin.faults.append(fault)
    return skin


def _listing(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError:
        return []


def _read(path: Path) -> pygame.Surface:
    """One tile. Its size is judged from its header: a small file can unpack to gigabytes."""
    file = f"{path.parent.name}/{path.name}"
    try:
        if not path.is_file():
            raise BadFile("The tile {file} is missing.", file=file)
        if path.stat().st_size > MAX_BYTES:
            raise BadFile("The tile {file} is over {n} MiB.", file=file, n=MAX_BYTES >> 20)
        content = path.read_bytes()
        if not content.startswith(_PNG_START):
            raise BadFile("The tile {file} is not a PNG image.", file=file)
        if max(struct.unpack_from(">II", content, len(_PNG_START))) > MAX_SIDE:
            raise BadFile("The tile {file} is over {n} pixels a side.", file=file, n=MAX_SIDE)
        image = pygame.image.load(io.BytesIO(content), "png")
    except (OSError, struct.error, pygame.error):
        raise BadFile("The tile {file} is damaged or cannot be read.", file=file) from None
    tile = pygame.Surface(image.size, pygame.SRCALPHA)
    tile.blit(image)
    return tile
