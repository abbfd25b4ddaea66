"""A round in play: the bars around the boards, and what covers them."""

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import pygame

from gridparty_client.ui.i18n import tr
from gridparty_client.ui.scenes.base import Scene
from gridparty_client.ui.scenes.dialogs import Answer, Question
from gridparty_client.ui.scenes.guide import GuideDialog
from gridparty_client.ui.scenes.room import chat, curtains, status
from gridparty_client.ui.scenes.room.result import ResultPanel
from gridparty_client.ui.scenes.room.roster import draw_roster
from gridparty_client.ui.scenes.room.stage import LiveStage
from gridparty_client.ui.widgets import Box, Ui, button, panel, paragraph, paragraph_height
from gridparty_client.ui.widgets.editor import letter

if TYPE_CHECKING:
    from gridparty_client.ui.scenes.room.visit import VisitScene

_SIDE = 210
_TYPING = (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.TEXTEDITING)


class PlayScene(Scene):
    def __init__(self, visit: "VisitScene", stage: LiveStage) -> None:
        super().__init__(visit.app)
        self.visit, self.stage = visit, stage
        self.result = ResultPanel(visit, stage)
        self._counted = 0
        self._pointer = (-1, -1)

    @property
    def _boards_show(self) -> bool:
        """A pause hides them. They are back for its countdown, so that a snake can be found."""
        return self.stage.phase != "paused" and bool(self.stage.boards.boards)

    @property
    def board_rect(self) -> pygame.Rect | None:
        view = self.stage.boards.main
        return view.board_rect if view and view.area and self._boards_show else None

    @property
    def _hints(self) -> bool:
        stage = self.stage
        return self.visit.view_type.hints and stage.mode == "coop" and stage.seat is not None

    # Input.

    def handle(self, event: pygame.Event) -> bool:
        ui = self.ui
        self._pointer = getattr(event, "pos", self._pointer)
        if event.type == pygame.WINDOWFOCUSLOST:
            self.stage.interrupt()
        if event.type in _TYPING:
            if ui.focus or self.result.showing:
                return ui.handle(event) or self._shortcut(event)
            return self._to_view(event) or self._shortcut(event) or ui.handle(event)
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL):
            view = self.stage.boards.main
            on_board = view is not None and view.area.collidepoint(self._pointer)
            return ui.handle(event) or (on_board and self._to_view(event))
        return ui.handle(event) | self._to_view(event)

    def _to_view(self, event: pygame.Event) -> bool:
        view = self.stage.boards.main
        if view is None or not view.area:
            return False
        return view.handle_paused(event) if self.stage.phase == "paused" else view.handle(event)

    def _shortcut(self, event: pygame.Event) -> bool:
        match letter(event) if event.type == pygame.KEYDOWN else "":
            case "p":
                self._toggle_pause()
            case "r":
                self.stage.restart()
            case "h" if self._hints and self.stage.phase == "playing":
                self.visit.link.hint()
            case "t" if not self.visit.private:
                self.ui.set_focus(chat.KEY)
            case _:
                return False
        return True

    def _toggle_pause(self) -> None:
        asked = self.stage.seat in self.visit.room.paused_by
        self.stage.pause(self.stage.phase != "paused" and not asked)
        self.ui.set_focus(None)

    def _ask_for_hint(self) -> None:
        self.visit.link.hint()
        self.ui.set_focus(None)

    def help(self) -> None:
        self.stage.interrupt()
        self.app.push(GuideDialog(self.app, self.visit.room.game))

    def back(self) -> None:
        if self.stage.phase == "finished":
            self.visit.show_lobby()
        elif self.ui.focus:
            self.ui.set_focus(None)
        else:
            self._open_menu()

    def _open_menu(self) -> None:
        visit, stage = self.visit, self.stage
        go_on = partial(stage.pause, False) if stage.interrupt() else lambda: None
        self.ui.set_focus(None)
        answers = [Answer(tr("Back to the game"), go_on, icon="play")]
        if visit.is_host and stage.phase != "finished":
            answers.append(Answer(tr("Restart"), stage.restart, icon="restart"))
            answers.append(Answer(tr("End the round"), visit.link.finish, icon="flag"))
        if stage.seat is None:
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
        stage, visit, boards = self.stage, self.visit, self.stage.boards
        stage.theme = ui.theme
        ui.surface.fill(ui.theme.background)
        body = ui.window.inset(12, 10)
        top, bottom = body.cut_top(46, 8), body.cut_bottom(40, 8)
        whole, gallery = body.inset(), any(number in boards.views for number in boards.others)
        side = None
        if not visit.private or len(stage.players) > 1:
            beside = gallery and boards.main is not None
            side = body.cut_right(self._gallery_width(body) if beside else _SIDE, 12)
        if not self._boards_show:
            curtains.draw_in_place_of_boards(ui, body, stage, self._toggle_pause)
        elif boards.main:
            boards.draw_main(ui, body)
        elif gallery:
            boards.draw_gallery(ui, body)
        else:
            curtains.draw_hidden_race(ui, body, stage)
        self._top_bar(ui, top)
        if side:
            self._side(ui, side, gallery and boards.main is not None)
        self._bottom_bar(ui, bottom)
        if stage.phase == "countdown":
            self._count(ui, body)
        self.result.draw(ui, body if body.width >= 540 else whole)
        visit.draw_trouble(ui)
        if self._boards_show and boards.animating:
            self.app.redraw()
        if visit.room.clock_running:
            self.app.redraw(1001 - stage.clock_ms % 1000)

    def _gallery_width(self, body: Box) -> float:
        rivals = len(self.stage.boards.others)
        return body.width * (0.36 if rivals <= 2 else 0.42 if rivals <= 6 else 0.5)

    def _count(self, ui: Ui, box: Box) -> None:
        left = self.stage.countdown_ms
        if left and (count := math.ceil(left / 1000)) != self._counted:
            self._counted = count
            self.app.sound.play("countdown")
        curtains.draw_countdown(ui, box, left, self.stage)
        self.app.redraw()

    def _top_bar(self, ui: Ui, box: Box) -> None:
        stage, paused = self.stage, self.stage.phase == "paused"
        box = box.inset()

        def spot(side: Box) -> Box:
            return side.centred(42, 40)

        button(
            ui, spot(box.cut_left(42, 6)), tr("Menu"), self._open_menu, icon="menu", icon_only=True
        )
        button(
            ui,
            spot(box.cut_left(42, 10)),
            tr("How to play"),
            self.help,
            icon="help",
            icon_only=True,
        )
        restart, pause = spot(box.cut_right(42, 6)), spot(box.cut_right(42, 10))
        button(
            ui,
            pause,
            tr("Go on") if paused else tr("Pause"),
            self._toggle_pause,
            icon="play" if paused else "pause",
            icon_only=True,
            enabled=stage.seat is not None and stage.phase in ("playing", "paused"),
            selected=not paused and stage.seat in self.visit.room.paused_by,
            key="pause",
        )
        if self.visit.is_host:
            button(ui, restart, tr("Restart"), stage.restart, icon="restart", icon_only=True)
        status.draw_stats(ui, box, stage)

    def _side(self, ui: Ui, box: Box, gallery: bool) -> None:
        visit, boards = self.visit, self.stage.boards
        talk = None
        if not visit.private:
            listed = 26 * len(visit.room.players) + 20
            spare = 64 if gallery else max(84, min(box.height * 0.55, box.height - listed))
            talk = box.cut_bottom(spare, 8)
        if gallery and self._boards_show:
            boards.draw_gallery(ui, box)
        elif self.stage.mode == "race" and boards.boards:
            panel(ui, box)
            boards.draw_ranking(ui, box.inset(8))
        else:
            panel(ui, box)
            draw_roster(ui, box.inset(8), visit, in_play=self.stage.phase != "finished")
        if talk:
            panel(ui, talk)
            visit.chat.draw_lines(ui, talk.inset(12, 8))

    def _bottom_bar(self, ui: Ui, box: Box) -> None:
        stage, view = self.stage, self.stage.boards.main
        field = None if self.visit.private else box.cut_right(_SIDE, 12).inset(0, 2)
        if self.visit.private:
            change = partial(stage.discard, tr("Change settings"), self.visit.change_settings)
            words = self.visit.view_type.describe(stage.settings)
            spot, tip = box.cut_right(_SIDE, 12), tr("Change settings")
            button(
                ui,
                spot,
                words,
                change,
                icon="options",
                size=14,
                elastic=True,
                key="settings",
                tip=tip,
            )
        if stage.phase != "finished":
            tools = view.tools() if view and view.role == "play" else ()
            for place, tool in enumerate(tools):
                button(
                    ui,
                    box.cut_left(120, 6),
                    tool.label,
                    partial(self._use, tool.run),
                    size=14,
                    enabled=tool.enabled and stage.phase == "playing",
                    selected=tool.active,
                    key=f"tool:{place}",
                )
            if self._hints:
                button(
                    ui,
                    box.cut_left(84, 6),
                    tr("Hint"),
                    self._ask_for_hint,
                    icon="hint",
                    size=14,
                    enabled=stage.phase == "playing",
                    tip=tr("A round with a hint sets no record"),
                )
            self._caption(ui, box.inset(6, 0))
        elif not self.result.showing:
            self.result.draw_handle(ui, box.centred(200, 40))
        if field:
            self.visit.chat.draw_field(ui, field, in_play=True)

    def _use(self, run: Callable[[], object]) -> None:
        self.ui.set_focus(None)
        run()

    def _caption(self, ui: Ui, box: Box) -> None:
        """One that is too long for the bar grows upward, on a plate."""
        words, urgent = status.caption(self.stage)
        if not words:
            return
        size = 15 if paragraph_height(ui, box.width, words) < 30 else 13
        height = paragraph_height(ui, box.width, words, size)
        if height > box.height:
            box = Box(box.x, box.bottom - height, box.width, height)
            panel(ui, box.inset(-6, -4), radius=9)
        colour = ui.theme.accent if urgent else ui.theme.muted
        paragraph(
            ui, box.centred(box.width, height), words, size=size, colour=colour, align="center"
        )
