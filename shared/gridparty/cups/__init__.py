"""The registry of cup formats."""

from gridparty.cups.base import Format
from gridparty.cups.knockout import Knockout
from gridparty.cups.points import Points
from gridparty.cups.survival import Survival

FORMATS: dict[str, Format] = {each.name: each for each in (Points(), Knockout(), Survival())}
