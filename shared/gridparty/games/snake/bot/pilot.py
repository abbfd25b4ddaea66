"""Choosing one step, as a bot of some level would."""

from dataclasses import dataclass, field
from typing import NamedTuple

from gridparty.games.base import Level
from gridparty.games.snake.arena import FOOD
from gridparty.games.snake.bot import fill, forage
from gridparty.games.snake.bot.outlook import Outlook, Route, neighbours
from gridparty.games.snake.bot.rings import rings
from gridparty.seeds import Dice


class Skill(NamedTuple):
    dawdle: range
    """How many steps it wanders after each food."""
    careful: bool
    """Whether it sees that a step would shut it in."""
    lapse: int | None = None
    """Once it is long, it fails to steer on one step in this many."""
    nerves: int | None = None
    """Among rivals, it fails to steer on one step in this many."""
    hunts: bool = False
    """Whether it meets a shorter rival head on, and eats only to be the longest."""


SKILLS: dict[Level, Skill] = {
    "easy": Skill(range(8, 24), careful=False, lapse=40, nerves=12),
    "medium": Skill(range(2, 9), careful=True, nerves=20),
    "hard": Skill(range(1), careful=True, hunts=True),
}
_LONG = 12
_AMPLE_ADVANTAGE = 2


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
        self, outlook: Outlook, straight: int | None, *, filling: bool, lead: int, dice: Dice
    ) -> int | None:
        """The cell to enter `lead` ticks after the board was seen, or None to go straight on."""
        if not filling:
            self.clockwise = None
        elif self.clockwise is None:
            self.clockwise = fill.sense(outlook)
        if self.route and self.route[0] not in outlook.food:
            self.route = []
        if self.clockwise is None:
            cell = self._forage(outlook, straight, lead, dice)
        else:
            cell = self._fill(outlook, self.clockwise, dice)
        self.route = self.route[:-1] if self.route[-1:] == [cell] else []
        self.hunger += 1
        if cell in outlook.food:
            dawdle = SKILLS[self.level].dawdle
            self.hunger, self.dawdle = 0, dawdle[dice.below(len(dawdle))]
        return cell

    def _fill(self, outlook: Outlook, clockwise: bool, dice: Dice) -> int:
        lanes = rings(outlook.arena.width, outlook.arena.height, clockwise)
        ways = fill.ways(outlook, lanes)
        if not outlook.food:
            return ways[-1]
        if self.hunger > 2 * outlook.arena.size and not dice.below(8):
            return ways[dice.below(len(ways))]  # It is going round in circles: break the pattern.
        if not self.route or self.route[-1] not in ways:
            self.route = fill.sweeping(outlook, lanes, fill.cheapest_route(outlook, lanes))
        return self.route[-1] if self.route else ways[0]

    def _forage(self, outlook: Outlook, straight: int | None, lead: int, dice: Dice) -> int | None:
        skill = SKILLS[self.level]
        if skill.lapse and len(outlook.body) > _LONG and not dice.below(skill.lapse):
            return None
        if outlook.rivals and skill.nerves and not dice.below(skill.nerves):
            return None
        prey = outlook.prey if skill.hunts and lead == 1 else []
        feared = [other for other in outlook.others if other not in prey]
        risks = dict.fromkeys(outlook.doomed, 1) | forage.contested(outlook, lead, feared)
        strikes = {outlook.arena.ahead(*other) for other in prey}
        steps = [cell for cell in neighbours(outlook.arena)[outlook.head] if outlook.open(cell)]
        if not self.route or self.route[-1] not in steps or self.route[-1] in risks:
            self.route = self._plan(outlook, [cell for cell in steps if cell in risks])
        dice.shuffle(steps)
        wandering = not dice.below(5)
        steps.sort(
            key=lambda cell: (
                risks.get(cell, 0),
                cell not in strikes,
                [cell] != self.route[-1:],
                outlook.grid[cell] == FOOD,
                wandering or cell != straight,
            )
        )
        if skill.careful and not (self.route and self._starving(outlook)):
            return _roomiest(outlook, steps)
        return steps[0] if steps else None

    def _plan(self, outlook: Outlook, avoid: list[int]) -> Route:
        sated = SKILLS[self.level].hunts and outlook.rivals and outlook.advantage > _AMPLE_ADVANTAGE
        if self.hunger < self.dawdle or sated:
            return []
        avoid = [*avoid, *outlook.doomed]
        goals = forage.own_share(outlook)
        if self.level != "hard":
            return forage.shortest_route(outlook, goals, avoid)
        route = forage.shortest_route(outlook, goals or outlook.food, avoid)
        safe = route and (self._starving(outlook) or forage.room(outlook.after(route)) == 1)
        return route if safe else []

    def _starving(self, outlook: Outlook) -> bool:
        """Whether it has waited so long for a safe meal that it takes any, and the round ends."""
        return not outlook.others and self.hunger > 4 * outlook.arena.size


def _roomiest(outlook: Outlook, steps: list[int]) -> int | None:
    """The first of `steps` that leaves a way out, or else the one that leaves the most space."""
    best, most = None, -1.0
    lost = forage.lost_ground(outlook) if outlook.others else set()
    for cell in steps:
        later = outlook.after([cell])
        room = forage.room(later, lost)
        if lost and room < 1:
            room = (room + forage.room(later)) / 2
        if room == 1:
            return cell
        if room > most:
            best, most = cell, room
    return best
