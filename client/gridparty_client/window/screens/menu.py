"""The first screen. It is drawn before the games and the network layer have been imported."""

import getpass
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from gridparty.protocol import MAX_NAME
from gridparty_client.launch import Launch
from gridparty_client.profile.i18n import tr
from gridparty_client.profile.preferences import SavedSeat
from gridparty_client.window.games import VIEWS
from gridparty_client.window.graphics import logo
from gridparty_client.window.graphics.theme import ink_on
from gridparty_client.window.screens.base import Scene, Shell
from gridparty_client.window.screens.emblems import emblem
from gridparty_client.window.screens.listing import draw_rooms
from gridparty_client.window.screens.wording import game_and_mode
from gridparty_client.window.widgets import (
    Box,
    Editor,
    Ui,
    button,
    field,
    heading,
    hotspot,
    icon,
    label,
    panel,
    paragraph,
    paragraph_height,
    scroll,
)

if TYPE_CHECKING:
    from gridparty_client.connection.background import FoundRoom, Job
    from gridparty_client.sdk.address import Address
    from gridparty_client.window.screens.join_flow import JoinFlow

PATIENCE_MS = 2500
"""How long the network is searched before the menu says what to check."""


def _login_name() -> str:
    with suppress(OSError, KeyError, ImportError):
        return getpass.getuser()[:MAX_NAME]
    return ""


