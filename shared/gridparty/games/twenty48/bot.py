"""Bots and hints."""

from gridparty.games.base import Advice, Plan, Situation
from gridparty.games.twenty48.actions import Slide
from gridparty.games.twenty48.board import Position
from gridparty.games.twenty48.sliding import DIRECTIONS, slide


def think(situation: Situation) -> Plan:
    cells = situation.view.cells
    return Plan([Slide(dir=d) for d in DIRECTIONS if slide(cells, d).moved][:1])


def hint(position: Position) -> Advice:
    raise NotImplementedError
