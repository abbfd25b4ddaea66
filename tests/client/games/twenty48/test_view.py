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
from gridparty_client.window.games.base import ViewContext
from gridparty_client.window.games.twenty48 import Twenty48View, art
from gridparty_client.window.games.twenty48.animation import POP_MS, SLIDE_MS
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
class RecordingStage(ViewContext):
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


class RequestHandler:
    """A view in seat 0, and the round behind it."""

    def __init__(self, seats=(0,), role="play", theme=DARK, **settings):
        settings = settled(**settings).model_dump()
        self.round = Round.deal(Setup("2048", 1, "coop", settings, "seed", {}, list(seats)))
        self.truth = self.round.tables[0].board
        names = ["host", "guest", "red", "blue"]
        players = {s: Player(seat=s, name=names[s], connected=True, colour=s, board=0) for s in seats}
        self.context = RecordingStage(
            settings=settings, seat=0, players=players, solo=len(seats) == 1, theme=theme
        )
        self.view = Twenty48View(self.context, view_of(self.truth), 0, role)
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
            board.version = self.context.seen = diff.version
            self.view.on_diff(diff)

    def answer(self, count=None):
        for _ in range(len(self.context.outbox) if count is None else count):
            n, action, seen = self.context.outbox.popleft()
            try:
                self.hear(self.round.act(0, 0, n, action, self.round.missed(0, seen)))
                self.view.on_answer(n, None)
            except Refusal as refusal:
                self.view.on_answer(n, Error.of(refusal, n))

    def teammate(self, way, seat=1):
        self.hear(self.round.act(0, seat, 1, Slide(dir=way), False))

    @property
    def sent(self):
        return [getattr(action, "dir", action) for _, action, _ in self.context.outbox]

    def sprites(self, after_ms=0):
        self.context.now_ms += after_ms
        return list(self.view.prediction.animation.sprites(self.context.now_ms))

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
        surface.fill(self.context.theme.background)
        surface.set_clip(self.view.area)
        self.view.draw(surface)
        return surface

    def pixels(self):
        return pygame.image.tobytes(self.screen(), "RGB")


def test_the_slide_starts_on_the_key_and_only_the_new_tile_waits():
    handler = RequestHandler(layout=row(0, 0, 2, 2))
    handler.press("left")
    assert [0 < sprite.x < 2 for sprite in handler.sprites(SLIDE_MS / 2)] == [True, True]
    assert handler.at_rest() == [4] + [0] * 15
    assert (handler.view.stats()[0].value, handler.context.sounds) == ("4", ["merge"])
    handler.answer()
    assert handler.sprites() == [(4, 0, 0, 1)]
    assert handler.at_rest() == handler.truth.cells()
    assert (handler.view.stats()[0].value, handler.context.sounds) == ("4", ["merge"])


@pytest.mark.parametrize("lag", [0, 3, 20])
def test_twenty_keys_in_one_animation_all_apply_in_order_and_the_picture_catches_up(lag):
    handler, alone = RequestHandler(), deal()
    for way in DIRECTIONS * 5:
        handler.press(way)
        play(alone, way)
        handler.answer(max(0, len(handler.sent) - lag))
    handler.answer()
    assert handler.at_rest() == handler.truth.cells() == alone.cells()


def test_a_key_that_only_the_unseen_tile_makes_possible_is_not_lost():
    handler = RequestHandler(layout=row(0, 2))
    handler.press("left", "left")
    handler.answer()
    assert handler.truth.moves == 2


def test_an_interrupted_slide_goes_on_from_where_its_tiles_are():
    handler = RequestHandler(layout=row(0, 0, 0, 8))
    handler.press("left")
    handler.answer()
    before = next(sprite for sprite in handler.sprites(SLIDE_MS / 4) if sprite.value == 8)
    handler.press("down")
    assert before in handler.sprites()


def test_the_best_score_follows_a_score_that_passes_it():
    handler = RequestHandler(layout=MIDDLE)
    handler.context.best_score = 2
    assert [stat[:2] for stat in handler.view.stats()] == [
        ("Score", "0"),
        ("Best", "2"),
        ("Charges", "1"),
    ]
    handler.press("left")
    assert handler.view.stats()[1].value == "4"


def test_a_slide_into_a_wall_is_not_sent():
    handler = RequestHandler(layout=row(2))
    handler.press("left")
    assert (handler.sent, handler.context.sounds, handler.view.animating) == ([], [], True)


