"""Every racer in order, with a bar: for when their boards are hidden."""

from functools import partial

from gridparty_client.ui.scenes.boards import Boards
from gridparty_client.ui.theme import player_colour
from gridparty_client.ui.widgets import Box, Ui, badge, icon, label, meter, panel, scroll, section


def draw_ranking(ui: Ui, box: Box, boards: Boards, key: str = "ranking") -> None:
    """On a panel that is already there. Only the rows that have changed are drawn again."""
    ranks, stage = boards.ranks(), boards.stage
    height = max(19, min(44, box.height // max(1, len(ranks))))
    best = max((board.status.get("score", 0) for board in boards.boards.values()), default=0)
    with scroll(ui, box, key) as rows:
        for place, number in enumerate(sorted(ranks, key=lambda number: (ranks[number], number))):
            status = boards.boards[number].status
            score, part = status.get("score", 0), boards.view_type.progress(status, stage.settings)
            figure = str(score) if part is None else f"{int(part * 100)}%"
            part = round(score / max(1, best) if part is None else part, 2)
            facts = (number, ranks[number], part, figure)
            look = (facts, status.get("outcome"), boards.name_of(number), stage.colour_of(number))
            draw = partial(_row, ui, boards, *facts)
            section(ui, rows.cut_top(height), f"{key}:{place}", look, draw, ui.theme.panel)


def _row(
    ui: Ui, boards: Boards, number: int, rank: int, part: float, figure: str, row: Box
) -> None:
    theme, colour, size = ui.theme, boards.stage.colour_of(number), min(15, row.height * 0.56)
    if number == boards.own:
        panel(ui, row, theme.raised, radius=6)
    row = row.inset(4, 0)
    tone = boards.tone(ui, number, rank)
    label(ui, row.cut_left(20, 2), str(rank), size=size, colour=tone, bold=True)
    badge(ui, row.cut_left(size + 4, 6), colour, size + 4)
    bar = row.cut_bottom(row.height / 4)
    meter(ui, bar.cut_top(bar.height * 0.6), part, player_colour(colour))
    end, outcome = row.cut_right(44, 2), boards.boards[number].status.get("outcome")
    if outcome == "won":
        icon(ui, end.cut_right(size), "flag", theme.green, size)
    elif outcome == "lost":
        icon(ui, end.cut_right(size), "close", theme.red, size)
    else:
        label(ui, end, figure, size=size, colour=theme.muted, align="right", elastic=True)
    label(ui, row, boards.name_of(number), size=size, elastic=True)
