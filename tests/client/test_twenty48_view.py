"""The 2048 view against the real engine, with the test deciding when each answer arrives."""

from collections import deque
from dataclasses import dataclass, field

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridparty.errors import Refusal
from gridparty.games.base import Advice
from gridparty.games.twenty48.actions import Remove, Slide
from gridparty.games.twenty48.sliding import DIRECTIONS
from gridparty.match.round import Round, Setup
from gridparty.protocol.messages import Error, Hint, Player
from gridparty_client.window.games.base import Stage
from gridparty_client.window.games.twenty48 import Twenty48View, art
from gridparty_client.window.games.twenty48.motion import POP_MS, SLIDE_MS
from gridparty_client.window.graphics import text
from gridparty_client.window.graphics.theme import DARK, LIGHT
from tests.support.twenty48 import STUCK, deal, play, row, settled, view_of

AREA = pygame.Rect(20, 10, 560, 420)
MIDDLE = [[0] * 4, [0, 2, 2, 0], [0] * 4, [0] * 4]
SETTLED_MS = SLIDE_MS + POP_MS


@pytest.fixture(autouse=True, scope="module")
def _fonts():
    pygame.font.init()


@dataclass(kw_only=True)
class RecordingStage(Stage):
    outbox: deque = field(default_factory=deque)
    sounds: list = field(default_factory=list)
    notices: list = field(default_factory=list)
    n: int = 0
    seen: int = 0

    def act(self, action):
        self.n += 1
        self.outbox.append((self.n, action, self.seen))
        return self.n

    def sound(self, name):
        self.sounds.append(name)

    def notify(self, sentence):
        self.notices.append(sentence)


class Desk:
    """A view in seat 0, and the round behind it."""

    def __init__(self, seats=(0,), role="play", theme=DARK, **settings):
        settings = settled(**settings).model_dump()
        self.round = Round.deal(Setup("2048", 1, "coop", settings, "seed", {}, list(seats)))
        self.truth = self.round.tables[0].board
        names = ["host", "guest", "red", "blue"]
        players = {s: Player(seat=s, name=names[s], connected=True, colour=s) for s in seats}
        self.stage = RecordingStage(
            settings=settings, seat=0, players=players, solo=len(seats) == 1, theme=theme
        )
        self.view = Twenty48View(self.stage, view_of(self.truth), 0, role)
        self.view.place(AREA)

    def press(self, *keys, mod=0):
        for key in keys:
            code = getattr(pygame, f"KSCAN_{key.upper()}")
            used = self.view.handle(pygame.Event(pygame.KEYDOWN, scancode=code, key=0, mod=mod))
        return used

    def drag(self, *points):
        self.view.handle(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=points[0], button=1))
        for point in points[1:]:
            self.view.handle(pygame.Event(pygame.MOUSEMOTION, pos=point))
        self.view.handle(pygame.Event(pygame.MOUSEBUTTONUP, pos=points[-1], button=1))

    def hear(self, diff):
        if diff:
            board = self.view.board
            for index, value in diff.cells:
                board.cells[index] = value
            board.status.update(diff.status)
            board.version = self.stage.seen = diff.version
            self.view.on_diff(diff)

    def answer(self, count=None):
        for _ in range(len(self.stage.outbox) if count is None else count):
            n, action, seen = self.stage.outbox.popleft()
            try:
                self.hear(self.round.act(0, 0, n, action, self.round.missed(0, seen)))
                self.view.on_answer(n, None)
            except Refusal as refusal:
                self.view.on_answer(n, Error.of(refusal, n))

    def teammate(self, way, seat=1):
        self.hear(self.round.act(0, seat, 1, Slide(dir=way), False))

    @property
    def sent(self):
        return [getattr(action, "dir", action) for _, action, _ in self.stage.outbox]

    def sprites(self, after_ms=0):
        self.stage.now_ms += after_ms
        return list(self.view.forecast.motion.sprites(self.stage.now_ms))

    def at_rest(self):
        """The cells that are drawn one animation from now."""
        size = self.truth.width
        cells = [0] * size**2
        for value, x, y, scale in self.sprites(SETTLED_MS):
            assert (scale, cells[y * size + x]) == (1, 0)
            cells[y * size + x] = value
        return cells

    def screen(self):
        surface = pygame.Surface((600, 440))
        surface.fill(self.stage.theme.background)
        surface.set_clip(self.view.area)
        self.view.draw(surface)
        return surface

    def pixels(self):
        return pygame.image.tobytes(self.screen(), "RGB")


def test_the_slide_starts_on_the_key_and_only_the_new_tile_waits():
    desk = Desk(layout=row(0, 0, 2, 2))
    desk.press("left")
    assert [0 < sprite.x < 2 for sprite in desk.sprites(SLIDE_MS / 2)] == [True, True]
    assert desk.at_rest() == [4] + [0] * 15
    assert (desk.view.stats()[0].value, desk.stage.sounds) == ("4", ["merge"])
    desk.answer()
    assert desk.sprites() == [(4, 0, 0, 1)]
    assert desk.at_rest() == desk.truth.cells()
    assert (desk.view.stats()[0].value, desk.stage.sounds) == ("4", ["merge"])


