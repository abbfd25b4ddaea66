"""Choosing one step, as a bot of some level would."""

from dataclasses import dataclass, field
from typing import NamedTuple

from gridparty.games.base import Level
from gridparty.games.snake.arena import FOOD
from gridparty.games.snake.bot import fill, forage
from gridparty.games.snake.bot.picture import Picture, Route, neighbours
from gridparty.games.snake.bot.rings import rings
from gridparty.seeds import Dice


class Temper(NamedTuple):
    dawdle: range
    """How many steps it wanders after each food."""
    careful: bool
    """Whether it sees that a step would shut it in."""
    lapse: int | None = None
    """Once it is long, it fails to steer on one step in this many."""


TEMPERS: dict[Level, Temper] = {
    "easy": Temper(range(8, 24), careful=False, lapse=40),
    "medium": Temper(range(2, 9), careful=True),
    "hard": Temper(range(1), careful=True),
}
_LONG = 12


@dataclass(slots=True)
class Pilot:
    level: Level
    route: Route = field(default_factory=list)
    hunger: int = 0
    """Steps since the last food."""
    dawdle: int = 0
    clockwise: bool | None = None
    """Which rings the snake is known to lie along."""

    def forget(self) -> None:
        """The snake is not where it was meant to be."""
        self.route, self.clockwise = [], None

    def choose(
        self, picture: Picture, straight: int | None, *, filling: bool, lead: int, dice: Dice
    ) -> int | None:
        """The cell to enter `lead` ticks after the board was seen, or None to go straight on."""
        if not filling:
            self.clockwise = None
        elif self.clockwise is None:
            self.clockwise = fill.sense(picture)
        if self.route and self.route[0] not in picture.food:
            self.route = []
        if self.clockwise is None:
            cell = self._forage(picture, straight, lead, dice)
        else:
            cell = self._fill(picture, self.clockwise, dice)
        self.route = self.route[:-1] if self.route[-1:] == [cell] else []
        self.hunger += 1
        if cell in picture.food:
            dawdle = TEMPERS[self.level].dawdle
            self.hunger, self.dawdle = 0, dawdle[dice.below(len(dawdle))]
        return cell

    def _fill(self, picture: Picture, clockwise: bool, dice: Dice) -> int:
        lanes = rings(picture.arena.width, picture.arena.height, clockwise)
        ways = fill.ways(picture, lanes)
        if not picture.food:
            return ways[-1]
        if self.hunger > 2 * picture.arena.size and not dice.below(8):
            return ways[dice.below(len(ways))]  # It is going round in circles: break the pattern.
        if not self.route or self.route[-1] not in ways:
            self.route = fill.sweeping(picture, lanes, fill.cheapest_route(picture, lanes))
        return self.route[-1] if self.route else ways[0]

    def _forage(self, picture: Picture, straight: int | None, lead: int, dice: Dice) -> int | None:
        temper = TEMPERS[self.level]
        if temper.lapse and len(picture.body) > _LONG and not dice.below(temper.lapse):
            return None
        risks = forage.contested(picture, lead)
        steps = [cell for cell in neighbours(picture.arena)[picture.head] if picture.open(cell)]
        if not self.route or self.route[-1] not in steps or self.route[-1] in risks:
            self.route = self._plan(picture, [cell for cell in steps if cell in risks])
        dice.shuffle(steps)
        wandering = not dice.below(5)
        steps.sort(
            key=lambda cell: (
                risks.get(cell, 0),
                [cell] != self.route[-1:],
                picture.grid[cell] == FOOD,
                wandering or cell != straight,
            )
        )
        if temper.careful and not (self.route and self._starving(picture)):
            return _roomiest(picture, steps)
        return steps[0] if steps else None

    def _plan(self, picture: Picture, avoid: list[int]) -> Route:
        if self.hunger < self.dawdle:
            return []
        goals = forage.own_share(picture)
        if self.level != "hard":
            return forage.shortest_route(picture, goals, avoid)
        route = forage.shortest_route(picture, goals or picture.food, avoid)
        safe = route and (self._starving(picture) or forage.room(picture.after(route)) == 1)
        return route if safe else []

    def _starving(self, picture: Picture) -> bool:
        """Whether it has waited so long for a safe meal that it takes any, and the round ends."""
        return not picture.others and self.hunger > 4 * picture.arena.size


def _roomiest(picture: Picture, steps: list[int]) -> int | None:
    """The first of `steps` that leaves a way out, or else the one that leaves the most space."""
    best, most = None, -1.0
    lost = forage.lost_ground(picture) if picture.others else set()
    for cell in steps:
        later = picture.after([cell])
        room = forage.room(later, lost)
        if lost and room < 1:
            room = (room + forage.room(later)) / 2
        if room == 1:
            return cell
        if room > most:
            best, most = cell, room
    return best
