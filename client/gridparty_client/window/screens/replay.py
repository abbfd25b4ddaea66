"""The replay viewer."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from gridparty.errors import BadFile, GridpartyError
from gridparty.replay import Replay, read_replay, verify_replay
from gridparty.replay.reading import MAX_BYTES
from gridparty_client.connection.background import Job
from gridparty_client.connection.jobs import explained
from gridparty_client.profile.folders import read_file
from gridparty_client.profile.i18n import N_, tr
from gridparty_client.window.games import VIEWS
from gridparty_client.window.screens.base import Dialog, Scene
from gridparty_client.window.screens.replay_player import SPEEDS, ReplayPlayer
from gridparty_client.window.widgets import (
    Box,
    Ui,
    badge,
    button,
    icon,
    label,
    panel,
    paragraph,
    slider,
)

if TYPE_CHECKING:
    from gridparty_client.window.app import App

SKIP_MS = 5000
KEYS = (
    (N_("Space"), N_("Play or pause")),
    (N_("Left, Right"), N_("One step back or on")),
    (N_("Page Up, Page Down"), N_("Five seconds back or on")),
    (N_("Home, End, 0 to 9"), N_("Jump along the round")),
    (N_("Up, Down"), N_("Faster or slower")),
    (N_("Enter"), N_("Enlarge the next racer's board")),
)


def clock(ms: float, places: int = 1) -> str:
    """1:05.3"""
    units = max(0, int(ms)) // 10 ** (3 - places)
    seconds, fraction = divmod(units, 10**places)
    return f"{seconds // 60}:{seconds % 60:02}.{fraction:0{places}}"


class ReplayScene(Scene):
    """`source` is a file, its bytes, or the job of `BackgroundClient.fetch_replay`.

    Reading and verifying happen behind the window, and a failure is explained in the scene.
    """

    def __init__(self, app: "App", source: Path | bytes | Job[bytes]) -> None:
        super().__init__(app)
        self.reel: ReplayPlayer | None = None
        self.failure: GridpartyError | None = None
        self._job = source if isinstance(source, Job) else None
        self._read: Future[Replay] = Future()
        self._verdict: Future[GridpartyError | None] = Future()
        self._verdict.add_done_callback(lambda _: app.wake())
        self._judged = False
        self._drawn_ms = app.now_ms
        if not isinstance(source, Job):
            self._open(source)

    def _open(self, source: Path | bytes) -> None:
        def work() -> None:
            try:
                data = read_file(source, MAX_BYTES) if isinstance(source, Path) else source
                self._read.set_result(replay := read_replay(data))
                self.app.wake()
                verify_replay(replay)
                self._verdict.set_result(None)
            except Exception as error:
                self._verdict.set_result(explained(error))

        threading.Thread(target=work, name="replay", daemon=True).start()

    def update(self) -> None:
        if (job := self._job) and not job.waiting:
            self._job, self.failure = None, job.error
            if job.value is not None:
                self._open(job.value)
            self.app.redraw()
        if self._verdict.done() and not self._judged:
            self._judged = True
            self.failure = None if self._read.done() else self._verdict.result()
            self.app.redraw()
        try:
            if self.reel is None and self.failure is None and self._read.done():
                self.reel = ReplayPlayer(self._read.result(), self.app.preferences, self.app.sound)
                self._drawn_ms = self.app.now_ms
                self.app.redraw()
            if self.reel and self.reel.preparing:
                self.reel.prepare()
                self.app.wake()
        except BadFile as error:
            self._give_up(error)

    def _give_up(self, error: BadFile) -> None:
        self.reel, self.failure = None, error
        self.app.redraw()

    def close(self) -> None:
        if self._job:
            self._job.cancel()

    def help(self) -> None:
        self.app.push(_Keys(self.app))

    @property
    def board_rect(self) -> pygame.Rect | None:
        view = self.reel.boards.main if self.reel else None
        return view.board_rect if view else None

    def handle(self, event: pygame.Event) -> bool:
        reel, view = self.reel, self.reel.boards.main if self.reel else None
        if reel and event.type == pygame.KEYDOWN and self._key(reel, event.key):
            return True
        if self.ui.handle(event):
            return True
        outside = event.type == pygame.MOUSEBUTTONDOWN and not (
            view and view.area.collidepoint(event.pos)
        )
        return bool(view and not outside and view.handle(event))

    def _key(self, reel: ReplayPlayer, key: int) -> bool:
        end_ms = reel.playback.duration_ms
        keys: dict[int, Callable[[], None]] = {
            pygame.K_p: reel.toggle,
            pygame.K_LEFT: partial(reel.step, -1),
            pygame.K_RIGHT: partial(reel.step, 1),
            pygame.K_UP: partial(reel.change_speed, 1),
            pygame.K_DOWN: partial(reel.change_speed, -1),
            pygame.K_PAGEUP: partial(reel.seek, reel.clock_ms - SKIP_MS),
            pygame.K_PAGEDOWN: partial(reel.seek, max(0, reel.clock_ms) + SKIP_MS),
            pygame.K_HOME: partial(reel.seek, 0),
            pygame.K_END: partial(reel.seek, end_ms + 1),
            **{pygame.K_0 + tenth: partial(reel.seek, end_ms * tenth / 10) for tenth in range(10)},
        }
        if self.ui.focused is None:
            keys |= {pygame.K_SPACE: reel.toggle, pygame.K_RETURN: partial(_feature_next, reel)}
        if key in keys:
            keys[key]()
        return key in keys

    def draw(self, ui: Ui) -> None:
        elapsed_ms, self._drawn_ms = self.app.now_ms - self._drawn_ms, self.app.now_ms
        if self.reel:
            try:
                self.reel.context.theme = ui.theme
                self.reel.run(min(elapsed_ms, 100))
            except BadFile as error:
                self._give_up(error)
        if self.reel is None:
            _, body = self.page(ui, tr("Replay"))
            fault = self.failure
            sentence = tr(fault.template, **fault.values) if fault else tr("Opening the replay…")
            paragraph(ui, body.centred(560, 160), sentence, size=17, align="center")
            return
        ui.surface.fill(ui.theme.background)
        page = ui.window.inset(14, 12)
        self._draw_header(ui, page.cut_top(42, 8), self.reel)
        _draw_transport(ui, page.cut_bottom(54, 8), self.reel)
        self._draw_status(ui, page.cut_bottom(26, 6), self.reel)
        self.reel.boards.draw(ui, page)
        if self.reel.busy:
            self.app.redraw()

    def _draw_header(self, ui: Ui, box: Box, reel: ReplayPlayer) -> None:
        setup, theme = reel.replay.setup, ui.theme
        button(ui, box.cut_left(44, 14), tr("Back"), self.back, icon="back", icon_only=True)
        button(ui, box.cut_right(44, 10), tr("Keys"), self.help, icon="help", icon_only=True)
        if self._judged:
            sound = self._verdict.result() is None
            mark, colour = box.cut_right(130, 6), theme.green if sound else theme.red
            verdict = tr("Verified") if sound else tr("Does not hold")
            mark.cut_right(label(ui, mark, verdict, size=14, colour=colour, align="right"), 4)
            icon(ui, mark.cut_right(18), "check" if sound else "close", colour, 16)
        title = tr(VIEWS[setup.game].title)
        box.cut_left(label(ui, box, title, size=22, bold=True, elastic=True), 14)
        about = [reel.boards.view_type.describe(setup.settings)]
        if len(reel.replay.players) > 1:
            about.append(tr("Race") if setup.mode == "race" else tr("Co-op"))
        label(ui, box, " · ".join(filter(None, about)), colour=theme.muted, elastic=True)

    def _draw_status(self, ui: Ui, box: Box, reel: ReplayPlayer) -> None:
        box, theme = box.inset(6, 0), ui.theme
        if self._judged and (fault := self._verdict.result()):
            sentence = tr(fault.template, **fault.values)
            label(ui, box, sentence, size=13, colour=theme.red, elastic=True)
            return
        for stat in reversed(reel.boards.main.stats() if reel.boards.main else ()):
            colour = theme.red if stat.alert else None
            figure = partial(label, ui, box, align="right", elastic=True)
            box.cut_right(figure(stat.value, bold=True, colour=colour), 5)
            box.cut_right(figure(stat.label, size=13, colour=theme.muted), 16)
        if reel.playback.finished and reel.replay.standings:
            box.cut_left(label(ui, box, _outcome(reel.replay), bold=True, elastic=True), 16)
        for player in reel.replay.players if reel.replay.setup.mode == "coop" else ():
            if box.width > 60:
                badge(ui, box.cut_left(18, 5), player.colour, 16)
                box.cut_left(label(ui, box, player.name, size=14, elastic=True), 12)


def _outcome(replay: Replay) -> str:
    best = replay.standings[0]
    time = clock(best.time_ms, 2)
    if replay.setup.mode == "coop" or len(replay.standings) == 1:
        won = best.outcome == "won"
        return tr("Won in {time}", time=time) if won else tr("Ended at {time}", time=time)
    names = ", ".join(line.name for line in replay.standings if line.rank == 1)
    if best.outcome == "won":
        return tr("First: {names}, in {time}", names=names, time=time)
    return tr("First: {names}, with {score}", names=names, score=best.score)


def _feature_next(reel: ReplayPlayer) -> None:
    if len(reel.boards.boards) > 1:
        order = [None, *sorted(reel.boards.boards), None]
        reel.boards.feature(order[order.index(reel.boards.featured) + 1])


def _draw_transport(ui: Ui, box: Box, reel: ReplayPlayer) -> None:
    panel(ui, box)
    box, end_ms = box.inset(8), reel.playback.duration_ms
    key = partial(button, ui, icon_only=True)
    key(box.cut_left(38, 4), tr("Step back"), partial(reel.step, -1), icon="previous")
    name, picture = (tr("Pause"), "pause") if reel.playing else (tr("Play the replay"), "play")
    key(box.cut_left(52, 4), name, reel.toggle, icon=picture, colour=ui.theme.accent, key="play")
    key(box.cut_left(38, 10), tr("Step on"), partial(reel.step, 1), icon="next")
    faster, slower = partial(reel.change_speed, 1), partial(reel.change_speed, -1)
    key(box.cut_right(38), tr("Faster"), faster, icon="faster", enabled=reel.speed < SPEEDS[-1])
    label(ui, box.cut_right(54), f"{reel.speed:g}×", bold=True, align="center")
    key(box.cut_right(38, 8), tr("Slower"), slower, icon="slower", enabled=reel.speed > SPEEDS[0])
    label(ui, box.cut_left(62, 2), clock(reel.clock_ms), bold=True, align="right", elastic=True)
    label(ui, box.cut_right(62, 2), clock(end_ms), colour=ui.theme.muted, elastic=True)
    part = 1 if reel.playback.finished else max(0, reel.clock_ms) / max(1, end_ms)
    slider(ui, box.inset(4, 0), tr("Seek"), part, lambda to: reel.seek(to * (end_ms + 1)))


class _Keys(Dialog):
    def draw(self, ui: Ui) -> None:
        box = self.frame(ui, tr("Keys"), 460, 30 * len(KEYS))
        for keys, meaning in KEYS:
            row = box.cut_top(30)
            label(ui, row.cut_left(190, 10), tr(keys), bold=True, colour=ui.theme.accent)
            label(ui, row, tr(meaning))