@pytest.mark.parametrize("lag", [0, 3, 20])
def test_twenty_keys_in_one_animation_all_apply_in_order_and_the_picture_catches_up(lag):
    desk, alone = Desk(), deal()
    for way in DIRECTIONS * 5:
        desk.press(way)
        play(alone, way)
        desk.answer(max(0, len(desk.sent) - lag))
    desk.answer()
    assert desk.at_rest() == desk.truth.cells() == alone.cells()


def test_a_key_that_only_the_unseen_tile_makes_possible_is_not_lost():
    desk = Desk(layout=row(0, 2))
    desk.press("left", "left")
    desk.answer()
    assert desk.truth.moves == 2


def test_an_interrupted_slide_goes_on_from_where_its_tiles_are():
    desk = Desk(layout=row(0, 0, 0, 8))
    desk.press("left")
    desk.answer()
    before = next(sprite for sprite in desk.sprites(SLIDE_MS / 4) if sprite.value == 8)
    desk.press("down")
    assert before in desk.sprites()


def test_the_best_score_follows_a_score_that_passes_it():
    desk = Desk(layout=MIDDLE)
    desk.stage.best_score = 2
    assert [stat[:2] for stat in desk.view.stats()] == [
        ("Score", "0"),
        ("Best", "2"),
        ("Charges", "1"),
    ]
    desk.press("left")
    assert desk.view.stats()[1].value == "4"


def test_a_slide_into_a_wall_is_not_sent():
    desk = Desk(layout=row(2))
    desk.press("left")
    assert (desk.sent, desk.stage.sounds, desk.view.animating) == ([], [], True)


def test_a_refused_slide_rolls_back():
    desk = Desk(layout=MIDDLE)
    desk.press("left")
    desk.sprites(SETTLED_MS)
    desk.view.on_answer(1, Error(code="wrong_phase", message="", n=1))
    assert desk.sprites() == [(2, 0, 1, 1)] * 2
    assert (desk.at_rest(), desk.view.stats()[0].value) == (desk.truth.cells(), "0")


def test_a_teammate_who_moves_first_replaces_the_prediction():
    desk = Desk(seats=[0, 1], control="free", layout=MIDDLE)
    desk.press("left", "up")
    desk.teammate("down")
    desk.answer(1)
    assert desk.at_rest() == desk.truth.cells()
    desk.answer()
    assert (desk.at_rest(), desk.truth.moves) == (desk.truth.cells(), 1)


steps = st.sampled_from([*DIRECTIONS, "x", "return", "answer", "answer", "mate", "wait", "sync"])


@given(st.sampled_from(["turns", "free", "vote"]), st.lists(steps, min_size=10, max_size=40))
def test_the_picture_ends_on_the_servers_board_whatever_the_timing(control, script):
    desk = Desk(seats=[0, 1], control=control)
    for place, step in enumerate(script):
        if step == "answer":
            desk.answer(min(1, len(desk.sent)))
        elif step == "wait":
            desk.sprites(40)
        elif step == "sync":
            desk.view.on_snapshot(view_of(desk.truth))
        elif step != "mate":
            desk.press(step)
        elif desk.truth.team.turn != 0:
            desk.teammate(DIRECTIONS[place % 4])
    desk.answer()
    assert desk.at_rest() == desk.truth.cells()


def test_a_snapshot_after_a_resume_replaces_a_prediction():
    desk = Desk(layout=MIDDLE)
    desk.press("left")
    play(desk.truth, "left")
    desk.view.on_snapshot(view_of(desk.truth))
    desk.view.on_answer(1, None)
    assert desk.at_rest() == desk.truth.cells()


def test_keys_go_by_their_place_and_shortcuts_are_left_alone():
    desk = Desk(layout=MIDDLE)
    desk.press("w", "a", "s", "d")
    assert not desk.press("s", mod=pygame.KMOD_CTRL)
    assert desk.sent == ["up", "left", "down", "right"]


def test_a_drag_slides_once_along_its_longer_side_and_a_click_does_not():
    desk = Desk(layout=MIDDLE)
    desk.drag((300, 200), (304, 203))
    desk.drag((300, 200), (290, 240), (280, 400), (900, 400))
    desk.drag((300, 200), (200, 210))
    assert desk.sent == ["down", "left"]


def test_a_tile_is_removed_by_mouse():
    desk = Desk(layout=STUCK)
    desk.view.tools()[0].run()
    desk.drag(desk.view.grid.cell(1).center, desk.view.grid.cell(2).center)
    assert desk.sent == []
    desk.drag(desk.view.grid.cell(5).center)
    assert desk.sent == [Remove(x=2, y=1)]
    assert (desk.at_rest()[5], desk.view.stats()[-1].value) == (0, "0")


def test_a_tile_is_removed_by_keyboard_alone():
    desk = Desk(layout=STUCK)
    assert "Press X" in desk.view.caption()
    desk.press("x", "k", "l", "tab", "return")
    assert desk.sent == [Remove(x=2, y=1)]
    desk.answer()
    desk.press("x")
    assert (desk.view.controls.aim, len(desk.stage.notices)) == (None, 1)


