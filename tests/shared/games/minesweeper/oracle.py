"""Slow and plain Minesweeper logic, to judge the engine by. It imports nothing from it."""

from functools import cache
from itertools import combinations


@cache
def around(cell, width, height):
    x, y = cell % width, cell // width
    return frozenset(
        (y + dy) * width + x + dx
        for dx in (-1, 0, 1)
        for dy in (-1, 0, 1)
        if (dx or dy) and 0 <= x + dx < width and 0 <= y + dy < height
    )


def spread(cell, mines, width, height, numbers):
    """Open a cell into `numbers`, and onward from zeros."""
    waiting = [cell]
    while waiting:
        cell = waiting.pop()
        assert cell not in mines
        if cell not in numbers:
            numbers[cell] = len(around(cell, width, height) & mines)
            if not numbers[cell]:
                waiting += around(cell, width, height)


def worlds(numbers, closed, count, width, height, exploded=frozenset()):
    """Brute force: every way to put `count` mines in `closed` that agrees with `numbers`."""
    rules = [(around(cell, width, height), number) for cell, number in numbers.items()]
    rules = [(cells, number - len(cells & exploded)) for cells, number in rules if cells & closed]
    return [
        world
        for world in map(frozenset, combinations(sorted(closed), count))
        if all(len(cells & world) == number for cells, number in rules)
    ]


def finishes_by_brute_force(mines, start, width, height):
    numbers, safe = {}, {start}
    while safe:
        for cell in safe:
            spread(cell, mines, width, height, numbers)
        closed = set(range(width * height)) - set(numbers)
        safe = closed.difference(*worlds(numbers, closed, len(mines), width, height))
    return closed == mines


def finishes_by_contradiction(mines, start, width, height):
    """Opens a cell only when a search finds no way at all for it to be a mine."""
    numbers, known, safe = {}, set(), {start}
    while True:
        for cell in safe:
            spread(cell, mines, width, height, numbers)
        closed = set(range(width * height)) - set(numbers) - known
        if closed <= mines:
            return True
        rules = [
            (cells & closed, number - len(cells & known))
            for cell, number in numbers.items()
            if (cells := around(cell, width, height)) & closed
        ]
        found = _forced(rules)[1] or _by_search(rules, closed, len(mines - known))
        if not found:
            return False
        safe = {cell for cell, mine in found.items() if not mine}
        known |= found.keys() - safe


def can_be(rules, cell, mine):
    """Whether `rules`, each `(cells, mines among them)`, allow this of the cell."""
    return _satisfiable(_assume(rules, {cell: mine}))


def _by_search(rules, closed, count):
    for cell in sorted(set().union(*(cells for cells, _ in rules))):
        for mine in (True, False):
            if not can_be(_linked(rules, cell), cell, mine):
                return {cell: not mine}
    if count and len(closed) > 60:
        return {}
    return {cell: False for cell in closed if not can_be([*rules, (closed, count)], cell, True)}


def _linked(rules, cell):
    reached, linked = {cell}, []
    while more := [rule for rule in rules if rule[0] & reached and rule not in linked]:
        linked += more
        reached = reached.union(*(cells for cells, _ in more))
    return linked


def _assume(rules, facts):
    return [
        (cells - facts.keys(), need - sum(facts.get(cell, 0) for cell in cells))
        for cells, need in rules
    ]


def _forced(rules):
    possible = all(0 <= need <= len(cells) for cells, need in rules)
    facts = {cell: need > 0 for cells, need in rules if need in (0, len(cells)) for cell in cells}
    return possible, facts


def _satisfiable(rules):
    possible, facts = _forced(rules)
    rules = [rule for rule in rules if rule[0]]
    if not possible or len(rules) <= 1:
        return possible
    if facts:
        return _satisfiable(_assume(rules, facts))
    cell = min(rules[0][0])
    return can_be(rules, cell, False) or can_be(rules, cell, True)
