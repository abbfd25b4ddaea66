"""Board files: Minesweeper Arbiter's `.mbf` and `.abf`, and text grids of `.` and `*`.

Arbiter's format is a byte of width, a byte of height, a big-endian 16-bit count of mines, and
then a byte of x and a byte of y for each mine. A file with any other name is read as text.
"""

import struct
from collections.abc import Sequence

from gridparty.errors import BadFile, Refusal
from gridparty.games.base import BoardView
from gridparty.games.minesweeper import text_boards
from gridparty.games.minesweeper.cells import EXPLODED, MINE, SWEPT
from gridparty.games.minesweeper.difficulty import bbbv
from gridparty.games.minesweeper.layout import (
    check_layout,
    check_size,
    count_mines,
    to_layout,
    to_mines,
)
from gridparty.games.minesweeper.status import MinesweeperStatus

MAX_FILE_BYTES = 512 * 1024
"""Twice the largest board with quotes around each cell and commas between."""
ARBITER_SUFFIXES = (".mbf", ".abf")

_HEADER = struct.Struct(">BBH")


def read_board(data: bytes, filename: str) -> list[str]:
    """The layout in a file, or `BadFile`. The name's suffix tells the format."""
    if len(data) > MAX_FILE_BYTES:
        raise BadFile("A board file is at most {kib} KiB.", kib=MAX_FILE_BYTES // 1024)
    if not data:
        raise BadFile("The board file is empty.")
    try:
        text = text_boards.decode(data)
        spelt = text_boards.from_hex(text)
        if spelt or _is_arbiter(filename):
            layout = _read_arbiter(spelt or data)
        else:
            layout = text_boards.read_grid(text)
        check_layout(layout)
    except Refusal as refusal:
        raise BadFile(refusal.template, **refusal.values) from None
    return layout


def write_board(layout: Sequence[str], suffix: str) -> bytes:
    """The file that `read_board` takes back to `layout`, under a name that ends in `suffix`."""
    if not _is_arbiter(suffix):
        return "".join(row + "\n" for row in layout).encode()
    places = [
        bytes((x, y)) for y, row in enumerate(layout) for x, cell in enumerate(row) if cell == "*"
    ]
    return _HEADER.pack(len(layout[0]), len(layout), len(places)) + b"".join(places)


def analyze(layout: Sequence[str]) -> dict[str, int]:
    width = len(layout[0])
    return {
        "width": width,
        "height": len(layout),
        "mines": count_mines(layout),
        "bbbv": bbbv(bytes(to_mines(layout)), width),
    }


def layout_of(view: BoardView[MinesweeperStatus]) -> list[str]:
    """The layout of a board whose round is over. Before then, `BadFile`."""
    mines = bytes(value in (MINE, EXPLODED, SWEPT) for value in view.cells)
    if mines.count(0) != view.status.get("safe"):
        raise BadFile("A board can be saved once its round is over.")
    return to_layout(mines, view.width)


def _is_arbiter(name: str) -> bool:
    return name.lower().endswith(ARBITER_SUFFIXES)


def _read_arbiter(data: bytes) -> list[str]:
    if len(data) < _HEADER.size:
        raise BadFile("The board file is cut short: it ends inside its header.")
    width, height, count = _HEADER.unpack_from(data)
    check_size(width, height)
    places = data[_HEADER.size :]
    if count >= width * height:
        raise BadFile(
            "The board file claims {mines} mines, too many for its {width}x{height} board. "
            "If it is a text grid, name it .txt.",
            mines=count,
            width=width,
            height=height,
        )
    if len(places) < 2 * count:
        raise BadFile(
            "The board file is cut short: it holds {found} of its {mines} mines.",
            found=len(places) // 2,
            mines=count,
        )
    if len(places) > 2 * count:
        raise BadFile(
            "The board file goes on for {n} bytes after its last mine.", n=len(places) - 2 * count
        )
    mines = bytearray(width * height)
    for x, y in zip(places[::2], places[1::2], strict=True):
        if x >= width or y >= height:
            raise BadFile(
                "The board file has a mine at ({x}, {y}), off its {width}x{height} board.",
                x=x,
                y=y,
                width=width,
                height=height,
            )
        if mines[y * width + x]:
            raise BadFile("The board file has two mines at ({x}, {y}).", x=x, y=y)
        mines[y * width + x] = 1
    return to_layout(mines, width)
