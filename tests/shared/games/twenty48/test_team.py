from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from gridparty.errors import Refusal
from gridparty.games.base import IDLE_MS
from gridparty.games.twenty48.actions import Remove
from gridparty.games.twenty48.sliding import DIRECTIONS
from gridparty.games.twenty48.team import VOTE_MS
from tests.support.twenty48 import GAME, deal, play, row

MIDDLE = [[0] * 4, [0, 2, 2, 0], [0] * 4, [0] * 4]
STORED = TypeAdapter(GAME.board_types[GAME.name])


def code_of(board, *move, **circumstances):
    with pytest.raises(Refusal) as refusal:
        play(board, *move, **circumstances)
    return refusal.value.code


def turn(board):
    return board.status()["turn"]


def test_turns_go_round_in_seat_order():
    board = deal(seats=[4, 0, 2], size=8)
    assert code_of(board, "left", seat=2) == "not_your_turn"
    order = []
    for way in DIRECTIONS:
        order.append(turn(board))
        assert play(board, way, seat=turn(board))
    assert order == [0, 2, 4, 0]


def test_a_slide_into_a_wall_keeps_the_turn_and_a_removal_uses_it():
    board = deal(seats=[0, 1], layout=row(2, 4))
    assert (play(board, "left"), turn(board)) == (None, 0)
    play(board, Remove(x=0, y=0))
    assert turn(board) == 1


def test_an_idle_turn_is_skipped():
    board = deal(seats=[0, 1], layout=MIDDLE)
    play(board, "left", now_ms=700)
    assert board.due_ms() == 700 + IDLE_MS
    assert not board.tick(700 + IDLE_MS).cells
    assert (turn(board), board.due_ms()) == (0, 700 + 2 * IDLE_MS)


def test_a_player_alone_has_no_timer():
    board = deal(seats=[3])
    assert board.due_ms() is None
    board.arrive(1, 50_000)
    assert (turn(board), board.due_ms()) == (3, 50_000 + IDLE_MS)
    board.depart(1, 51_000)
    assert (turn(board), board.due_ms()) == (3, None)


def test_leaving_passes_the_turn_and_coming_back_keeps_the_order():
    board = deal(seats=[0, 1, 2], layout=MIDDLE)
    board.depart(0, 10)
    assert turn(board) == 1
    board.arrive(0, 20)
    assert (turn(board), board.due_ms()) == (1, 10 + IDLE_MS)
    play(board, "left", seat=1)
    play(board, "right", seat=2)
    assert turn(board) == 0


def test_the_first_to_return_to_an_empty_board_has_the_turn():
    board = deal(seats=[0, 1])
    board.depart(0, 0)
    board.depart(1, 0)
    assert (turn(board), board.due_ms()) == (None, None)
    board.arrive(1, 0)
    assert turn(board) == 1


def test_under_free_anyone_moves_but_not_on_an_old_picture():
    board = deal(seats=[0, 1], control="free", layout=MIDDLE)
    assert play(board, "left", seat=1)
    assert code_of(board, "right", missed=True) == "stale"
    assert code_of(board, Remove(x=0, y=1), missed=True) == "stale"
    assert play(board, "right")
    assert (board.share(0), board.share(1)) == (0, 4)


def test_a_race_ignores_the_control():
    board = deal(mode="race", seats=[2], control="vote", layout=MIDDLE)
    assert not play(board, "left", seat=2).shared


def test_a_vote_is_carried_once_all_have_voted():
    board = deal(seats=[0, 1, 2], control="vote", layout=MIDDLE)
    first = play(board, "up", seat=0)
    assert (first.cells, first.shared) == ((), True)
    assert board.status()["votes"] == [{"seat": 0, "action": {"kind": "slide", "dir": "up"}}]
    play(board, "left", seat=1, missed=True)
    last = play(board, "left", seat=2, missed=True)
    assert (last.action, last.shared) == ({"kind": "slide", "dir": "left"}, True)
    assert (board.cells()[4], board.status()["votes"], board.due_ms()) == (4, [], None)
    assert [board.share(seat) for seat in range(3)] == [0, 2, 2]


def test_the_window_closes_a_vote_and_a_tie_goes_to_the_first_proposal():
    board = deal(seats=[0, 1, 2], control="vote", layout=MIDDLE)
    assert board.due_ms() is None
    play(board, "down", seat=2, now_ms=100)
    play(board, "up", seat=0, now_ms=900)
    assert board.due_ms() == 100 + VOTE_MS
    assert board.tick(100 + VOTE_MS).action["dir"] == "down"


def test_a_player_has_one_vote_and_may_change_it():
    board = deal(seats=[0, 1], control="vote", layout=MIDDLE)
    play(board, "down")
    assert play(board, "down") is None
    play(board, Remove(x=1, y=1))
    assert board.tick(VOTE_MS).cells == [(5, 0)]


def test_a_vote_does_not_wait_for_someone_who_left():
    board = deal(seats=[0, 1], control="vote", layout=MIDDLE)
    play(board, "down")
    assert board.depart(1, 5).action["dir"] == "down"


def test_a_voter_who_leaves_takes_their_vote_along():
    board = deal(seats=[0, 1], control="vote", layout=MIDDLE)
    play(board, "down")
    board.depart(0, 5)
    assert (board.status()["votes"], board.due_ms(), board.moves) == ([], None, 0)


removals = st.builds(Remove, x=st.integers(0, 3), y=st.integers(0, 2))
events = st.tuples(
    st.sampled_from([*DIRECTIONS * 3, "arrive", "depart", "tick"]) | removals, st.integers(0, 2)
)


@given(st.sampled_from(["turns", "free", "vote"]), st.lists(events, min_size=20, max_size=60))
def test_changes_rebuild_the_board_and_every_state_can_be_stored(control, script):
    board = deal(seats=[0, 1], control=control, size=3, target=16, keep_playing=True)
    cells, keys, now_ms = board.cells(), set(board.status()), 0
    for event, seat in script:
        status, change = board.status(), None
        if event in ("arrive", "depart"):
            change = getattr(board, event)(seat, now_ms)
        elif event != "tick":
            with suppress(Refusal):
                change = play(board, event, seat, now_ms)
        elif board.due_ms() is not None:
            now_ms = board.due_ms()
            change = board.tick(now_ms)
        assert change or board.status() == status
        for index, value in change.cells if change else ():
            assert cells[index] != value
            cells[index] = value
        assert (cells, set(board.status())) == (board.cells(), keys)
        assert board.due_ms() is None or board.due_ms() > now_ms
        assert sum(board.share(seat) for seat in range(3)) == board.score
        loaded = STORED.validate_json(STORED.dump_json(board))
        assert loaded == board
        board = loaded
