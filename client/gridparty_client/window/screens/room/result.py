"""How the round ended, on glass over the final board."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from gridparty.protocol.messages import Result, Standing
from gridparty_client.profile.i18n import tr
from gridparty_client.window.games.base import Stat
from gridparty_client.window.graphics import paint
from gridparty_client.window.graphics.theme import Colour, player_colour
from gridparty_client.window.screens import files
from gridparty_client.window.screens.dialogs import Answer, Question
from gridparty_client.window.screens.room.live_round import LiveRound
from gridparty_client.window.screens.room.lobby import ready_button
from gridparty_client.window.screens.room.status import draw_stat
from gridparty_client.window.screens.wording import clock
from gridparty_client.window.widgets import (
    Box,
    Control,
    Ui,
    badge,
    button,
    icon,
    label,
    meter,
    outline,
    paragraph,
    paragraph_height,
    scroll,
)

if TYPE_CHECKING:
    from gridparty_client.window.screens.room.scene import VisitScene

DELAY_MS = 900
"""The board's last moment is seen first, and keys still being hammered press no button."""
_WIDTH, _ROW = 500, 26


class ResultPanel:
    def __init__(self, visit: "VisitScene", context: LiveRound) -> None:
        self.visit, self.context = visit, context
        self._peeking = False

    @property
    def _wait_ms(self) -> float:
        return self.context.result_ms + DELAY_MS - self.context.now_ms

    @property
    def showing(self) -> bool:
        return self._wait_ms <= 0 and not self._peeking and not self.visit.discarding

    def _peek(self, peeking: bool) -> None:
        self._peeking = peeking

    def draw_handle(self, ui: Ui, box: Box) -> None:
        if self._peeking:
            show = partial(self._peek, False)
            button(ui, box, tr("Show the result"), show, icon="trophy", default=True)

    def draw(self, ui: Ui, area: Box) -> None:
        result, theme = self.context.result, ui.theme
        if self._wait_ms > 0:
            self.visit.app.redraw(self._wait_ms)
        if result is None or not self.showing:
            return
        remark, figures = self._remark(result), self._figures()
        table = _ROW * (len(result.standings) + 1) + 8 if len(result.standings) > 1 else 0
        words = paragraph_height(ui, _WIDTH, remark, 14) + 8 if remark else 0
        outer = area.centred(_WIDTH + 40, 184 + words + table + (54 if figures else 0))
        paint.frost(ui.surface, ui.pixels(outer), theme.px(18), theme.px(10))
        paint.glass(ui.surface, ui.pixels(outer), theme.panel, 204, theme.px(18))
        outline(ui, outer, theme.line, radius=18)
        ui.add(Control("panel", "result", "", ui.pixels(outer), focusable=False))
        box = outer.inset(20, 16)
        self._title(ui, box.cut_top(44, 6), result)
        if remark:
            tone = theme.accent if self.context.new_best else theme.muted
            paragraph(ui, box, remark, size=14, colour=tone, align="center", gap=8)
        cells = box.cut_top(44, 10).columns(len(figures)) if figures else []
        for stat, cell in zip(figures, cells, strict=True):
            draw_stat(ui, cell, stat)
        actions, keepsakes = box.cut_bottom(48, 10), box.cut_bottom(34, 8)
        if table:
            self._table(ui, box, result)
        self._keepsakes(ui, keepsakes, result)
        self._actions(ui, actions)

    def _title(self, ui: Ui, box: Box, result: Result) -> None:
        peek = partial(self._peek, True)
        corner = box.inset().cut_right(36).centred(36, 36)
        button(ui, corner, tr("See the board"), peek, icon="eye", icon_only=True, flat=True)
        words, colour = self._headline(ui, result)
        label(
            ui,
            box.inset(40, 0),
            words,
            size=28,
            colour=colour,
            bold=True,
            align="center",
            elastic=True,
        )

    def _headline(self, ui: Ui, result: Result) -> tuple[str, Colour]:
        theme, context = ui.theme, self.context
        if result.series_winner is not None and context.settings["rounds"] > 1:
            if result.series_winner == context.seat:
                return tr("You take the series!"), theme.green
            name = context.boards.name_of(result.series_winner)
            return tr("{name} takes the series", name=name), theme.text
        first = [standing for standing in result.standings if standing.rank == 1]
        if context.mode == "coop" or len(result.standings) == 1:
            if any(standing.outcome == "won" for standing in first):
                return tr("You won!") if context.my_standing else tr("They won!"), theme.green
            return tr("Game over"), theme.red
        if context.called_off:
            return tr("Ended by the host"), theme.text
        if len(first) != 1:
            return tr("A tie for first place"), theme.text
        if first[0] is context.my_standing:
            return tr("You won!"), theme.green
        return tr("{name} wins", name=first[0].name), theme.text

    def _remark(self, result: Result) -> str:
        context, room, remarks = self.context, self.visit.room, []
        if verdict := context.verdict:
            remarks.append(tr(verdict.advice.template, **verdict.advice.values))
        if context.new_best:
            remarks.append(tr("A new personal best!"))
        elif context.my_standing and (best := context.best) is not None:
            remarks.append(
                tr("Your best: {best}", best=clock(best, 2) if context.by_time else int(best))
            )
        if room.in_series:
            remarks.append(
                tr("First to {n} wins takes the series.", n=context.settings["rounds"] // 2 + 1)
            )
        return "\n".join(remarks)

    def _figures(self) -> list[Stat]:
        view_type, mine = self.visit.view_type, self.context.my_standing
        if mine is None:
            return []
        return [
            Stat(tr("Time"), clock(mine.time_ms, 2)),
            Stat(tr(view_type.score_label), str(mine.score)),
            *view_type.figures(mine),
        ]

    def _table(self, ui: Ui, box: Box, result: Result) -> None:
        view_type, race, muted = self.visit.view_type, self.context.mode == "race", ui.theme.muted
        head = box.cut_top(_ROW)
        titles = [tr(view_type.share_label)]
        if race:
            titles = [tr("Time"), tr(view_type.score_label), tr("Wins")]
        for title in titles:
            label(ui, head.cut_right(80), title, size=12, colour=muted, align="right")
        order = result.standings if race else sorted(result.standings, key=lambda s: -s.share)
        place = next((n for n, each in enumerate(order) if each is self.context.my_standing), 0)
        with scroll(ui, box, "standings", start=(place + 1) * _ROW - box.height) as rows:
            for standing in order:
                row = rows.cut_top(_ROW)
                (self._race_columns if race else self._share_columns)(ui, row, standing, result)
                badge(ui, row.cut_left(20, 8), self.context.colour_of(standing.seat), 20)
                mine = standing is self.context.my_standing
                width = label(
                    ui, row.inset().cut_left(row.width - 26), standing.name, bold=mine, elastic=True
                )
                player = self.context.players.get(standing.seat)
                row.cut_left(width)
                if standing.bot:
                    icon(ui, row.cut_left(26), "bot", size=16)
                elif player and player.ready:
                    icon(ui, row.cut_left(26), "check", ui.theme.green, 16)

    def _race_columns(self, ui: Ui, row: Box, standing: Standing, result: Result) -> None:
        wins = next((entry.wins for entry in result.tally if entry.seat == standing.seat), 0)
        time = clock(standing.time_ms, 2) if standing.outcome == "won" else "—"
        for value in (tr("(left)") if standing.forfeit else time, standing.score, wins):
            label(ui, row.cut_right(80), str(value), align="right", elastic=True)
        colour = ui.theme.accent if standing.rank == 1 else ui.theme.muted
        label(ui, row.cut_left(26), str(standing.rank), colour=colour, bold=True)

    def _share_columns(self, ui: Ui, row: Box, standing: Standing, result: Result) -> None:
        part = standing.share / max(1, sum(other.share for other in result.standings))
        label(ui, row.cut_right(70), str(standing.share), align="right", elastic=True)
        label(
            ui, row.cut_right(44, 6), f"{part:.0%}", size=13, colour=ui.theme.muted, align="right"
        )
        colour = player_colour(self.context.colour_of(standing.seat))
        meter(ui, row.cut_right(150, 8).centred(150, 8), part, colour)

    def _keepsakes(self, ui: Ui, box: Box, result: Result) -> None:
        app, view = self.visit.app, self.context.boards.main
        offers: list[tuple[str, str, Callable[[], object], str]] = [
            (tr("Copy the seed"), "copy", partial(app.copy, result.seed), result.seed),
            (tr("Save the replay"), "save", partial(self.visit.save_replay, result.replay), ""),
        ]
        if view and view.exports:
            offers.append((tr("Export the board"), "save", lambda: self._export(view.export()), ""))
        for (name, sign, do, tip), cell in zip(offers, box.columns(len(offers), 8), strict=True):
            button(ui, cell, name, do, icon=sign, size=13, tip=tip)

    def _export(self, formats: Mapping[str, bytes]) -> None:
        app, game = self.visit.app, self.visit.room.game
        answers = [
            Answer(suffix, partial(files.save, app, "boards", game, suffix, content))
            for suffix, content in formats.items()
        ]
        app.push(Question(app, tr("Export the board"), tr("As which kind of file?"), answers))

    def _actions(self, ui: Ui, box: Box) -> None:
        visit = self.visit
        back, onward = box.columns(2, 8)
        name = tr("Change settings") if visit.private else tr("Back to the room")
        button(ui, back, name, visit.show_lobby)
        if visit.is_host:
            name = tr("Next round") if visit.room.in_series else tr("Play again")
            button(
                ui,
                onward,
                name,
                visit.start,
                icon="restart",
                default=True,
                enabled=not visit.starting,
            )
        elif self.context.seat is None:
            button(ui, onward, tr("Take a seat"), partial(visit.link.spectate, False), default=True)
        else:
            ready_button(ui, onward, visit, 15)