@pytest.mark.parametrize("key", ["escape", "left", "d", "x"])
def test_the_background_moves_until_choosing_is_cancelled(key):
    desk = Desk(layout=MIDDLE)
    calm = desk.pixels()
    desk.press("x")
    first = desk.pixels()
    desk.stage.now_ms += 200
    assert calm != first != desk.pixels()
    assert desk.press(key)
    assert (desk.sent, desk.view.animating, desk.pixels()) == ([], False, calm)


@pytest.mark.parametrize("tile", [32, 64, 128, 256, 512, 1024])
def test_only_the_first_of_each_milestone_is_celebrated(tile):
    half = tile // 2
    desk = Desk(layout=[[half, half, 0, 0], [half, 0, 0, 0], [half, 0, 0, 0], [0] * 4])
    desk.press("left")
    desk.answer()
    assert (desk.view.effects.banner.value, bool(desk.view.effects.sparks)) == (tile, True)
    desk.stage.now_ms += 5_000
    assert not desk.view.animating
    desk.press("up")
    desk.answer()
    assert desk.truth.cells().count(tile) == 2
    assert (desk.stage.sounds.count("milestone"), desk.view.effects.banner) == (1, None)


def test_a_win_is_celebrated_and_play_goes_on():
    desk = Desk(layout=row(1024, 1024), **Twenty48View.defaults("coop"))
    desk.press("left")
    desk.answer()
    assert "You won" in desk.view.effects.banner.line
    desk.press("down")
    assert desk.sent == ["down"]
    assert Twenty48View.defaults("race") == {"keep_playing": False}


def test_a_turn_takes_one_move_and_shows_whose_it_is():
    desk = Desk(seats=[0, 1], layout=MIDDLE)
    above = (desk.view.grid.frame.centerx + 40, desk.view.grid.frame.top - 34)
    mine = desk.screen().get_at(above)
    desk.press("left", "down")
    assert desk.sent == ["left"]
    desk.answer()
    desk.press("down")
    assert desk.sent == []
    assert desk.screen().get_at(above) != mine


def test_a_vote_moves_nothing_until_it_is_carried():
    desk = Desk(seats=[0, 1], control="vote", layout=MIDDLE)
    before, cells = desk.pixels(), desk.truth.cells()
    desk.press("left")
    assert desk.at_rest() == cells
    desk.answer()
    assert (desk.view.caption(), desk.pixels() != before) == ("1 of 2 have voted", True)
    desk.teammate("left")
    assert desk.at_rest() == desk.truth.cells() != cells


def test_a_hint_shows_until_the_next_move_and_a_late_one_does_not():
    desk = Desk(layout=MIDDLE)
    advice = Advice(template="", action={"kind": "slide", "dir": "up"})
    hint, before = Hint(seat=0, version=0, message="", advice=advice), desk.pixels()
    desk.view.on_hint(hint)
    assert desk.pixels() != before
    desk.press("up")
    desk.answer()
    desk.view.on_hint(hint)
    assert desk.view.advice is None


def test_a_watcher_sees_the_slide_and_cannot_act():
    desk = Desk(role="watch", layout=MIDDLE)
    assert (desk.press("left"), desk.sent, desk.view.tools()) == (False, [], ())
    desk.teammate("right", seat=0)
    assert [sprite.x for sprite in desk.sprites()] == [2, 1]
    assert desk.at_rest() == desk.truth.cells()


def test_a_miniature_follows_its_board_in_silence():
    desk = Desk(role="miniature", layout=row(16, 16))
    desk.view.place(pygame.Rect(0, 0, 60, 60))
    desk.screen()
    desk.teammate("right", seat=0)
    corner = desk.view.grid.cell(3).move(3, 1).topleft
    assert desk.screen().get_at(corner)[:3] == art.colour_of(32, dark=True)
    assert (desk.stage.sounds, desk.view.animating) == ([], False)


def test_a_miniature_that_is_given_room_catches_up_and_slides():
    desk = Desk(role="miniature", layout=MIDDLE)
    desk.view.place(pygame.Rect(0, 0, 60, 60))
    desk.teammate("right", seat=0)
    desk.view.place(AREA)
    assert desk.at_rest() == desk.truth.cells()
    desk.teammate("down", seat=0)
    assert (desk.view.animating, desk.stage.sounds) == (True, [])
    assert desk.at_rest() == desk.truth.cells()


@pytest.mark.parametrize("theme", [DARK, LIGHT])
def test_every_tile_has_its_own_colour_and_is_legible_on_12x12_in_the_smallest_window(theme):
    values = [2**rank for rank in range(1, 18)]
    side = Desk(size=12, theme=theme).view.grid.side
    labels = [art.label(value, side) for value in values]
    assert all(size >= 10 and text.width(words, size, True) < side for words, size in labels)
    assert len({words for words, _ in labels}) == len(values)
    assert len({art.colour_of(value, theme.dark) for value in values}) == len(values)
    assert art.label(131072, Desk().view.grid.side)[0] == "131072"
