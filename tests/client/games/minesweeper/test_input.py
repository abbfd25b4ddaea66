import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridparty.games.minesweeper.actions import Mark, Reveal
from gridparty.games.minesweeper.cells import COVERED, FLAG, QUESTION
from gridparty.protocol.messages import Error
from tests.support.minesweeper_view import LAYOUT, Bench

LEFT, MIDDLE, RIGHT = pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT
HUGE = ["*" + "." * 254] * 255


@pytest.fixture(autouse=True)
def _video(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame.display.init()
    yield
    pygame.display.quit()


@pytest.fixture
def bench():
    """A board with a 1 open at (1, 1), and its mine flagged by a teammate."""
    bench = Bench()
    bench.play(Reveal(x=1, y=1))
    bench.play(Mark(x=0, y=0, mark="flag"))
    bench.now_ms += 1000
    return bench


def test_a_click_reveals_on_release_and_looks_pressed_until_the_answer(bench):
    covered = bench.picture(5, 2)
    bench.down(5, 2)
    pressed = bench.picture(5, 2)
    assert bench.moves == []
    bench.up(5, 2)
    assert bench.moves == [("reveal", 5, 2)]
    assert bench.picture(5, 2) == pressed != covered
    bench.answer()
    assert bench.picture(5, 2) not in (pressed, covered)
    assert bench.sounds[-1] == "reveal"


@pytest.mark.parametrize("place", [(-1, 2), (6, 2), (5, -1), (5, 4), (40, 40)])
@pytest.mark.parametrize("button", [LEFT, MIDDLE])
def test_dragging_off_the_board_reveals_nothing(bench, place, button):
    bench.down(1, 0, button)
    bench.move(*place)
    bench.up(*place, button)
    assert bench.moves == []


@pytest.mark.parametrize("downs", [(LEFT, RIGHT), (RIGHT, LEFT)])
@pytest.mark.parametrize("ups", [(LEFT, RIGHT), (RIGHT, LEFT)])
class TestBothButtons:
    def test_on_a_number_they_are_one_chord(self, bench, downs, ups):
        for button in downs:
            bench.down(1, 1, button)
        bench.up(1, 1, ups[0])
        bench.up(5, 2, ups[1])
        assert bench.moves == [("chord", 1, 1)]

    def test_on_a_covered_cell_they_leave_it_as_it_was(self, bench, downs, ups):
        before = list(bench.view.board.cells)
        for button in downs:
            bench.down(5, 2, button)
        for button in ups:
            bench.up(5, 2, button)
        bench.answer()
        assert bench.view.board.cells == before


def test_a_flag_and_a_chord_in_one_stroke(bench):
    bench.down(0, 1, RIGHT)
    bench.move(1, 1)
    bench.down(1, 1, LEFT)
    bench.up(1, 1, RIGHT)
    bench.up(1, 1, LEFT)
    assert bench.moves == [("flag", 0, 1), ("chord", 1, 1)]


@pytest.mark.parametrize("button", [LEFT, MIDDLE])
def test_a_click_on_a_number_chords(bench, button):
    bench.click(1, 1, button)
    assert bench.moves == [("chord", 1, 1)]


def test_a_click_on_a_flag_does_nothing(bench):
    bench.click(0, 0)
    assert bench.moves == []


@pytest.mark.parametrize(
    ("question_marks", "marks"),
    [(True, ["flag", "question", "none"]), (False, ["flag", "none", "flag"])],
)
def test_marks_cycle_without_waiting_for_answers(bench, question_marks, marks):
    bench.preferences.question_marks = question_marks
    for _ in marks:
        bench.click(5, 3, RIGHT)
    assert bench.moves == [(mark, 5, 3) for mark in marks]


def test_ctrl_click_marks(bench):
    bench.key("LCTRL", mod=pygame.KMOD_LCTRL)
    bench.click(5, 3)
    assert bench.moves == [("flag", 5, 3)]


def test_a_modifier_let_go_elsewhere_does_not_stick(bench):
    bench.key("LCTRL", mod=pygame.KMOD_LCTRL)
    bench.draw(100)
    bench.click(5, 2)
    assert bench.moves == [("reveal", 5, 2)]


def test_a_flag_counts_at_once_and_goes_if_it_is_refused(bench):
    bench.click(5, 3, RIGHT)
    assert (bench.view.faces.value(23), bench.view.status["mines_left"]) == (FLAG, 3)
    bench.view.on_answer(1, Error(code="rate_limited", message="", n=1))
    assert (bench.view.faces.value(23), bench.view.status["mines_left"]) == (COVERED, 4)


def test_an_early_answer_or_a_snapshot_does_not_undo_a_later_mark(bench):
    bench.preferences.question_marks = True
    bench.click(5, 3, RIGHT)
    bench.click(5, 3, RIGHT)
    bench.answer(1)
    assert bench.view.faces.value(23) == QUESTION
    bench.view.on_snapshot(bench.snapshot())
    assert bench.view.faces.value(23) == QUESTION


def test_a_teammates_new_flag_is_not_clicked_away(bench):
    bench.play(Mark(x=5, y=3, mark="flag"))
    bench.now_ms += 400
    bench.click(5, 3, RIGHT)
    assert bench.moves == []
    bench.now_ms += 200
    bench.click(5, 3, RIGHT)
    assert bench.moves == [("none", 5, 3)]


@given(
    st.lists(
        st.tuples(
            st.sampled_from([LEFT, MIDDLE, RIGHT, "flag", "reveal", "answer"]),
            st.integers(0, 5),
            st.integers(0, 3),
        ),
        max_size=25,
    )
)
def test_once_all_is_answered_the_picture_is_the_servers_board(steps):
    bench = Bench(["*.*.*.", ".*.*.*", "......", "*.*.*."])
    bench.truth.lives = 99
    bench.play(Mark(x=1, y=0, mark="flag"))
    for step, x, y in steps:
        bench.now_ms += 200
        if step == "answer":
            bench.answer(1)
        elif isinstance(step, int):
            bench.click(x, y, step)
        else:
            bench.play(Reveal(x=x, y=y) if step == "reveal" else Mark(x=x, y=y, mark=step))
    bench.answer()
    shown = bytes(bench.view.faces.shown)
    bench.view.on_snapshot(bench.snapshot())
    assert shown == bench.view.faces.shown
    assert [bench.view.faces.value(index) for index in range(24)] == bench.truth.cells()


@pytest.mark.parametrize("size", [(333, 777), (1900, 1000), (200, 150)])
def test_clicks_land_on_the_right_cell_after_a_resize(bench, size):
    bench.draw()
    bench.resize(size)
    corners = [(bench.rect(5, 3), -1, "bottomright"), (bench.rect(4, 2), 0, "topleft")]
    for rect, inward, corner in corners:
        place = tuple(part + inward for part in getattr(rect, corner))
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            bench.post(kind, pos=place, button=RIGHT)
    assert bench.moves == [("flag", 5, 3), ("flag", 4, 2)]
    assert bench.view.board_rect.width % 6 == 0  # Whole pixels to a cell: nothing is stretched.


@pytest.mark.parametrize("fields", [{"role": "watch"}, {"phase": "paused"}, {"phase": "finished"}])
def test_a_watcher_cannot_move(fields):
    bench = Bench(**fields)
    before = bench.draw()
    for button in (LEFT, MIDDLE, RIGHT):
        bench.click(1, 1, button)
    assert not any(bench.key(name) for name in ("SPACE", "F", "L", "LEFT"))
    assert (bench.sent, bench.points) == ([], [])
    assert bench.draw() == before


def test_losing_the_focus_ends_a_press(bench):
    bench.down(5, 2)
    bench.post(pygame.WINDOWFOCUSLOST)
    bench.up(5, 2)
    assert bench.moves == []


def test_a_board_is_won_by_keyboard_alone():
    bench = Bench()
    bench.tap("UP", *["UP"] * 3, *["A"] * 5)
    for y, row in enumerate(LAYOUT):
        for cell in row[:: -1 if y % 2 else 1]:
            bench.tap("F" if cell == "*" else "SPACE", "LEFT" if y % 2 else "RIGHT")
            bench.answer()
        bench.tap("S")
    assert bench.truth.outcome == "won"


def test_a_held_arrow_repeats_and_the_view_follows():
    bench = Bench(HUGE)
    bench.key("RIGHT")
    for _ in range(140):
        bench.draw(50)
    bench.key("RIGHT", pygame.KEYUP)
    bench.tap("F")
    _, x, y = bench.moves[0]
    assert x == 254
    assert bench.view.area.contains(bench.rect(x, y))
    bench.draw(1000)
    assert not bench.view.animating


def test_a_huge_board_opens_at_a_playable_size_and_a_drag_pans_it():
    bench = Bench(HUGE)
    assert bench.rect(0, 0).width >= 20
    start, before = bench.rect(127, 127).center, bench.view.board_rect.copy()
    bench.down(127, 127)
    bench.post(pygame.MOUSEMOTION, pos=(start[0] - 200, start[1] + 90))
    bench.up(127, 127)
    assert bench.view.board_rect == before.move(-200, 90)
    assert bench.moves == []
    bench.click(130, 125)
    assert bench.moves == [("reveal", 130, 125)]


def test_the_wheel_zooms_about_the_pointer_and_zero_shows_everything():
    bench = Bench(HUGE)
    bench.move(120, 124)
    place, side = bench.rect(120, 124).center, bench.rect(0, 0).width
    bench.post(pygame.MOUSEWHEEL, precise_x=0, precise_y=3)
    assert bench.rect(0, 0).width > side
    assert bench.rect(120, 124).collidepoint(place)
    bench.tap("0")
    assert bench.view.area.contains(bench.view.board_rect)


def test_a_click_on_the_map_goes_there_and_opens_nothing():
    bench = Bench(HUGE)
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        bench.post(kind, pos=bench.view.overview.rect.topleft, button=LEFT)
    assert bench.view.area.contains(bench.rect(0, 0))
    assert bench.moves == []


def test_teammates_are_told_of_the_cursor_only_when_it_moves(bench):
    for place in (2, 1), (2, 1), (9, 9), (8, 8):
        bench.move(*place)
    bench.key("LSHIFT", mod=pygame.KMOD_LSHIFT)
    bench.click(3, 2)
    assert bench.points[:2] == [(2.5, 1.5, False), (None, None, False)]
    assert (3.5, 2.5, True) in bench.points
    assert bench.moves == []


def test_the_last_corner_can_be_moved_out_from_under_the_map():
    bench = Bench(HUGE)
    bench.view.camera.pan(-99_999, -99_999)
    bench.click(254, 254)
    assert bench.moves == [("reveal", 254, 254)]


def test_a_click_on_cells_too_small_to_aim_at_zooms_in_there():
    bench = Bench(HUGE)
    bench.tap("0")
    bench.click(200, 40)
    assert bench.moves == []
    assert bench.rect(200, 40).width >= 20
    assert bench.view.area.contains(bench.rect(200, 40))


@pytest.mark.parametrize("key", ["SPACE", "RETURN", "F"])
def test_a_key_on_cells_too_small_to_aim_at_zooms_in_there_first(key):
    bench = Bench(HUGE)
    bench.tap("0")
    bench.move(200, 40)
    y, x = divmod(bench.view.mouse.index, 255)
    bench.tap(key)
    assert bench.moves == []
    assert bench.rect(x, y).width >= 20
    bench.tap("F")
    assert bench.moves == [("flag", x, y)]