class MenuScene(Scene):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._name = Editor(app.preferences.name, MAX_NAME)
        self._login = _login_name()
        self._address = Editor(limit=400)
        self._lan: Job[list[FoundRoom]] | None = None
        self._searching_since_ms = app.now_ms

    @property
    def player_name(self) -> str:
        return self._name.text.strip() or self._login or tr("Player")

    # Where it leads.

    @property
    def _entrance(self) -> "JoinFlow":
        self.app.finish_loading()
        from gridparty_client.window.screens.join_flow import JoinFlow

        return JoinFlow(self.app)

    def launch(self, wish: Launch) -> None:
        if wish.name:
            self._name.set(wish.name)
        if wish.kind == "play":
            self._entrance.play(wish)
        elif wish.kind == "host":
            self._entrance.host(wish)
        elif wish.kind == "join":
            self._entrance.join(wish.address or "", wish.password, wish.spectate)
        elif wish.file:
            self.watch(wish.file)

    def join(self, place: "str | Address") -> None:
        self._entrance.join(place)

    def watch(self, file: Path) -> None:
        self.app.finish_loading()
        from gridparty_client.window.screens.replay import ReplayScene

        self.app.push(ReplayScene(self.app, file))

    def records(self, server: str | None = None) -> None:
        self.app.finish_loading()
        from gridparty_client.window.screens.records import RecordsScene

        self.app.push(RecordsScene(self.app, server))

    def options(self) -> None:
        self.app.finish_loading()
        from gridparty_client.window.screens.options import OptionsDialog

        self.app.push(OptionsDialog(self.app))

    def help(self) -> None:
        self.app.finish_loading()
        from gridparty_client.window.screens.guide import GuideDialog

        self.app.push(GuideDialog(self.app))

    def replays(self) -> None:
        self.app.finish_loading()
        from gridparty_client.window.screens.files import ReplayList

        self.app.push(ReplayList(self.app))

    def back(self) -> None:
        self.ui.set_focus(None)

    def _resume(self, seat: SavedSeat) -> None:
        self._entrance.resume(seat)

    def _forget(self, seat: SavedSeat) -> None:
        self.app.preferences.forget_seat(seat.token)
        self.app.save_preferences()

    def _keep_name(self) -> None:
        self.app.preferences.name = self._name.text.strip()

    def _join_typed(self) -> None:
        self.join(self._address.text)
        self._address.select_all()

    def update(self) -> None:
        """The network is searched only while the menu shows."""
        showing = self in self.app.visible()
        if showing and self._lan is None and self.app.loader.done:
            self._lan, self._searching_since_ms = self.app.link.watch_lan(), self.app.now_ms
        elif self._lan and not showing:
            self._lan.cancel()
            self._lan = None

    def close(self) -> None:
        self.ui.set_focus(None)

    # The picture.

    def draw(self, ui: Ui) -> None:
        body = self.backdrop(ui)
        self._header(ui, body.cut_top(58, 10))
        cards = body.cut_top(min(290, body.height * 0.47), 12).columns(len(VIEWS), 12)
        for game, card in zip(VIEWS, cards, strict=True):
            self._card(ui, card, game)
        side = body.cut_right(cards[-1].width, 12)
        self._network(ui, body)
        self._side(ui, side)

    def _header(self, ui: Ui, box: Box) -> None:
        ui.surface.blit(logo.wordmark(ui.theme.px(box.height)), ui.pixels(box))
        row = box.centred(box.width, 40)
        name = tr("Your name")
        hint = self._login or tr("Player")
        field(ui, row.cut_right(170, 10), name, self._name, blur=self._keep_name, placeholder=hint)
        label(ui, row.cut_right(100), name, size=14, colour=ui.theme.muted, align="right")

    def _card(self, ui: Ui, box: Box, game: str) -> None:
        panel(ui, box)
        box = box.inset(12)
        alone, together = box.cut_bottom(42, 8).columns(2, 8)
        tagline, title = box.cut_bottom(20), box.cut_bottom(28, 4)
        label(ui, title, tr(VIEWS[game].title), size=20, bold=True, align="center")
        if self.app.loader.done:
            emblem(ui, box, game)
            words = tr(VIEWS[game].load().tagline)
            label(ui, tagline, words, size=13, colour=ui.theme.muted, align="center")
        play = partial(self.launch, Launch("play", game=game))
        button(ui, alone, tr("Play alone"), play, size=14, key=f"play:{game}")
        host = partial(self.launch, Launch("host", game=game))
        tip = tr("Open a room for your friends")
        button(
            ui,
            together,
            tr("Host"),
            host,
            colour=ui.theme.accent,
            size=14,
            key=f"host:{game}",
            tip=tip,
        )
        ui.default = ui.default or f"play:{game}"

    def _network(self, ui: Ui, box: Box) -> None:
        panel(ui, box)
        box = box.inset(14, 12)
        title = box.cut_top(22, 6)
        icon(ui, title.cut_left(18, 6), "wifi", size=16)
        heading(ui, title, tr("Rooms on your network"))
        typed = box.cut_bottom(38, 8)
        recent = self.app.preferences.recent_servers[:3]
        chips = box.cut_bottom(28, 6) if recent else box
        if self._lan and self._lan.value:
            draw_rooms(ui, box, self._lan.value, self.join)
        else:
            self._nothing_found(ui, box)
        if recent:
            label(ui, chips.cut_left(52, 4), tr("Recent"), size=13, colour=ui.theme.muted)
        for server, chip in zip(recent, chips.columns(3, 6), strict=False):
            button(ui, chip, server, partial(self.join, server), size=12, elastic=True, tip=server)
        go = typed.cut_right(84, 8)
        hint = tr("Paste an address, or type a room's code")
        field(ui, typed, tr("Address"), self._address, submit=self._join_typed, placeholder=hint)
        button(ui, go, tr("Join"), self._join_typed, enabled=bool(self._address.text.strip()))

    def _nothing_found(self, ui: Ui, box: Box) -> None:
        wait_ms = self._searching_since_ms + PATIENCE_MS - self.app.now_ms
        if self._lan and self._lan.error:
            words = tr(self._lan.error.template, **self._lan.error.values)
        elif wait_ms > 0:
            words = tr("Looking for rooms…")
            self.app.redraw(wait_ms)
        else:
            words = tr(
                "No rooms yet. Click Host on a game to open one.\n"
                "Is a friend hosting? Check that you are on the same Wi-Fi, with no VPN, and that "
                "their firewall (on a Mac, Local Network permission) lets gridparty in."
            )
        height = paragraph_height(ui, box.width - 16, words, 14)
        box = box.centred(box.width - 16, height + 1)
        paragraph(ui, box, words, size=14, colour=ui.theme.muted, align="center")

    def _side(self, ui: Ui, box: Box) -> None:
        links = (
            (tr("How to play"), "help", self.help),
            (tr("Options"), "options", self.options),
            (tr("Records"), "trophy", self.records),
            (tr("Replays"), "play", self.replays),
        )
        panel(ui, box)
        box = box.inset(12)
        if seats := self.app.preferences.seats:
            cells = box.cut_bottom(78, 8).grid(2, 2, 6)
            heading(ui, box.cut_top(22, 6), tr("Unfinished games"))
            with scroll(ui, box, "seats") as rows:
                for seat in seats:
                    self._seat(ui, rows.cut_top(48, 6), seat)
        else:
            cells = box.centred(box.width, 240).rows(4, 8)
        for (name, sign, do), cell in zip(links, cells, strict=True):
            button(ui, cell, name, do, icon=None if seats else sign, size=14 if seats else 15)

    def _seat(self, ui: Ui, box: Box, seat: SavedSeat) -> None:
        cross, fill = box.cut_right(28, 2).centred(28, 28), ui.theme.green
        verb = tr("Rejoin") if seat.kind == "guest" else tr("Continue")
        face = hotspot(
            ui, box, verb, partial(self._resume, seat), colour=fill, key=f"seat:{seat.code}"
        )
        first, second = face.inset(10, 4).rows(2)
        title = verb if seat.kind == "solo" else f"{verb} · {seat.code}"
        label(ui, first, title, size=14, colour=ink_on(fill), bold=True, elastic=True)
        what = game_and_mode(seat.game, seat.mode)
        what = what.partition(" · ")[0] if seat.kind == "solo" else what
        label(ui, second, what, size=13, colour=ink_on(fill), elastic=True)
        forget = partial(self._forget, seat)
        button(ui, cross, tr("Forget"), forget, icon="close", icon_only=True, flat=True, size=12)
