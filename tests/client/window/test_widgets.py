import pygame
import pytest

from gridparty_client.window.screens.base import Scene
from gridparty_client.window.widgets import Box, Editor, button, field, label, number, scroll

CTRL, SHIFT = pygame.KMOD_LCTRL, pygame.KMOD_LSHIFT


class Bench(Scene):
    def __init__(self, app):
        super().__init__(app)
        self.editor, self.done, self.count = Editor(limit=12), [], 5

    def draw(self, ui):
        page = ui.window.inset(20)
        field(ui, page.cut_top(40, 8), "line", self.editor, submit=lambda: self.done.append("sent"))
        change = lambda value: setattr(self, "count", value)  # noqa: E731
        number(ui, page.cut_top(40, 8), "count", self.count, change, low=4, high=99, none="none")
        with scroll(ui, page.cut_top(100), "list") as rows:
            for n in range(20):
                button(
                    ui, rows.cut_top(40), f"b{n}", lambda n=n: self.done.append(n), enabled=n != 1
                )


@pytest.fixture
def bench(screen):
    scene = Bench(screen.app)
    screen.app.push(scene)
    screen.turn()
    return scene


def test_the_keyboard_reaches_what_is_scrolled_away_and_skips_what_is_disabled(screen, bench):
    screen.press("tab", "tab", "tab", "down", "return", *["down"] * 17)
    assert screen.control("b19").visible == screen.control("b19").rect
    screen.press("space")
    assert bench.done == [2, 19]


def test_a_press_that_is_dragged_away_does_nothing(screen, bench):
    screen.post(pygame.MOUSEBUTTONDOWN, pos=screen.control("b0").rect.center, button=1)
    screen.post(pygame.MOUSEBUTTONUP, pos=(5, 5), button=1)
    screen.click_at(screen.control("b1").rect.center)
    screen.click_at(screen.control("b5").rect.center)
    assert bench.done == []


def test_an_input_method_keeps_its_keys_until_it_commits(screen, bench):
    screen.click("line")
    screen.post(pygame.TEXTEDITING, text="ni hao", start=6, length=0)
    screen.press("return", "backspace", "escape")
    assert screen.says("ni hao")
    assert (bench.editor.text, bench.done, screen.app.scene) == ("", [], bench)
    screen.type("你好")
    screen.press("return")
    assert (bench.editor.text, bench.done) == ("你好", ["sent"])


def test_cut_and_paste(screen, bench):
    screen.click("line")
    screen.type("one two")
    screen.press("left", mod=CTRL | SHIFT)
    screen.press("x", mod=CTRL)
    screen.press("home")
    screen.press_key(ord("м"), pygame.KSCAN_V, CTRL)
    assert bench.editor.text == "twoone "


def test_what_is_pasted_becomes_one_line_within_the_limit(screen, bench):
    pygame.scrap.put_text("\ufeffone\r\ntwo\tthree\x07 and more\n")
    screen.click("line")
    screen.press("v", mod=CTRL)
    assert bench.editor.text == "one two thre"


def test_a_password_is_neither_shown_nor_copied(screen, bench):
    pygame.scrap.put_text("before")
    bench.editor.secret = True
    screen.click("line")
    screen.type("sesame")
    screen.press("a", "c", mod=CTRL)
    assert not screen.says("sesame")
    assert pygame.scrap.get_text() == "before"


def test_letters_typed_in_a_field_are_not_shortcuts(screen, bench):
    screen.click("line")
    screen.press("m")
    assert not screen.app.preferences.muted
    screen.press("escape", "m")
    assert screen.app.preferences.muted


@pytest.mark.parametrize(("typed", "count"), [("42", 42), ("４２", 42), (" ", None), ("x", 5)])
def test_a_number_is_typed(screen, bench, typed, count):
    screen.fill("count", typed)
    assert bench.count == count


def test_a_number_steps_down_to_none(screen, bench):
    screen.click("count:minus")
    assert bench.count == 4
    screen.click("count:minus")
    assert bench.count is None


def test_a_label_that_does_not_fit_is_noticed(screen):
    ui = screen.app.new_ui()
    label(ui, Box(0, 0, 40, 20), "far too long for it")
    label(ui, Box(0, 0, 40, 20), "a player's long name", elastic=True)
    assert ui.overflows == ["far too long for it"]
