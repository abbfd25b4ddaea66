"""The geometry of a board. A cell is its index, `y * width + x`."""

from functools import lru_cache

Around = tuple[tuple[int, ...], ...]


def neighbours(cell: int, width: int, height: int) -> list[int]:
    y, x = divmod(cell, width)
    columns = range(max(x - 1, 0), min(x + 2, width))
    return [
        row * width + column
        for row in range(max(y - 1, 0), min(y + 2, height))
        for column in columns
        if row != y or column != x
    ]


@lru_cache(maxsize=4)
def neighbour_table(width: int, height: int) -> Around:
    """Every cell's neighbours, for code that visits them many times."""
    cells = list(range(width * height))  # The table then shares one int object for each cell.
    return tuple(tuple([cells[near] for near in neighbours(cell, width, height)]) for cell in cells)


def block_sums(values: bytes | bytearray, width: int) -> bytearray:
    """For each cell, the sum of the 3x3 block around it. No value may exceed 28.

    The board is read as one huge number with a byte for each cell, so that adding shifted copies
    of it sums all the blocks at once. A blank column keeps each row from the next.
    """
    stride = width + 1
    padded = b"\0".join(values[start : start + width] for start in range(0, len(values), width))
    number = int.from_bytes(padded, "little")
    number += (number << 8) + (number >> 8)
    number += (number << 8 * stride) + (number >> 8 * stride)
    sums = number.to_bytes(len(padded) + stride + 1, "little")
    return bytearray().join(sums[start : start + width] for start in range(0, len(padded), stride))
