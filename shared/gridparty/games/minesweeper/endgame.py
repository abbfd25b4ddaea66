"""Perfect play, once the ways to lay the mines are few enough to list."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from gridparty.games.minesweeper.frontier import Budget, Sweep, patches
from gridparty.games.minesweeper.solver import Solver

Worlds = tuple[int, ...]
"""Ways that the mines may lie. Each has a bit for every undecided cell."""


class Endgame:
    """A search for the guess that wins in the most worlds. It may raise `OutOfSteps`."""

    def __init__(self, solver: Solver, budget: Budget) -> None:
        self._solver, self._budget = solver, budget
        self._bits = {cell: 1 << place for place, cell in enumerate(solver.undecided_cells())}
        self._around = {
            cell: sum(self._bits.get(near, 0) for near in solver.around[cell])
            for cell in self._bits
        }
        self._known: dict[Worlds, int] = {}

    def best_cell(self) -> int:
        return self._best(self._worlds(), list(self._bits))[1]

    def _wins(self, worlds: Worlds, cells: list[int]) -> int:
        if len(worlds) == 1:
            return 1
        if worlds not in self._known:
            self._known[worlds] = self._best(worlds, cells)[0]
        return self._known[worlds]

    def _best(self, worlds: Worlds, cells: list[int]) -> tuple[int, int]:
        """How many of the worlds can be won, and the cell to open next."""
        self._budget.spend(len(worlds) * len(cells) // 4 + 1)
        options = []
        for cell in cells:
            bit, around = self._bits[cell], self._around[cell]
            by_number: defaultdict[int, list[int]] = defaultdict(list)
            for world in worlds:
                if not world & bit:
                    by_number[(world & around).bit_count()].append(world)
            if len(by_number) > 1:
                options.append((sum(map(len, by_number.values())), cell, by_number))
        if not options:
            # No number can tell the worlds apart, so play for any one of them.
            return 1, next(cell for cell, bit in self._bits.items() if not worlds[0] & bit)
        options.sort(key=lambda option: -option[0])
        telling = [cell for _, cell, _ in options]
        best = (0, telling[0])
        for survivors, cell, by_number in options:
            if survivors <= best[0]:
                break
            wins = sum(self._wins(tuple(part), telling) for part in by_number.values())
            if wins > best[0]:
                best = (wins, cell)
            if survivors == len(worlds):
                break  # A safe cell costs nothing, so no other can be better.
        return best

    def _worlds(self) -> Worlds:
        inland, worlds = set(self._bits), [0]
        for patch in patches(self._solver.clues()):
            sweep = Sweep(patch, self._budget)
            inland.difference_update(*sweep.groups)
            solutions = self._solutions(sweep)
            self._budget.spend(len(worlds) * len(solutions))
            worlds = [world | solution for world in worlds for solution in solutions]
        return tuple(
            world | rest
            for world in worlds
            if (left := self._solver.mines - world.bit_count()) >= 0
            for rest in self._choices(sorted(inland), left)
        )

    def _solutions(self, sweep: Sweep) -> list[int]:
        reached = {sweep.start: [0]}
        for group, layer in zip(sweep.groups, sweep.layers, strict=True):
            onward: defaultdict[int, list[int]] = defaultdict(list)
            for before, mines, after in layer:
                for choice in self._choices(group, mines):
                    self._budget.spend(len(reached[before]))
                    onward[after] += [partial | choice for partial in reached[before]]
            reached = onward
        return reached[0]

    def _choices(self, cells: list[int], mines: int) -> Iterator[int]:
        return map(sum, combinations([self._bits[cell] for cell in cells], mines))
