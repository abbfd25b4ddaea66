"""A round in play: the bars around the boards, and what covers them."""

import math
from functools import partial
from typing import TYPE_CHECKING

import pygame

from gridparty_client.profile.i18n import tr
from gridparty_client.window.screens.base import Scene
from gridparty_client.window.screens.dialogs import Answer, Question
from gridparty_client.window.screens.guide import GuideDialog
from gridparty_client.window.screens.ranking import draw_ranking
from gridparty_client.window.screens.room import chat, overlays, status
from gridparty_client.window.screens.room.bars import SIDE, Bars
from gridparty_client.window.screens.room.live_round import LiveRound
from gridparty_client.window.screens.room.result import ResultPanel
from gridparty_client.window.screens.room.roster import draw_roster
from gridparty_client.window.widgets import Box, Ui, panel, section
from gridparty_client.window.widgets.editor import letter

if TYPE_CHECKING:
    from gridparty_client.window.screens.room.scene import VisitScene

_TYPING = (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.TEXTEDITING)


class PlayScene(Scene):
    def __init__(self, visit: "VisitScene", context: LiveRound) -> None:
        super().__init__(visit.app)
        self.visit, self.context = visit, context
        self.result = ResultPanel(visit, context)
        self._bars = Bars(self)
        self._layout: object = None
        self._counted = 0
        self._pointer = (-1, -1)

    @property
    def _boards_show(self) -> bool:
        """A pause hides them. They are back for its countdown, so that a snake can be found."""
        return self.context.phase != "paused" and bool(self.context.boards.boards)

    @property
    def board_rect(self) -> pygame.Rect | None:
        view = self.context.boards.main
        return view.board_rect if view and view.area and self._boards_show else None

    @property
    def hints(self) -> bool:
        context = self.context
        return self.visit.view_type.hints and context.mode == "coop" and context.seat is not None

    # Input.

    def handle(self, event: pygame.Event) -> bool:
        ui = self.ui
        self._pointer = getattr(event, "pos", self._pointer)
        if event.type == pygame.WINDOWFOCUSLOST:
            self.context.interrupt()
        if event.type in _TYPING:
            if ui.focus or self.result.showing:
                return ui.handle(event) or self._shortcut(event)
            return self._to_view(event) or self._shortcut(event) or ui.handle(event)
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL):
            view = self.context.boards.main
            on_board = view is not None and view.area.collidepoint(self._pointer)
            return ui.handle(event) or (on_board and self._to_view(event))
        return ui.handle(event) | self._to_view(event)

    def _to_view(self, event: pygame.Event) -> bool:
        view = self.context.boards.main
        if view is None or not view.area:
            return False
        return view.handle_paused(event) if self.context.phase == "paused" else view.handle(event)

    def _shortcut(self, event: pygame.Event) -> bool:
        match letter(event) if event.type == pygame.KEYDOWN else "":
            case "p":
                self.toggle_pause()
            case "r":
                self.context.restart()
            case "h" if self.hints and self.context.phase == "playing":
                self.visit.link.hint()
            case "t" if not self.visit.private:
                self.ui.set_focus(chat.KEY)
            case _:
                return False
        return True

    def toggle_pause(self) -> None:
        asked = self.context.seat in self.visit.room.paused_by
        self.context.pause(self.context.phase != "paused" and not asked)
        self.ui.set_focus(None)

    def help(self) -> None:
        self.context.interrupt()
        self.app.push(GuideDialog(self.app, self.visit.room.game))

    def back(self) -> None:
        if self.context.phase == "finished":
            self.visit.show_lobby()
        elif self.ui.focus:
            self.ui.set_focus(None)
        else:
            self.open_menu()

    def open_menu(self) -> None:
        visit, context = self.visit, self.context
        go_on = partial(context.pause, False) if context.interrupt() else lambda: None
        self.ui.set_focus(None)
        answers = [Answer(tr("Back to the game"), go_on, icon="play")]
        if visit.is_host and context.phase != "finished":
            answers.append(Answer(tr("Restart"), context.restart, icon="restart"))
            answers.append(Answer(tr("End the round"), visit.link.finish, icon="flag"))
        if context.seat is None:
            answers.append(Answer(tr("Take a seat"), partial(visit.link.spectate, False)))
        if not visit.private:
            copy = partial(self.app.copy, visit.addresses[0])
            answers.append(Answer(tr("Copy the address"), copy, icon="copy"))
        answers.append(Answer(tr("Options"), self.app.menu.options, icon="options"))
        leave = tr("Main menu") if visit.private else tr("Leave the room")
        answers.append(Answer(leave, visit.back, icon="back"))
        self.app.push(Question(self.app, tr("Menu"), "", answers))

    # The picture.

    def draw(self, ui: Ui) -> None:
        context, visit, boards = self.context, self.visit, self.context.boards
        context.theme = ui.theme
        stats = status.gather_stats(context)
        gallery = any(number in boards.views for number in boards.others)
        self._clear(ui, (len(stats), gallery, boards.main, len(boards.boards)))
        body = ui.window.inset(12, 10)
        top, bottom = body.cut_top(46, 8), body.cut_bottom(40, 8)
        whole, side, beside = body.inset(), None, gallery and boards.main is not None
        if not visit.private or len(context.players) > 1:
            side = body.cut_right(self._gallery_width(body) if beside else SIDE, 12)
        self._middle(ui, body, gallery)
        self._bars.draw_top(ui, top, stats)
        if side:
            self._side(ui, side, beside and self._boards_show)
        self._bars.draw_bottom(ui, bottom)
        if context.phase == "countdown":
            self._count(ui, body)
        self.result.draw(ui, body if body.width >= 540 else whole)
        visit.draw_trouble(ui)
        if self._boards_show and boards.animating:
            self.app.redraw()
        if visit.room.clock_running:
            shown_ms = context.clock_ms - (visit.room.ends_at_ms or 0)
            self.app.redraw(1001 - shown_ms % 1000)

    def _clear(self, ui: Ui, layout: object) -> None:
        """Most frames of a round change only boards, and leave the rest of the last one."""
        layout = (layout, self.context.announced, self.visit.trouble)
        ui.intact &= self.context.phase == "playing" and layout == self._layout
        self._layout = layout
        if not ui.intact:
            ui.surface.fill(ui.theme.background)

    def _middle(self, ui: Ui, box: Box, gallery: bool) -> None:
        boards = self.context.boards
        if not self._boards_show:
            overlays.draw_in_place_of_boards(ui, box, self.context, self.toggle_pause)
        elif boards.main:
            if ui.intact:
                ui.surface.fill(ui.theme.background, ui.pixels(box))
            boards.draw_main(ui, box)
        elif gallery:
            boards.draw_gallery(ui, box, intact=ui.intact)
        else:
            overlays.draw_hidden_race(ui, box, self.context)

    def _gallery_width(self, body: Box) -> float:
        rivals = len(self.context.boards.others)
        return body.width * (0.36 if rivals <= 2 else 0.42 if rivals <= 6 else 0.5)

    def _count(self, ui: Ui, box: Box) -> None:
        left = self.context.countdown_ms
        if left and (count := math.ceil(left / 1000)) != self._counted:
            self._counted = count
            self.app.sound.play("countdown")
        overlays.draw_countdown(ui, box, left, self.context)
        self.app.redraw()

    def _side(self, ui: Ui, box: Box, gallery: bool) -> None:
        visit, boards = self.visit, self.context.boards
        talk = None
        if not visit.private:
            listed = 44 if self.context.mode == "race" else 34
            listed = listed * (len(visit.room.players) + len(visit.room.spectators)) + 16
            talk = box.cut_bottom(60 if gallery else max(82, box.height - listed - 8), 8)
        if not (gallery or ui.intact):
            panel(ui, box)
        if gallery:
            boards.draw_gallery(ui, box, intact=ui.intact)
        elif self.context.mode == "race" and (boards.main or boards.views):
            draw_ranking(ui, box.inset(8), boards)
        else:
            draw_roster(ui, box.inset(8), visit, in_play=self.context.phase != "finished")
        if talk:
            section(ui, talk, "talk", visit.chat.news, partial(self._talk, ui))

    def _talk(self, ui: Ui, box: Box) -> None:
        panel(ui, box)
        self.visit.chat.draw_lines(ui, box.inset(12, 8))
