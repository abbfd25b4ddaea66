import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridparty.games.base import Plan, Situation
from gridparty.games.twenty48 import appraisal
from gridparty.games.twenty48.actions import Remove, Slide
from gridparty.games.twenty48.search import Search
from gridparty.games.twenty48.sliding import slide
from tests.support.twenty48 import GAME, STUCK, deal, play, row, settled, view_of

LEVELS = ["easy", "medium", "hard"]
SETTINGS = settled().model_dump()


def think(board, level, seat=0, company=0, memory=None):
    seed = f"whim {board.moves}"
    return GAME.think(
        Situation(view_of(board), SETTINGS, "coop", seat, level, company, seed, memory)
    )


def play_out(board, level, moves=10_000):
    while not board.over and board.moves < moves:
        (action,) = think(board, level).actions
        assert play(board, action)
    return board


@given(st.lists(st.integers(0, 3), min_size=3, max_size=12))
def test_the_bots_tables_slide_as_the_rules_do(ranks):
    size = len(ranks)
    cells = [rank and 2**rank for rank in ranks] + [0] * (size * size - size)
    for table, way in ((appraisal.TO_START, "left"), (appraisal.TO_END, "right")):
        assert [rank and 2**rank for rank in table[bytes(ranks)]] == slide(cells, way).cells[:size]


def test_a_table_does_not_grow_without_end(monkeypatch):
    monkeypatch.setattr(appraisal, "TABLE_ROWS", 5)
    table = appraisal.LaneTable(sum)
    assert [table[bytes([n, 1])] for n in range(20)] == list(range(1, 21))
    assert len(table) <= 5


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("size", [3, 4, 5, 8, 12])
def test_every_level_makes_real_moves_on_every_size(level, size):
    assert play_out(deal(size=size), level, moves=20).moves == 20


def test_medium_and_hard_make_a_tile_that_easy_does_not():
    outcomes = [play_out(deal(target=512, skills=False), level).outcome for level in LEVELS]
    assert outcomes == ["lost", "won", "won"]


@pytest.mark.parametrize("level", LEVELS)
def test_a_stuck_bot_spends_a_charge_on_a_small_tile(level):
    (action,) = think(deal(layout=STUCK), level).actions
    assert isinstance(action, Remove)
    assert STUCK[action.y][action.x] <= 32


@pytest.mark.parametrize("steps", [0, 3, 50, 600])
def test_a_search_keeps_to_its_budget_and_still_answers(steps):
    cells = play_out(deal(), "medium", moves=60).cells()
    search = Search(cells, 10, steps)
    assert slide(cells, search.best_slide()).moved
    assert 0 <= search.steps_left <= steps


def test_bots_in_one_race_do_not_all_play_the_same_game():
    view = view_of(deal(mode="race"))
    plans = [GAME.think(Situation(view, SETTINGS, "race", n, "hard", 0, str(n))) for n in range(8)]
    assert len({plan.actions[0] for plan in plans}) > 1


def test_a_bot_waits_for_its_turn():
    board = deal(seats=[0, 1])
    assert think(board, "hard", seat=1, company=1) == Plan()
    assert think(board, "easy", seat=0, company=1).actions


def test_a_bot_votes_once_and_joins_a_vote_at_once():
    board = deal(seats=[0, 1, 2], control="vote", layout=row(0, 2))
    play(board, "left")
    assert think(board, "hard", seat=0, company=1) == Plan()
    plan = think(board, "easy", seat=1, company=1)
    assert (len(plan.actions), plan.pause_ms) == (1, 0)


@pytest.mark.parametrize("control", ["free", "vote"])
@pytest.mark.parametrize("level", ["easy", "medium"])
def test_gentle_bots_move_only_when_people_have_left_the_board_alone(level, control):
    board = deal(seats=[0, 1], control=control)
    plan, waited_ms = Plan(), 0
    while not plan.actions:
        memory = pickle.loads(pickle.dumps(plan.memory))
        plan = think(board, level, seat=1, company=1, memory=memory)
        waited_ms += plan.pause_ms
    assert 2_000 <= waited_ms <= 5_000
    moved_on = deal("another", seats=[0, 1], control=control)
    assert not think(moved_on, level, seat=1, company=1, memory=memory).actions
    assert think(board, "hard", seat=1, company=1).actions


@pytest.mark.parametrize(("turns", "way"), list(enumerate(["left", "up", "right", "down"])))
def test_a_hint_names_the_only_slide_that_survives(turns, way):
    layout = [[0, 8, 64], [32, 64, 128], [256, 512, 1024]]
    for _ in range(turns):
        layout = [list(column) for column in zip(*reversed(layout), strict=True)]
    advice = GAME.hint(pickle.loads(pickle.dumps(deal(layout=layout).puzzle())))
    assert (advice.action, advice.template) == (Slide(dir=way).model_dump(), f"Try sliding {way}.")


def test_a_hint_on_a_stuck_board_marks_a_tile_to_remove():
    advice = GAME.hint(deal(layout=STUCK).puzzle())
    x, y = advice.action["x"], advice.action["y"]
    assert (advice.proof, advice.values) == ([3 * y + x], {"tile": STUCK[y][x]})
