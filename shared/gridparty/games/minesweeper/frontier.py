"""Exact enumeration of the frontier: the covered cells that touch a number.

The frontier falls into patches that share no number. A sweep along a patch decides one group of
cells at a time, and merges all the ways of getting there that leave each number wanting the same
count of mines. So the work follows the patch's width, and not its count of solutions.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import comb
from typing import NamedTuple


class Clue(NamedTuple):
    """The number at `cell` wants `need` more mines, among the undecided `cells`."""

    cell: int
    need: int
    cells: frozenset[int]


Patch = tuple[Clue, ...]
"""Clues that are linked by shared cells, in the order of the sweep."""


class OutOfSteps(Exception):
    """The work would go past its budget."""


class Budget:
    """An allowance of work. It counts steps, not time, so that all machines stop alike."""

    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OutOfSteps


def patches(clues: Iterable[Clue]) -> Iterator[Patch]:
    """The clues in independent patches. The result does not depend on the order of `clues`."""
    by_cell = {clue.cell: clue for clue in clues}
    touching: defaultdict[int, list[int]] = defaultdict(list)
    for clue in by_cell.values():
        for cell in clue.cells:
            touching[cell].append(clue.cell)
    links = {
        clue.cell: sorted({other for cell in clue.cells for other in touching[cell]})
        for clue in by_cell.values()
    }

    def walk(first: int) -> list[int]:
        order, seen = [first], {first}
        for cell in order:
            for other in links[cell]:
                if other not in seen:
                    seen.add(other)
                    order.append(other)
        return order

    done: set[int] = set()
    for cell in sorted(by_cell):
        if cell not in done:
            order = walk(walk(cell)[-1])  # From a far end, the sweep has one front and not two.
            done.update(order)
            yield tuple(by_cell[member] for member in order)


Step = tuple[int, int, int]
"""A state, the mines put in a group, and the state that follows."""


class Sweep:
    """All the solutions of a patch, as the paths through layers of states.

    A group is the cells that touch exactly the same clues. A state packs what each clue still
    needs into four bits of one number, and every solution ends in state 0.
    """

    def __init__(self, patch: Patch, budget: Budget) -> None:
        touched: defaultdict[int, list[int]] = defaultdict(list)
        for place, clue in enumerate(patch):
            for cell in clue.cells:
                touched[cell].append(place)
        groups: defaultdict[tuple[int, ...], list[int]] = defaultdict(list)
        for cell in sorted(touched):
            groups[tuple(touched[cell])].append(cell)
        order = sorted(groups)
        self.groups = [groups[places] for places in order]
        self.size = len(touched)
        self.start = sum(clue.need << 4 * place for place, clue in enumerate(patch))
        self.layers: list[list[Step]] = []
        room = [len(clue.cells) for clue in patch]
        states = {self.start}
        for places, group in zip(order, self.groups, strict=True):
            budget.spend(len(states) * (1 + len(patch) // 256))
            for place in places:
                room[place] -= len(group)
            layer = _steps(states, len(group), [(4 * place, room[place]) for place in places])
            self.layers.append(layer)
            states = {after for _, _, after in layer}
        self._drop_dead_ends()

    def _drop_dead_ends(self) -> None:
        alive = {0}
        for layer in reversed(self.layers):
            layer[:] = [step for step in layer if step[2] in alive]
            alive = {before for before, _, _ in layer}

    def certainties(self) -> Iterator[tuple[int, bool]]:
        """`(cell, whether it is a mine)` for the cells on which all solutions agree."""
        for group, layer in zip(self.groups, self.layers, strict=True):
            counts = {mines for _, mines, _ in layer}
            if counts in ({0}, {len(group)}):
                yield from ((cell, 0 not in counts) for cell in group)

    def tally(self, budget: Budget) -> "Solutions":
        """Count the solutions by how many mines they use.

        Such a count is a polynomial. Packed into one number with `bits` for each coefficient,
        polynomials add and multiply as plain numbers do.
        """
        bits = self.size + 4
        budget.spend(sum(map(len, self.layers)) * (1 + (self.size // 40) ** 3))
        ways_to = [{self.start: 1}]
        for group, layer in zip(self.groups, self.layers, strict=True):
            reached: defaultdict[int, int] = defaultdict(int)
            for before, mines, after in layer:
                reached[after] += ways_to[-1][before] * comb(len(group), mines) << bits * mines
            ways_to.append(reached)
        total = ways_to.pop().get(0, 0)
        ways_on, loads = {0: 1}, []
        for group, layer in zip(reversed(self.groups), reversed(self.layers), strict=True):
            reached, load, ways_here = defaultdict(int), 0, ways_to.pop()
            for before, mines, after in layer:
                onward = ways_on[after] * comb(len(group), mines) << bits * mines
                reached[before] += onward
                if mines:
                    load += ways_here[before] * onward * mines
            ways_on = reached
            loads.append((group, _unpack(load, bits)))
        return Solutions(_unpack(total, bits), loads)


class Solutions(NamedTuple):
    """A patch's solutions. Each dict is keyed by the count of mines in the whole patch."""

    ways: dict[int, int]
    loads: list[tuple[list[int], dict[int, int]]]
    """For each group: its cells, and the mines that it holds summed over those solutions."""


def _steps(states: set[int], size: int, clues: list[tuple[int, int]]) -> list[Step]:
    """Every way to fill a group. `clues` has each clue's shift, and its cells after this group."""
    one_mine = sum(1 << shift for shift, _ in clues)
    steps = []
    for state in states:
        least, most = 0, size
        for shift, room in clues:
            need = state >> shift & 15
            if need < most:
                most = need
            if need - room > least:
                least = need - room
        for mines in range(least, most + 1):
            steps.append((state, mines, state - mines * one_mine))
    return steps


def _unpack(packed: int, bits: int) -> dict[int, int]:
    mask = (1 << bits) - 1
    powers = range(-(-packed.bit_length() // bits))
    return {power: value for power in powers if (value := packed >> bits * power & mask)}
