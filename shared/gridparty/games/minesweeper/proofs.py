"""Which numbers on a board prove a cell, as few as can be found."""

from contextlib import suppress
from math import dist

from gridparty.games.minesweeper.cells import CLOSED, COVERED, EXPLODED
from gridparty.games.minesweeper.frontier import Budget, Clue, OutOfSteps, Sweep, patches
from gridparty.games.minesweeper.grid import neighbour_table
from gridparty.games.minesweeper.minefield import Puzzle
from gridparty.games.minesweeper.solver import BY_COUNT, Solver

_CANDIDATES = 200
"""How many decided cells are compared, to find the one with the shortest proof."""
_TRIM_STEPS = 60_000


def easiest(puzzle: Puzzle, solver: Solver, cells: list[int]) -> tuple[int, list[int] | None]:
    """The decided cell with the shortest proof. A proof of None rests on the count of mines."""
    order = {cell: place for place, cell in enumerate(solver.reasons)}
    proofs = {cell: _proof(solver, order, cell) for cell in cells[:_CANDIDATES]}
    cell = min(proofs, key=lambda cell: (not proofs[cell], len(proofs[cell]), cell))
    return cell, _trim(puzzle, solver, cell, proofs[cell]) or None


def _proof(solver: Solver, order: dict[int, int], target: int) -> list[int]:
    """The numbers that settled a cell, and those that settled the cells which they relied on."""
    numbers: set[int] = set()
    waiting, seen = [target], {target}
    for cell in waiting:
        if solver.reasons[cell] == BY_COUNT:
            return []
        numbers.update(solver.reasons[cell])
        for number in solver.reasons[cell]:
            for near in solver.around[number]:
                earlier = near in order and order[near] < order[cell]
                if earlier and near not in seen and solver.reasons[near] != solver.reasons[cell]:
                    seen.add(near)
                    waiting.append(near)
    return sorted(numbers)


def _trim(puzzle: Puzzle, solver: Solver, cell: int, proof: list[int]) -> list[int]:
    """`proof` without the numbers that it can do without, the farthest dropped first."""
    clues = {number: _clue(puzzle, solver, number) for number in proof}
    place, budget = divmod(cell, puzzle.width), Budget(_TRIM_STEPS)
    with suppress(OutOfSteps):
        for number in sorted(proof, key=lambda at: -dist(divmod(at, puzzle.width), place)):
            budget.spend(len(clues))
            rest = {at: clue for at, clue in clues.items() if at != number}
            sweeps = (Sweep(patch, budget) for patch in patches(rest.values()))
            if any(cell == sure for sweep in sweeps for sure, _ in sweep.certainties()):
                clues = rest
    return sorted(clues)


def _clue(puzzle: Puzzle, solver: Solver, number: int) -> Clue:
    """What a number says by itself, before anything is deduced."""
    around = solver.around[number]
    exploded = sum(puzzle.cells[near] == EXPLODED for near in around)
    closed = frozenset(near for near in around if puzzle.cells[near] in CLOSED)
    return Clue(number, puzzle.cells[number] - exploded, closed)


def all_numbers(puzzle: Puzzle) -> list[int]:
    """Every number that still touches a closed cell."""
    around = neighbour_table(puzzle.width, puzzle.height)
    return [
        cell
        for cell, value in enumerate(puzzle.cells)
        if value < COVERED and any(puzzle.cells[near] in CLOSED for near in around[cell])
    ]
