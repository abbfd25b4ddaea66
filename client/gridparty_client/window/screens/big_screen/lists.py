"""Lists and brackets, in type as large as their number of lines allows."""

import math
from collections.abc import Sequence

from gridparty.protocol.messages import Cup
from gridparty_client.window.graphics import text
from gridparty_client.window.graphics.theme import mix, player_colour
from gridparty_client.window.screens.big_screen import lines
from gridparty_client.window.screens.big_screen.lines import Line
from gridparty_client.window.widgets import Box, Ui, badge, icon, label, panel

_LARGEST, _GAP = 34, 8
_PITCH, _HEIGHT = 1.7, 1.55
"""From one line to the next, and of a line, in sizes of its type."""
_TREE = 8
"""The most pairings in a stage that is drawn as part of a tree."""


def _size(box: Box, columns: int, rows: float, width: float) -> float:
    return min(_LARGEST, box.height / rows / _PITCH, box.width / columns / width)


def draw_list(ui: Ui, box: Box, shown: Sequence[Line], tallest: int = 16) -> None:
    """In as few columns of at most `tallest` lines as will do."""
    if not shown:
        return
    columns = math.ceil(len(shown) / tallest)
    rows = math.ceil(len(shown) / columns)
    width = 8.5 + 3 * any(line.detail for line in shown) + 3 * any(line.note for line in shown)
    size = _size(box, columns, rows, width)
    box = box.centred(box.width, rows * size * _PITCH)
    cells = [cell for column in box.columns(columns, _GAP) for cell in column.rows(rows)]
    for line, cell in zip(shown, cells, strict=False):
        _draw_line(ui, cell.centred(cell.width, size * _HEIGHT), line, size)


def draw_bracket(ui: Ui, box: Box, cup: Cup) -> None:
    """The latest stages that fit. A large one stands alone."""
    stages = [stage for stage in cup.bracket if len(stage) <= _TREE] or cup.bracket[-1:]
    across = math.ceil(len(stages[0]) / _TREE)
    size = _size(box, max(across, len(stages)), 2.1 * math.ceil(len(stages[0]) / across), 11)
    for stage, column in zip(stages, box.columns(len(stages), _GAP), strict=True):
        cells = column.grid(across, math.ceil(len(stage) / across))
        for pair, cell in zip(stage, cells, strict=False):
            shown = lines.pairing(cup, pair)
            card = cell.centred(cell.width - _GAP, len(shown) * size * _HEIGHT)
            panel(ui, card.inset(-1.5), ui.theme.line, radius=size * 0.4)
            for line, row in zip(shown, card.rows(len(shown)), strict=True):
                _draw_line(ui, row, line, size)


def _draw_line(ui: Ui, box: Box, line: Line, size: float) -> None:
    theme, colour = ui.theme, player_colour(line.colour)
    tone = theme.muted if line.faded else theme.text
    panel(ui, box, theme.well if line.faded else theme.panel, radius=size * 0.35)
    if line.part:
        done = Box(box.x, box.y, box.width * line.part, box.height)
        panel(ui, done, mix(theme.panel, colour, 0.25), radius=size * 0.35)
        panel(ui, done.cut_bottom(size * 0.14), colour, radius=size * 0.07)
    box, gap = box.inset(size * 0.3, 0), size * 0.3
    if line.rank:
        place = box.cut_left(size * 1.35, gap)
        label(ui, place, str(line.rank), size=size, colour=theme.muted, align="right")
    badge(ui, box.cut_left(size, gap), line.colour, size)
    if line.ready:
        icon(ui, box.cut_right(size, gap), "check", theme.green, size)
    for words, scale, bold in ((line.detail, 1, True), (line.note, 0.7, False)):
        if words:
            wide = text.width(words, theme.px(size * scale), bold) / theme.scale + 1
            shade = tone if bold else theme.muted
            label(ui, box.cut_right(wide, gap), words, size=size * scale, colour=shade, bold=bold)
    label(ui, box, line.name, size=size, colour=tone, elastic=True)
