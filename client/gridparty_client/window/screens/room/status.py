"""What the bars above and below the board say."""

from functools import partial

from gridparty_client.profile.i18n import tr
from gridparty_client.window.games.base import Stat
from gridparty_client.window.screens.room.live_round import LiveRound
from gridparty_client.window.screens.wording import clock
from gridparty_client.window.widgets import Box, Ui, label, panel, section

_HURRY_MS = 10_000


def gather_stats(context: LiveRound) -> list[Stat]:
    boards = context.boards
    stats = [*(boards.main.stats() if boards.main else ()), _clock(context)]
    if boards.others and boards.own in boards.boards and boards.own is not None:
        stats.append(Stat(tr("Place"), f"{boards.ranks()[boards.own]}/{len(boards.boards)}"))
    return stats


def draw_stats(ui: Ui, box: Box, stats: list[Stat]) -> None:
    cells = box.centred(112 * len(stats), box.height).columns(len(stats), 6)
    for place, (stat, cell) in enumerate(zip(stats, cells, strict=True)):
        section(ui, cell, f"stat:{place}", stat, partial(_chip, ui, stat))


def _chip(ui: Ui, stat: Stat, box: Box) -> None:
    panel(ui, box, radius=11)
    draw_stat(ui, box.inset(4, 3), stat)


def draw_stat(ui: Ui, box: Box, stat: Stat) -> None:
    label(ui, box.cut_top(15), stat.label, size=12, colour=ui.theme.muted, align="center")
    colour = ui.theme.red if stat.alert else ui.theme.text
    size = 20 if len(stat.value) < 8 else 16
    label(ui, box, stat.value, size=size, colour=colour, bold=True, align="center")


def _clock(context: LiveRound) -> Stat:
    ends_at_ms = context.visit.room.ends_at_ms
    if ends_at_ms is None or context.phase == "finished":
        return Stat(tr("Time"), clock(context.clock_ms))
    left = ends_at_ms - context.clock_ms
    return Stat(tr("Time left"), clock(left + 999), alert=left < _HURRY_MS)


def caption(context: LiveRound) -> tuple[str, bool]:
    """The most pressing thing to say under the board, and whether it should stand out."""
    room, boards = context.visit.room, context.boards
    own = None if boards.own is None else boards.boards.get(boards.own)
    if context.phase != "playing":
        return "", False
    if hint := context.hint:
        return tr(hint.advice.template, **hint.advice.values), True
    if room.paused_by:
        return tr(
            "{names} asked for a pause. P agrees, or takes it back.", names=names(context)
        ), True
    if context.seat is None:
        return tr("You are watching."), False
    if own is None:
        return tr("You are in the next round."), False
    if own.over:
        return tr("You are done. The others are still playing."), False
    words = boards.main.caption() if boards.main else ""
    if not words and boards.winners and room.ends_at_ms is not None:
        name = boards.name_of(boards.winners[0])
        return tr("{name} came first. Finish before the time is up!", name=name), True
    return words, False


def names(context: LiveRound) -> str:
    """Those who asked for a pause."""
    seats = context.visit.room.paused_by
    return ", ".join(map(context.name_of, seats[:2])) + (f" +{len(seats) - 2}" if seats[2:] else "")
