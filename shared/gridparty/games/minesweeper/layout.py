"""Layouts: where the mines are, as rows of `.` and `*`."""

import re
from collections.abc import Sequence

from gridparty.errors import Refusal

MIN_SIDE = 2
MAX_SIDE = 255

_STRAY = re.compile(r"[^.*]")
_TO_MINES = bytes.maketrans(b".*", b"\0\1")
_TO_TEXT = bytes.maketrans(b"\0\1", b".*")


def to_mines(layout: Sequence[str]) -> bytearray:
    """A byte for each cell: 1 for a mine, else 0."""
    return bytearray("".join(layout), "ascii").translate(_TO_MINES)


def to_layout(mines: bytes | bytearray, width: int) -> list[str]:
    text = mines.translate(_TO_TEXT).decode()
    return [text[start : start + width] for start in range(0, len(text), width)]


def count_mines(layout: Sequence[str]) -> int:
    return sum(row.count("*") for row in layout)


def check_size(width: int, height: int) -> None:
    if not (MIN_SIDE <= width <= MAX_SIDE and MIN_SIDE <= height <= MAX_SIDE):
        raise Refusal(
            "bad_settings",
            "The board is {width}x{height}, but each side must be from {least} to {most} cells.",
            width=width,
            height=height,
            least=MIN_SIDE,
            most=MAX_SIDE,
        )


def check_layout(layout: Sequence[str]) -> None:
    """Refuse a layout that cannot be played."""
    width = len(layout[0]) if layout else 0
    for number, row in enumerate(layout, 1):
        if stray := _STRAY.search(row):
            raise Refusal(
                "bad_settings",
                "Row {row} of the board holds {found}, but a cell is “.” or “*”.",
                row=number,
                found=repr(stray[0]),
            )
        if len(row) != width:
            raise Refusal(
                "bad_settings",
                "Row {row} of the board has {cells} cells, but the first row has {width}.",
                row=number,
                cells=len(row),
                width=width,
            )
    check_size(width, len(layout))
    if not 0 < count_mines(layout) < width * len(layout):
        raise Refusal("bad_settings", "A board needs at least one mine and one safe cell.")