def test_a_refused_slide_rolls_back():
    handler = RequestHandler(layout=MIDDLE)
    handler.press("left")
    handler.sprites(SETTLED_MS)
    handler.view.on_answer(1, Error(code="wrong_phase", message="", n=1))
    assert handler.sprites() == [(2, 0, 1, 1)] * 2
    assert (handler.at_rest(), handler.view.stats()[0].value) == (handler.truth.cells(), "0")


def test_a_teammate_who_moves_first_replaces_the_prediction():
    handler = RequestHandler(seats=[0, 1], control="free", layout=MIDDLE)
    handler.press("left", "up")
    handler.teammate("down")
    handler.answer(1)
    assert handler.at_rest() == handler.truth.cells()
    handler.answer()
    assert (handler.at_rest(), handler.truth.moves) == (handler.truth.cells(), 1)


steps = st.sampled_from([*DIRECTIONS, "x", "return", "answer", "answer", "mate", "wait", "sync"])


@given(st.sampled_from(["turns", "free", "vote"]), st.lists(steps, min_size=10, max_size=40))
def test_the_picture_ends_on_the_servers_board_whatever_the_timing(control, script):
    handler = RequestHandler(seats=[0, 1], control=control)
    for place, step in enumerate(script):
        if step == "answer":
            handler.answer(min(1, len(handler.sent)))
        elif step == "wait":
            handler.sprites(40)
        elif step == "sync":
            handler.view.on_snapshot(view_of(handler.truth))
        elif step != "mate":
            handler.press(step)
        elif handler.truth.team.turn != 0:
            handler.teammate(DIRECTIONS[place % 4])
    handler.answer()
    assert handler.at_rest() == handler.truth.cells()


def test_a_snapshot_after_a_resume_replaces_a_prediction():
    handler = RequestHandler(layout=MIDDLE)
    handler.press("left")
    play(handler.truth, "left")
    handler.view.on_snapshot(view_of(handler.truth))
    handler.view.on_answer(1, None)
    assert handler.at_rest() == handler.truth.cells()


def test_keys_go_by_their_place_and_shortcuts_are_left_alone():
    handler = RequestHandler(layout=MIDDLE)
    handler.press("w", "a", "s", "d")
    assert not handler.press("s", mod=pygame.KMOD_CTRL)
    assert handler.sent == ["up", "left", "down", "right"]


def test_a_drag_slides_once_along_its_longer_side_and_a_click_does_not():
    handler = RequestHandler(layout=MIDDLE)
    handler.drag((300, 200), (304, 203))
    handler.drag((300, 200), (290, 240), (280, 400), (900, 400))
    handler.drag((300, 200), (200, 210))
    assert handler.sent == ["down", "left"]


def test_a_tile_is_removed_by_mouse():
    handler = RequestHandler(layout=STUCK)
    handler.view.tools()[-1].run()
    handler.drag(handler.view.grid.cell(1).center, handler.view.grid.cell(2).center)
    assert handler.sent == []
    handler.drag(handler.view.grid.cell(5).center)
    assert handler.sent == [Remove(x=2, y=1)]
    assert (handler.at_rest()[5], handler.view.stats()[-1].value) == (0, "0")


def test_a_tile_is_removed_by_keyboard_alone():
    handler = RequestHandler(layout=STUCK)
    assert "Press X" in handler.view.caption()
    handler.press("x", "k", "l", "tab", "return")
    assert handler.sent == [Remove(x=2, y=1)]
    handler.answer()
    handler.press("x")
    assert (handler.view.controls.aim, len(handler.context.notices)) == (None, 1)


@pytest.mark.parametrize("key", ["escape", "left", "d", "x"])
def test_the_background_moves_until_choosing_is_cancelled(key):
    handler = RequestHandler(layout=MIDDLE)
    calm = handler.pixels()
    handler.press("x")
    first = handler.pixels()
    handler.context.now_ms += 200
    assert calm != first != handler.pixels()
    assert handler.press(key)
    assert (handler.sent, handler.view.animating, handler.pixels()) == ([], False, calm)


