"""The buttons above and below the board."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from gridparty_client.profile.i18n import tr
from gridparty_client.window.games.base import Stat, Tool
from gridparty_client.window.screens.room import status
from gridparty_client.window.widgets import (
    Box,
    Ui,
    button,
    panel,
    paragraph,
    paragraph_height,
    section,
)

if TYPE_CHECKING:
    from gridparty_client.window.screens.room.play import PlayScene

SIDE = 210
"""The width of the column beside the board."""


class Bars:
    def __init__(self, scene: "PlayScene") -> None:
        self.scene, self.visit, self.context = scene, scene.visit, scene.context

    def draw_top(self, ui: Ui, box: Box, stats: list[Stat]) -> None:
        section(ui, box.cut_left(90, 10), "left", None, partial(self._left, ui))
        right = box.cut_right(90, 10)
        status.draw_stats(ui, box, stats)
        section(ui, right, "right", None, partial(self._right, ui))

    def _left(self, ui: Ui, box: Box) -> None:
        menu, guide = box.inset(0, 3).columns(2, 6)
        button(ui, menu, tr("Menu"), self.scene.open_menu, icon="menu", icon_only=True)
        button(ui, guide, tr("How to play"), self.scene.help, icon="help", icon_only=True)

    def _right(self, ui: Ui, box: Box) -> None:
        context, paused = self.context, self.context.phase == "paused"
        restart, pause = box.inset(0, 3).columns(2, 6)
        if self.visit.is_host:
            button(ui, restart, tr("Restart"), context.restart, icon="restart", icon_only=True)
        button(
            ui,
            pause,
            tr("Go on") if paused else tr("Pause"),
            self.scene.toggle_pause,
            icon="play" if paused else "pause",
            icon_only=True,
            enabled=context.seat is not None and context.phase in ("playing", "paused"),
            selected=not paused and context.seat in self.visit.room.paused_by,
            key="pause",
        )

    def draw_bottom(self, ui: Ui, box: Box) -> None:
        view, corner = self.context.boards.main, box.cut_right(SIDE, 12)
        if self.context.phase == "finished":
            self.scene.result.draw_handle(ui, box.centred(200, 40))
        else:
            tools = view.tools() if view and view.role == "play" else ()
            look = [(tool.label, tool.enabled, tool.active) for tool in tools]
            row = box.cut_left(116 * len(tools) + 90 * self.scene.hints)
            section(ui, row, "tools", look, partial(self._tools, ui, tools))
            caption = status.caption(self.context)
            section(ui, box, "caption", caption, partial(_caption, ui, *caption))
        section(ui, corner, "corner", None, partial(self._corner, ui))

    def _tools(self, ui: Ui, tools: Sequence[Tool], box: Box) -> None:
        playing = self.context.phase == "playing"
        for place, tool in enumerate(tools):
            button(
                ui,
                box.cut_left(110, 6),
                tool.label,
                partial(self._use, tool.run),
                size=14,
                enabled=tool.enabled and playing,
                selected=tool.active,
                key=f"tool:{place}",
            )
        if self.scene.hints:
            ask, tip = (
                partial(self._use, self.visit.link.hint),
                tr("A round with a hint sets no record"),
            )
            button(
                ui,
                box.cut_left(84),
                tr("Hint"),
                ask,
                icon="hint",
                size=14,
                enabled=playing,
                tip=tip,
            )

    def _use(self, run: Callable[[], object]) -> None:
        """The keyboard goes back to the board."""
        self.scene.ui.set_focus(None)
        run()

    def _corner(self, ui: Ui, box: Box) -> None:
        if not self.visit.private:
            self.visit.chat.draw_field(ui, box.inset(0, 2), in_play=True)
            return
        name, words = tr("Change settings"), self.visit.view_type.describe(self.context.settings)
        change = partial(self.context.discard, name, self.visit.change_settings)
        button(
            ui, box, words, change, icon="options", size=14, elastic=True, key="settings", tip=name
        )


def _caption(ui: Ui, words: str, urgent: bool, box: Box) -> None:
    """One that is too long for the bar grows upward, on a plate."""
    box = box.inset(6, 0)
    size = 15 if paragraph_height(ui, box.width, words) < 30 else 13
    height = paragraph_height(ui, box.width, words, size)
    if height > box.height:
        box = Box(box.x, box.bottom - height, box.width, height)
        panel(ui, box.inset(-6, -4), radius=9)
        ui.spoil()
    colour = ui.theme.accent if urgent else ui.theme.muted
    paragraph(ui, box.centred(box.width, height), words, size=size, colour=colour, align="center")
