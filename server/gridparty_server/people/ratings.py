"""Ratings, by openskill's Plackett-Luce model, which takes any number of sides of any size."""

import asyncio
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from openskill.models import PlackettLuce


class Skill(NamedTuple):
    mu: float = 25
    sigma: float = 25 / 3

    @property
    def rating(self) -> int:
        """What the model is sure of, on a scale on which everyone starts at 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


@cache
def _model() -> "PlackettLuce":
    from openskill.models import PlackettLuce

    return PlackettLuce()


async def load() -> None:
    """The import takes 50 ms, which neither a server's start nor its event loop should pay."""
    if not _model.cache_info().currsize:
        await asyncio.to_thread(_model)


def rate(sides: Sequence[Sequence[Skill]], ranks: Sequence[int]) -> list[list[Skill]]:
    """Everyone's skill after a round in which the sides came in `ranks`."""
    before = [[_model().rating(*skill) for skill in side] for side in sides]
    after = _model().rate(before, ranks=list(ranks))
    return [[Skill(player.mu, player.sigma) for player in side] for side in after]
