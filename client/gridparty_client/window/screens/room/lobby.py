"""The room between rounds."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import pygame

from gridparty.protocol import MAX_PASSWORD, MAX_PLAYERS
from gridparty_client.profile.i18n import tr
from gridparty_client.window.screens.base import Dialog, Scene
from gridparty_client.window.screens.dialogs import Answer, Prompt, Question
from gridparty_client.window.screens.emblems import emblem
from gridparty_client.window.screens.guide import GuideDialog
from gridparty_client.window.screens.room import chat
from gridparty_client.window.screens.room.form import Form
from gridparty_client.window.screens.room.roster import ask_for_bot, draw_roster
from gridparty_client.window.widgets import (
    Box,
    Editor,
    Ui,
    button,
    heading,
    label,
    panel,
    paragraph,
    scroll,
    toggle,
)
from gridparty_client.window.widgets.editor import letter

if TYPE_CHECKING:
    from gridparty_client.window.screens.room.scene import VisitScene


class LobbyScene(Scene):
    def __init__(self, visit: "VisitScene") -> None:
        super().__init__(visit.app)
        self.visit = visit
        self._form = Form(visit)

    def back(self) -> None:
        self.visit.back()

    def help(self) -> None:
        self.app.push(GuideDialog(self.app, self.visit.room.game))

    def handle(self, event: pygame.Event) -> bool:
        if self.ui.handle(event):
            return True
        if wants_chat := event.type == pygame.KEYDOWN and letter(event) == "t":
            self.ui.set_focus(chat.KEY)
        return wants_chat

    def draw(self, ui: Ui) -> None:
        visit = self.visit
        title = tr("Play alone") if visit.private else tr("Room {code}", code=visit.replica.code)
        header, body = self.page(ui, title)
        self._header(ui, header)
        left = body.cut_left(max(290, body.width * 0.37), 12)
        self._people(ui, left.cut_top(left.height * 0.56, 12))
        panel(ui, left)
        if visit.private:
            self._picture(ui, left.inset(14, 12))
        else:
            left = left.inset(12)
            visit.chat.draw_field(ui, left.cut_bottom(34, 6))
            visit.chat.draw_lines(ui, left)
        footer = body.cut_bottom(52, 12)
        panel(ui, body)
        self._form.draw(ui, body.inset(14, 12))
        self._footer(ui, footer)
        visit.draw_trouble(ui)

    def _header(self, ui: Ui, box: Box) -> None:
        visit, app = self.visit, self.app
        for name, sign, do in (
            (tr("Options"), "options", app.menu.options),
            (tr("How to play"), "help", self.help),
        ):
            button(ui, box.cut_right(44, 8), name, do, icon=sign, icon_only=True)
        if visit.private:
            return
        button(
            ui,
            box.cut_right(44, 8),
            tr("Invite and password"),
            lambda: app.push(_Invitation(visit)),
            icon="lock" if visit.room.locked else "people",
            icon_only=True,
        )
        address = visit.addresses[0]
        button(
            ui,
            box.cut_right(min(300, box.width)),
            address,
            partial(app.copy, address),
            icon="copy",
            elastic=True,
            key="address",
            tip=tr("Copy the address that friends join by"),
        )

    def _people(self, ui: Ui, box: Box) -> None:
        visit, room = self.visit, self.visit.room
        panel(ui, box)
        box = box.inset(12, 10)
        seats = MAX_PLAYERS[room.mode]
        heading(
            ui, box.cut_top(22, 2), tr("Players: {n} of {most}", n=len(room.players), most=seats)
        )
        actions: list[tuple[str, str, Callable[[], object]]] = []
        if visit.is_host and len(room.players) < seats:
            actions.append((tr("Add a bot"), "bot", partial(ask_for_bot, visit)))
        if visit.replica.seat is not None and not visit.private:
            actions.append((tr("Watch"), "eye", self._watch))
        footer = box.cut_bottom(34, 6) if actions else box
        draw_roster(ui, box, visit)
        for (name, sign, do), cell in zip(actions, footer.columns(len(actions), 6), strict=True):
            button(ui, cell, name, do, icon=sign, size=14)

    def _watch(self) -> None:
        """The host is a seat, so giving up the one gives up the other."""
        visit, room = self.visit, self.visit.room
        watch = partial(visit.link.spectate, True)
        if not visit.is_host:
            watch()
            return
        heirs = [p for p in room.players if p.connected and not p.bot and p.seat != room.host]
        if heirs:
            name = min(heirs, key=lambda player: player.seat).name
            sentence = tr("A spectator cannot be the host: {name} would take over.", name=name)
        else:
            sentence = tr("A spectator cannot start a round: the next to take a seat would.")
        answers = [Answer(tr("Watch"), watch, grave=True), Answer(tr("Cancel"))]
        self.app.push(Question(self.app, tr("Stop being the host?"), sentence, answers))

    def _picture(self, ui: Ui, box: Box) -> None:
        tagline = tr(self.visit.view_type.tagline)
        label(ui, box.cut_bottom(24, 6), tagline, size=14, colour=ui.theme.muted, align="center")
        emblem(ui, box.centred(160, 160), self.visit.room.game)

    def _footer(self, ui: Ui, box: Box) -> None:
        visit, room, me = self.visit, self.visit.room, self.visit.replica.me
        main = box.cut_right(190, 12)
        if visit.is_host:
            name = tr("Next round") if room.in_series else tr("Start")
            button(
                ui,
                main,
                name,
                visit.start,
                icon="play",
                size=18,
                default=True,
                enabled=not visit.starting,
            )
        elif me is None:
            sit = partial(visit.link.spectate, False)
            button(ui, main, tr("Take a seat"), sit, size=18, default=True)
        else:
            ready_button(ui, main, visit, 18)
        if visit.is_host and room.in_series:
            button(ui, box.centred(220, 40), tr("Give up the series"), self._ask_to_end_series)
            return
        first, second = box.inset(4, 4).rows(2)
        label(ui, first, visit.view_type.describe(room.settings), bold=True, elastic=True)
        label(ui, second, self._state(), size=13, colour=ui.theme.muted)

    def _state(self) -> str:
        visit, room = self.visit, self.visit.room
        guests = [player for player in room.players if player.seat != room.host]
        if visit.starting:
            return tr("Making the board…")
        if not visit.is_host:
            return tr("The host starts the round")
        if guests:
            return tr("{n} of {all} ready", n=sum(p.ready for p in guests), all=len(guests))
        if not visit.private:
            return tr("Waiting for friends to join")
        return "" if room.ranked else tr("This round sets no record")

    def _ask_to_end_series(self) -> None:
        end = partial(self.visit.link.configure, end_series=True)
        answers = [Answer(tr("Give up the series"), end, grave=True), Answer(tr("Cancel"))]
        sentence = tr("Nobody wins it, and the tally starts again.")
        self.app.push(Question(self.app, tr("Give up the series"), sentence, answers))


def ready_button(ui: Ui, box: Box, visit: "VisitScene", size: float) -> None:
    ready = bool(visit.replica.me and visit.replica.me.ready)
    button(
        ui,
        box,
        tr("Ready") if ready else tr("I'm ready"),
        partial(visit.link.ready, not ready),
        icon="check" if ready else None,
        colour=ui.theme.green if ready else None,
        size=size,
        default=True,
        key="ready",
    )


class _Invitation(Dialog):
    """Every address of the room, and who may come in."""

    def __init__(self, visit: "VisitScene") -> None:
        super().__init__(visit.app)
        self.visit = visit

    def draw(self, ui: Ui) -> None:
        visit, room = self.visit, self.visit.room
        listing = 44 * min(3, len(visit.addresses))
        box = self.frame(ui, tr("Invite and password"), 460, 172 + listing)
        words = tr(
            "Friends on your network see this room in their menu, or can type {code}. "
            "Others paste an address:",
            code=visit.replica.code,
        )
        paragraph(ui, box.cut_top(68), words)
        with scroll(ui, box.cut_top(listing, 10), "addresses") as rows:
            for address in visit.addresses:
                copy = partial(self.app.copy, address)
                button(ui, rows.cut_top(38, 6), address, copy, icon="copy", elastic=True)
        hide = tr("Leave out of room lists")
        toggle(ui, box.cut_top(40, 8), hide, room.unlisted, self._unlist, enabled=visit.is_host)
        row = box.cut_top(40)
        name = tr("Change") if room.locked else tr("Set a password")
        button(ui, row.cut_right(170, 8), name, self._ask, icon="lock", enabled=visit.is_host)
        label(ui, row, tr("A password is needed") if room.locked else tr("Anyone may join"))

    def _unlist(self, unlisted: bool) -> None:
        self.visit.link.configure(unlisted=unlisted)

    def _ask(self) -> None:
        self.app.push(
            Prompt(
                self.app,
                tr("Password"),
                tr("New players will need it to join. Leave it empty for none."),
                Editor(limit=MAX_PASSWORD, secret=True),
                lambda typed: self.visit.link.configure(password=typed),
            )
        )
