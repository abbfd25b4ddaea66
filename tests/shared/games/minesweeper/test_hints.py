import pickle
from collections import Counter

import pytest

from gridparty.games.minesweeper.cells import CLOSED, COVERED, EXPLODED, FLAG
from gridparty.games.minesweeper.frontier import Budget
from gridparty.games.minesweeper.odds import OddsCounter
from gridparty.games.minesweeper.solver import Solver
from gridparty.seeds import Dice
from tests.shared.games.minesweeper import oracle
from tests.shared.games.minesweeper.tables import GAME, chord, dealt, laid, mark, reveal

WIDTH, HEIGHT, MINES = 5, 4, 5


def hint(board):
    advice = GAME.hint(pickle.loads(pickle.dumps(board.puzzle())))
    assert "{" not in advice.template.format_map(advice.values)
    return advice


def position(seed):
    """A board in play, with scattered numbers, flags right and wrong, and maybe an explosion."""
    dice, cells = Dice(str(seed), "test"), list(range(WIDTH * HEIGHT))
    dice.shuffle(cells)
    mines, safe = cells[:MINES], cells[MINES:]
    rows = ["".join(".*"[y * WIDTH + x in mines] for x in range(WIDTH)) for y in range(HEIGHT)]
    hits = mines[: dice.below(2)]
    board = laid(" ".join(rows), lives=len(hits) + 1)
    for cell in [*hits, *safe[: 2 + dice.below(8)]]:
        if not board.over:
            reveal(board, cell % WIDTH, cell // WIDTH)
    for cell in [*mines[1 : dice.below(2) * MINES], *safe[len(safe) - dice.below(3) :]]:
        if not board.over:
            mark(board, cell % WIDTH, cell // WIDTH)
    return board, mines


def positions(count):
    return [(board, mines) for board, mines in map(position, range(count)) if not board.over]


def chances(board):
    cells = board.cells()
    closed = {cell for cell, value in enumerate(cells) if value in CLOSED}
    exploded = {cell for cell, value in enumerate(cells) if value == EXPLODED}
    numbers = {cell: value for cell, value in enumerate(cells) if value < COVERED}
    worlds = oracle.worlds(numbers, closed, MINES - len(exploded), WIDTH, HEIGHT, exploded)
    return {cell: sum(cell in world for world in worlds) / len(worlds) for cell in closed}


def rules_of(board, proof):
    cells, rules = board.cells(), []
    for number in proof:
        around = oracle.around(number, board.width, board.height)
        need = cells[number] - sum(cells[near] == EXPLODED for near in around)
        rules.append(({near for near in around if cells[near] in CLOSED}, need))
    return rules


def test_odds_are_those_of_brute_force():
    for board, _ in positions(100):
        odds = Solver.of(WIDTH, HEIGHT, MINES, board.cells()).odds(OddsCounter(Budget(10**6)))
        truth = chances(board)
        assert {cell: odds.chance(cell) for cell in truth} == truth


def test_hints_are_right_against_brute_force():
    seen = Counter()
    for board, _ in positions(400):
        advice, truth, cells = hint(board), chances(board), board.cells()
        cell = advice.action["y"] * WIDTH + advice.action["x"]
        is_mine = advice.action.get("mark") == "flag"
        seen[advice.template] += 1
        if 0 in truth.values():
            assert truth[cell] == 0
            assert advice.action.get("mark") == ("none" if cells[cell] == FLAG else None)
        elif any(chance == 1 and cells[at] != FLAG for at, chance in truth.items()):
            assert (truth[cell], is_mine) == (1, True)
        else:
            assert truth[cell] == min(truth.values())
            assert dict(advice.odds) == {at: round(truth[at], 4) for at, _ in advice.odds}
            assert cell in dict(advice.odds)
            continue
        if "count of mines" not in advice.template:
            rules = rules_of(board, advice.proof)
            assert not oracle.can_be(rules, cell, not is_mine)
            for spared in range(len(rules)):
                assert oracle.can_be(rules[:spared] + rules[spared + 1 :], cell, not is_mine)
    assert len(seen) >= 7


def test_a_loss_is_called_forced_only_when_no_cell_was_safe():
    seen = Counter()
    for board, mines in positions(200):
        truth = chances(board)
        mark(board, mines[1] % WIDTH, mines[1] // WIDTH, "none")
        reveal(board, mines[1] % WIDTH, mines[1] // WIDTH)
        board.close()
        forced = hint(board).template.startswith("That was a forced guess")
        assert forced == (0 not in truth.values() and truth[mines[1]] < 1)
        seen[forced] += 1
    assert min(seen[True], seen[False]) > 10


def test_a_losing_chord_is_judged_on_the_board_before_it():
    board = laid("*.. ... ...")
    reveal(board, 1, 1)
    mark(board, 1, 0)
    chord(board, 1, 1)
    assert hint(board).values == {"percent": 12, "best": 12}


def test_hints_alone_finish_a_no_guess_board():
    board = dealt(width=16, height=16, mines=55)
    while not board.over:
        advice = hint(board)
        x, y = advice.action["x"], advice.action["y"]
        if "count of mines" not in advice.template:
            assert not oracle.can_be(rules_of(board, advice.proof), y * 16 + x, True)
        assert reveal(board, x, y)
    assert board.outcome == "won"
    assert board.puzzle() is None


@pytest.mark.parametrize(
    ("board", "words"), [(dealt(no_guess=False), "always safe"), (laid("*. .."), "is 25%")]
)
def test_a_covered_board(board, words):
    advice = hint(board)
    assert words in advice.template.format_map(advice.values)


def test_a_frontier_too_tangled_to_count_gets_an_estimate_that_says_so():
    dice = Dice("lattice", "test")
    lattice = {(x, y) for x in range(1, 41, 2) for y in range(1, 41, 2)}
    rows = [
        "".join(
            ".*"[(x, y) not in lattice and (x % 2 == 0 == y % 2) == bool(dice.below(5))]
            for x in range(41)
        )
        for y in range(41)
    ]
    board = laid(" ".join(rows))
    for x, y in lattice:
        reveal(board, x, y)
    while "safe:" in (advice := hint(board)).template or "is a mine" in advice.template:
        act = reveal if advice.action["kind"] == "reveal" else mark
        act(board, advice.action["x"], advice.action["y"])
    assert "too tangled" in advice.template
    assert not advice.odds