@pytest.mark.parametrize("tile", [32, 64, 128, 256, 512, 1024])
def test_only_the_first_of_each_milestone_is_celebrated(tile):
    half = tile // 2
    handler = RequestHandler(layout=[[half, half, 0, 0], [half, 0, 0, 0], [half, 0, 0, 0], [0] * 4])
    handler.press("left")
    handler.answer()
    assert (handler.view.effects.banner.value, bool(handler.view.effects.sparks)) == (tile, True)
    handler.context.now_ms += 5_000
    assert not handler.view.animating
    handler.press("up")
    handler.answer()
    assert handler.truth.cells().count(tile) == 2
    assert (handler.context.sounds.count("milestone"), handler.view.effects.banner) == (1, None)


def test_a_win_is_celebrated_and_play_goes_on():
    handler = RequestHandler(layout=row(1024, 1024), **Twenty48View.defaults("coop"))
    handler.press("left")
    handler.answer()
    assert "You won" in handler.view.effects.banner.line
    handler.press("down")
    assert handler.sent == ["down"]
    assert Twenty48View.defaults("race") == {"keep_playing": False}


def test_a_turn_takes_one_move_and_shows_whose_it_is():
    handler = RequestHandler(seats=[0, 1], layout=MIDDLE)
    above = (handler.view.grid.frame.centerx + 40, handler.view.grid.frame.top - 34)
    mine = handler.screen().get_at(above)
    handler.press("left", "down")
    assert handler.sent == ["left"]
    handler.answer()
    handler.press("down")
    assert handler.sent == []
    assert handler.screen().get_at(above) != mine


def test_a_vote_moves_nothing_until_it_is_carried():
    handler = RequestHandler(seats=[0, 1], control="vote", layout=MIDDLE)
    before, cells = handler.pixels(), handler.truth.cells()
    handler.press("left")
    assert handler.at_rest() == cells
    handler.answer()
    assert (handler.view.caption(), handler.pixels() != before) == ("1 of 2 have voted", True)
    handler.teammate("left")
    assert handler.at_rest() == handler.truth.cells() != cells


def test_a_hint_shows_until_the_next_move_and_a_late_one_does_not():
    handler = RequestHandler(layout=MIDDLE)
    advice = Advice(template="", action={"kind": "slide", "dir": "up"})
    hint, before = Hint(seat=0, version=0, message="", advice=advice), handler.pixels()
    handler.view.on_hint(hint)
    assert handler.pixels() != before
    handler.press("up")
    handler.answer()
    handler.view.on_hint(hint)
    assert handler.view.advice is None


def test_a_watcher_sees_the_slide_and_cannot_act():
    handler = RequestHandler(role="watch", layout=MIDDLE)
    assert (handler.press("left"), handler.sent, handler.view.tools()) == (False, [], [])
    handler.teammate("right", seat=0)
    assert [sprite.x for sprite in handler.sprites()] == [2, 1]
    assert handler.at_rest() == handler.truth.cells()


def test_a_miniature_follows_its_board_in_silence():
    handler = RequestHandler(role="miniature", layout=row(16, 16))
    handler.view.place(pygame.Rect(0, 0, 60, 60))
    handler.screen()
    handler.teammate("right", seat=0)
    corner = handler.view.grid.cell(3).move(3, 1).topleft
    assert handler.screen().get_at(corner)[:3] == art.colour_of(32, dark=True)
    assert (handler.context.sounds, handler.view.animating) == ([], False)


def test_a_miniature_that_is_given_room_catches_up_and_slides():
    handler = RequestHandler(role="miniature", layout=MIDDLE)
    handler.view.place(pygame.Rect(0, 0, 60, 60))
    handler.teammate("right", seat=0)
    handler.view.place(AREA)
    assert handler.at_rest() == handler.truth.cells()
    handler.teammate("down", seat=0)
    assert (handler.view.animating, handler.context.sounds) == (True, [])
    assert handler.at_rest() == handler.truth.cells()


@pytest.mark.parametrize("theme", [DARK, LIGHT])
def test_every_tile_has_its_own_colour_and_is_legible_on_12x12_in_the_smallest_window(theme):
    values = [2**rank for rank in range(1, 18)]
    side = RequestHandler(size=12, theme=theme).view.grid.side
    labels = [art.label(value, side) for value in values]
    assert all(size >= 10 and text.width(words, size, True) < side for words, size in labels)
    assert len({words for words, _ in labels}) == len(values)
    assert len({art.colour_of(value, theme.dark) for value in values}) == len(values)
    assert art.label(131072, RequestHandler().view.grid.side)[0] == "131072"
