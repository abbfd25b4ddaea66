import hashlib
import json
from math import sqrt
from statistics import fmean, variance

import pytest

from gridparty.errors import Refusal
from gridparty.games.minesweeper import solver
from gridparty.seeds import Dice
from tests.shared.games.minesweeper import oracle
from tests.shared.games.minesweeper.tables import GAME, dealt, mines_in, settled


def no_guess(width, height, mines, seed):
    deal = GAME.deal(settled(width=width, height=height, mines=mines), "coop", str(seed))
    assert len(mines_in(deal["layout"])) == mines
    return mines_in(deal["layout"]), deal["start"]


def scattered(width, height, mines, seed):
    dice = Dice(str(seed), "test")
    start = dice.below(width * height)
    cells = sorted(set(range(width * height)) - oracle.around(start, width, height) - {start})
    dice.shuffle(cells)
    return set(cells[:mines]), start


@pytest.mark.parametrize(
    "size", [(3, 3, 1), (4, 4, 4), (6, 5, 1), (6, 5, 3), (5, 4, 6), (5, 5, 17)]
)
def test_brute_force_finishes_small_boards(size):
    for seed in range(12):
        assert oracle.finishes_by_brute_force(*no_guess(*size, seed), *size[:2])


@pytest.mark.parametrize(("size", "boards"), [((30, 16, 99), 15), ((10, 10, 30), 15)])
def test_a_search_for_contradictions_finishes_large_boards(size, boards):
    for seed in range(boards):
        assert oracle.finishes_by_contradiction(*no_guess(*size, seed), *size[:2])


def test_the_two_checkers_agree_and_fail_boards_that_need_a_guess():
    boards = [scattered(5, 4, 4, seed) for seed in range(60)]
    verdicts = [oracle.finishes_by_brute_force(*board, 5, 4) for board in boards]
    assert verdicts == [oracle.finishes_by_contradiction(*board, 5, 4) for board in boards]
    assert 10 < sum(verdicts) < 50


@pytest.mark.parametrize(
    ("size", "advice"),
    [
        ((30, 16, 200), "at most 96 mines"),
        ((255, 255, 65_024), "at most 13005 mines"),
        ((2, 2, 1), "roomier"),
        ((3, 3, 8), "roomier"),
    ],
)
def test_a_board_that_cannot_be_found_gets_advice(size, advice):
    with pytest.raises(Refusal, match=advice) as refusal:
        no_guess(*size, seed=0)
    assert refusal.value.code == "no_board"


@pytest.mark.parametrize(
    ("size", "logic"),
    [((60, 60, 1), True), ((60, 60, 1), False), ((2, 2, 1), False), ((4, 4, 14), False)],
)
def test_the_opening_never_finishes_the_board(size, logic):
    width, height, mines = size
    for seed in "abcd":
        board = dealt(seed, "race", width=width, height=height, mines=mines, no_guess=logic)
        assert 0 < board.score < width * height - mines
        assert board.started


def traits(mines, start):
    def distance(cell):
        return max(abs(cell % 16 - start % 16), abs(cell // 16 - start // 16))

    return {
        "touching": sum(len(oracle.around(mine, 16, 16) & mines) for mine in mines),
        "on the edge": sum(len(oracle.around(mine, 16, 16)) < 8 for mine in mines),
        "column": fmean(mine % 16 for mine in mines),
        "row": fmean(mine // 16 for mine in mines),
        "from the start": fmean(map(distance, mines)) - fmean(map(distance, range(256))),
    }


def test_the_mines_lie_as_if_scattered():
    """At a density where nearly every board needs repairs."""
    made = [traits(*no_guess(16, 16, 60, seed)) for seed in range(200)]
    plain = [traits(*scattered(16, 16, 60, seed)) for seed in range(200)]
    for trait in made[0]:
        ours, theirs = [row[trait] for row in made], [row[trait] for row in plain]
        error = sqrt((variance(ours) + variance(theirs)) / 200)
        assert abs(fmean(ours) - fmean(theirs)) < 3.5 * error, trait


@pytest.mark.parametrize(
    "change", [{"start": 81}, {"start": "0"}, {"layout": ["*.", ".."]}, {"spares": [-1]}]
)
def test_a_deal_that_was_tampered_with_is_refused(change):
    settings = settled(width=9, height=9, mines=10)
    deal = GAME.deal(settings, "coop", "seed") | change
    with pytest.raises(Refusal, match="does not match"):
        GAME.board(settings, "coop", "seed", deal, [0])


def test_a_board_does_not_depend_on_the_order_of_sets(monkeypatch):
    """That order may differ between Pythons."""

    class Contrary(set):
        def pop(self):
            self.remove(last := max(self))
            return last

        def __iter__(self):
            return iter(sorted(super().__iter__(), reverse=True))

    usual = [no_guess(16, 16, 70, seed) for seed in range(15)]
    monkeypatch.setattr(solver, "set", Contrary, raising=False)
    assert [no_guess(16, 16, 70, seed) for seed in range(15)] == usual


def test_a_golden_board():
    assert GAME.rules == 1
    assert GAME.deal(settled(width=6, height=5, mines=3), "coop", "golden") == {
        "layout": ["......", "......", "......", ".....*", "*...*."],
        "start": 13,
    }


@pytest.mark.parametrize(
    ("mode", "size", "logic", "digest"),
    [
        ("coop", (9, 9, 10), True, "e8a8d35802a33ae9"),
        ("race", (30, 16, 99), True, "47d02c843d653ae9"),
        ("coop", (16, 16, 75), True, "f76911b970c558b7"),
        ("coop", (50, 30, 300), True, "f2a2d7dbc8d38db9"),
        ("coop", (40, 40, 1), True, "284b89bc289bc2d9"),
        ("coop", (30, 16, 99), False, "6fc605f3c917f98a"),
        ("race", (30, 16, 99), False, "d78d13a66b817a1e"),
        ("race", (4, 4, 14), False, "27755ab7001d441d"),
    ],
)
def test_golden_boards_pin_the_seeds(mode, size, logic, digest):
    settings = settled(mode, width=size[0], height=size[1], mines=size[2], no_guess=logic)
    deals = [GAME.deal(settings, mode, f"golden {number}") for number in range(8)]
    assert hashlib.sha256(json.dumps(deals, sort_keys=True).encode()).hexdigest()[:16] == digest


@pytest.mark.parametrize(
    ("size", "least", "most"),
    [((9, 9, 10), 20, 20), ((16, 16, 40), 15, 20), ((9, 9, 30), 0, 10), ((30, 16, 99), 0, 0)],
)
def test_a_quick_deal_is_the_same_deal_or_none(size, least, most):
    settings = settled(**dict(zip(("width", "height", "mines"), size, strict=True)))
    quick = {seed: GAME.quick_deal(settings, "coop", seed) for seed in map(str, range(20))}
    made = {seed: deal for seed, deal in quick.items() if deal}
    assert least <= len(made) <= most
    assert made == {seed: GAME.deal(settings, "coop", seed) for seed in made}
