"""What is shown in front of the boards, or in their place."""

import math
from collections.abc import Callable
from functools import partial

from gridparty_client.profile.i18n import tr
from gridparty_client.window.graphics import paint, text
from gridparty_client.window.graphics.theme import ink_on
from gridparty_client.window.screens.emblems import emblem
from gridparty_client.window.screens.ranking import draw_ranking
from gridparty_client.window.screens.room import status
from gridparty_client.window.screens.room.live_round import LiveRound
from gridparty_client.window.screens.wording import game_and_mode
from gridparty_client.window.widgets import Box, Ui, button, label, panel, section


def draw_in_place_of_boards(
    ui: Ui, box: Box, context: LiveRound, go_on: Callable[[], None]
) -> None:
    panel(ui, box)
    if context.phase == "paused":
        _pause(ui, box.inset(20).centred(460, 340), context, go_on)
    else:
        _briefing(ui, box.inset(20).centred(480, 380), context)


def _pause(ui: Ui, box: Box, context: LiveRound, go_on: Callable[[], None]) -> None:
    room, view = context.visit.room, context.boards.main
    picture = box.cut_top(170, 12).centred(170, 170)
    if view:
        view.draw_paused(ui.surface, ui.pixels(picture))
    else:
        emblem(ui, picture, room.game)
    label(ui, box.cut_top(44), tr("Paused"), size=30, bold=True, align="center")
    if not room.paused_by:
        why = tr("The game is as you left it.")
    elif context.solo:
        why = tr(context.visit.view_type.solo_pause)
    else:
        why = tr("Paused by {names}", names=status.names(context))
    label(ui, box.cut_top(26, 18), why, colour=ui.theme.muted, align="center", elastic=True)
    if context.seat is not None:
        button(ui, box.cut_top(48).centred(200, 48), tr("Go on"), go_on, icon="play", default=True)


def _briefing(ui: Ui, box: Box, context: LiveRound) -> None:
    """What is about to be played, and with which keys, around the countdown's numeral."""
    room, view_type, muted = context.visit.room, context.visit.view_type, ui.theme.muted
    title = game_and_mode(room.game, room.mode)
    label(ui, box.cut_top(40), title, size=26, bold=True, align="center")
    words = view_type.describe(room.settings)
    label(ui, box.cut_top(26), words, colour=muted, align="center", elastic=True)
    keys = [key for key in view_type.keys if context.solo or not key.alone][:3]
    for key, row in zip(keys, box.cut_bottom(24 * len(keys)).rows(len(keys)), strict=True):
        words = f"{tr(key.keys)}  ·  {tr(key.meaning)}"
        label(ui, row, words, size=14, colour=muted, align="center", elastic=True)


def draw_countdown(ui: Ui, box: Box, left_ms: float, context: LiveRound) -> None:
    """A tile that lands on each second. Over a board it is small, and out of the way."""
    if not left_ms:
        return
    theme, count = ui.theme, math.ceil(left_ms / 1000)
    place, size = (box.inset().cut_top(90), 64) if context.boards.boards else (box, 140)
    landing = max(0, (left_ms - (count - 1) * 1000 - 820) / 180)
    side = size * (1 + 0.25 * landing**2)
    tile = ui.pixels(place.centred(side, side))
    paint.box(ui.surface, tile, theme.accent, theme.px(size / 4.5))
    numeral = theme.px(size * 0.62)
    text.draw(ui.surface, str(count), numeral, ink_on(theme.accent), bold=True, center=tile.center)


def draw_hidden_race(ui: Ui, box: Box, context: LiveRound) -> None:
    """For someone with no board, in a race whose boards are secret."""
    if not ui.intact:
        panel(ui, box)
    box, theme = box.inset(24, 16), ui.theme
    words = tr("The boards are hidden until the race is over.")
    draw = partial(label, ui, string=words, colour=theme.muted, align="center")
    section(ui, box.cut_top(24, 10), "hidden", words, draw, theme.panel)
    draw_ranking(ui, box, context.boards, key="race")
