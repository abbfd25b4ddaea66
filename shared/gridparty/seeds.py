"""All chance in a round: a keyed hash of the seed, a purpose and a counter.

Golden rounds pin every number that this module gives. Different numbers are a new version of
each game's rules.
"""

import hashlib
import struct
from collections.abc import MutableSequence
from typing import TypeVar

T = TypeVar("T")

_WORDS = struct.Struct(">8Q")


def normalise_seed(typed: str) -> str:
    """The seed that a person means by `typed`."""
    return typed.strip().casefold()


def seed_hash(seed: str) -> str:
    """The public commitment to a seed."""
    return hashlib.sha256(seed.encode()).hexdigest()


class Dice:
    """An endless run of numbers that depends on `seed` and `purpose` alone."""

    def __init__(self, seed: str, purpose: str) -> None:
        key = hashlib.sha256(seed.encode()).digest()
        self._keyed = hashlib.blake2b(purpose.encode() + b"\0", key=key)
        self._counter = 0
        self._words: list[int] = []

    def below(self, limit: int) -> int:
        """A number in `range(limit)`. The bias, under `limit / 2**64`, is too small to see."""
        if not self._words:
            block = self._keyed.copy()
            block.update(self._counter.to_bytes(8, "big"))
            self._counter += 1
            self._words = list(_WORDS.unpack(block.digest()))
        return self._words.pop() % limit

    def shuffle(self, items: MutableSequence[T]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]


class RandomOrder:
    """All of `range(size)` in a random order, drawn only as far as it is read."""

    def __init__(self, dice: Dice, size: int) -> None:
        self._dice = dice
        self._left = size
        self._moved: dict[int, int] = {}

    def __iter__(self) -> "RandomOrder":
        return self

    def __next__(self) -> int:
        if not self._left:
            raise StopIteration
        place = self._dice.below(self._left)
        self._left -= 1
        drawn = self._moved.get(place, place)
        self._moved[place] = self._moved.get(self._left, self._left)
        return drawn
