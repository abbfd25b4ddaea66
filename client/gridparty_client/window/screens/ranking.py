"""Every racer in order, with a bar: for when their boards are hidden."""

from functools import partial
from typing import NamedTuple

from gridparty_client.window.graphics.theme import player_colour
from gridparty_client.window.screens.boards import Boards
from gridparty_client.window.widgets import (
    Box,
    Ui,
    badge,
    icon,
    label,
    meter,
    panel,
    scroll,
    section,
)


class _State(NamedTuple):
    name: str
    colour: int
    own: bool
    outcome: str | None
    part: float
    figure: str


def draw_ranking(ui: Ui, box: Box, boards: Boards, key: str = "ranking") -> None:
    """On a panel that is already there. Only the rows that have changed are drawn again."""
    ranks = boards.ranks()
    height = max(19, min(44, box.height // max(1, len(ranks))))
    height = ui.theme.px(height) / ui.theme.scale  # Whole pixels, so that all rows are alike.
    best = max((board.status.get("score", 0) for board in boards.boards.values()), default=0)
    with scroll(ui, box, key) as rows:
        for place, number in enumerate(sorted(ranks, key=lambda number: (ranks[number], number))):
            facts = (number, ranks[number], _state(boards, number, best))
            draw = partial(_row, ui, boards, *facts)
            section(ui, rows.cut_top(height), f"{key}:{place}", facts, draw, ui.theme.panel)


def _state(boards: Boards, number: int, best: int) -> _State:
    status, context = boards.boards[number].status, boards.context
    score, part = status.get("score", 0), boards.view_type.progress(status, context.settings)
    return _State(
        boards.name_of(number),
        context.colour_of(number),
        number == boards.own,
        status.get("outcome"),
        round(score / max(1, best) if part is None else part, 2),
        str(score) if part is None else f"{int(part * 100)}%",
    )


def _row(ui: Ui, boards: Boards, number: int, rank: int, state: _State, row: Box) -> None:
    """One overtaking moves many rows, so each racer's is kept as a picture, less the rank."""
    rect, size = ui.pixels(row), min(15, row.height * 0.56)
    look, key = (state, rect.size, ui.theme), f"racer:{number}"
    kept_look, image = ui.memory.get(key, (None, None))
    if kept_look == look:
        ui.surface.blit(image, rect)
        ui.texts += (state.name, state.figure)
    else:
        _racer(ui, row, size, state)
        if ui.surface.get_clip().contains(rect):
            ui.memory[key] = (look, ui.surface.subsurface(rect).copy())
    tone = boards.tone(ui, number, rank)
    label(ui, row.inset(4, 0).cut_left(20), str(rank), size=size, colour=tone, bold=True)


def _racer(ui: Ui, row: Box, size: float, state: _State) -> None:
    theme = ui.theme
    if state.own:
        panel(ui, row, theme.raised, radius=6)
    row = row.inset(4, 0)
    row.cut_left(22)
    badge(ui, row.cut_left(size + 4, 6), state.colour, size + 4)
    bar = row.cut_bottom(row.height / 4)
    meter(ui, bar.cut_top(bar.height * 0.6), state.part, player_colour(state.colour))
    end = row.cut_right(40, 2)
    if state.outcome == "won":
        icon(ui, end.cut_right(size), "flag", theme.green, size)
    elif state.outcome == "lost":
        icon(ui, end.cut_right(size), "close", theme.red, size)
    else:
        label(ui, end, state.figure, size=size, colour=theme.muted, align="right", elastic=True)
    label(ui, row, state.name, size=size, elastic=True)
