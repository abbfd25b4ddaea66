"""What every screen and dialog is."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

import pygame

from gridparty_client.profile.i18n import tr
from gridparty_client.window.graphics import logo, paint
from gridparty_client.window.widgets import Box, Ui, button, label, panel

if TYPE_CHECKING:
    from gridparty_client.window.app import App


class Scene(ABC):
    """One of the app's stack: open it with `app.push(scene)`.

    A frame is drawn after input, and when `app.redraw` asks for one; otherwise the window sleeps.
    A `GridpartyError` that any method raises is shown as a notice.
    """

    overlay = False
    """Whether the scene under it shows."""

    def __init__(self, app: "App") -> None:
        self.app = app
        self.ui = app.new_ui()

    def update(self) -> None:  # noqa: B027
        """Take in news. Called on each turn of the loop, even under other scenes: keep it cheap."""

    @abstractmethod
    def draw(self, ui: Ui) -> None:
        """Draw everything, background included."""

    def handle(self, event: pygame.Event) -> bool:
        """Take an event, and say whether it was used. Override this to add keys."""
        return self.ui.handle(event)

    def back(self) -> None:
        """Esc was pressed."""
        self.app.pop(self)

    def help(self) -> None:
        """F1 was pressed."""
        self.app.menu.help()

    @property
    def board_rect(self) -> pygame.Rect | None:
        """Where the cells of the scene's large board are, if it shows one."""
        return None

    def may_quit(self) -> bool:
        """The window is being closed. To ask first, say no, and call `app.quit` later."""
        return True

    def close(self) -> None:  # noqa: B027
        """The scene has left the stack."""

    def backdrop(self, ui: Ui) -> Box:
        """Draw the menus' background. Returns the part of the window to lay things out in."""
        ui.intact = False
        ui.surface.blit(logo.backdrop(ui.surface.size, ui.theme))
        return ui.window.inset(18, 16).centred(1040, 720)

    def page(self, ui: Ui, title: str) -> tuple[Box, Box]:
        """Draw a background, a title and a way back. Returns the header's rest, and the body."""
        body = self.backdrop(ui)
        header = body.cut_top(42, 12)
        button(ui, header.cut_left(44, 14), tr("Back"), self.back, icon="back", icon_only=True)
        header.cut_left(label(ui, header, title, size=24, bold=True, elastic=True), 14)
        return header, body


class Dialog(Scene):
    """A panel over a dimmed scene."""

    overlay = True

    def frame(self, ui: Ui, title: str, width: float, height: float) -> Box:
        """Draw the panel around a content of that size, or as near as fits. Returns its box."""
        paint.glass(ui.surface, ui.surface.get_rect(), (10, 8, 24), 165 if ui.theme.dark else 110)
        outer = ui.window.inset(14).centred(width + 44, height + 84)
        panel(ui, outer.inset(-1), ui.theme.line, radius=19)
        panel(ui, outer, radius=18)
        inner = outer.inset(22, 20)
        header = inner.cut_top(32, 12)
        corner = header.cut_right(32, 8)
        button(ui, corner, tr("Close"), self.back, icon="close", icon_only=True, flat=True)
        label(ui, header, title, size=20, bold=True, elastic=True)
        return inner
