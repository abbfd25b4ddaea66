"""The room's chat, which is the same in the lobby and in play."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from gridparty.protocol import MAX_CHAT
from gridparty_client.profile.i18n import tr
from gridparty_client.window.graphics import text
from gridparty_client.window.widgets import Box, Editor, Ui, badge, field, icon, paragraph, scroll

HISTORY = 100
KEY = "chat"
_SIZE, _INDENT = 14, 20


class Line(NamedTuple):
    words: str
    speaker: str | None = None
    """None for news of the room, such as who has come."""
    colour: int | None = None


class ChatBox:
    def __init__(self, send: Callable[[str], object]) -> None:
        self.lines: deque[Line] = deque(maxlen=HISTORY)
        self._editor = Editor(limit=MAX_CHAT)
        self._send = send

    @property
    def news(self) -> object:
        """It changes with each new line."""
        return tuple(self.lines)

    @property
    def drafting(self) -> bool:
        return bool(self._editor.text)

    def draw_lines(self, ui: Ui, box: Box) -> None:
        size = ui.theme.px(_SIZE)
        pitch = text.line_height(size) / ui.theme.scale
        room = int((box.width - _INDENT) * ui.theme.scale)
        with scroll(ui, box, KEY, follow=True) as page:
            for line in self.lines:
                words = line.words if line.speaker is None else f"{line.speaker}: {line.words}"
                row = page.cut_top(len(text.wrap(words, size, room)) * pitch + 2)
                if row.bottom > box.y and row.y < box.bottom:
                    _draw_line(ui, row, line, words, pitch)

    def draw_field(self, ui: Ui, box: Box, *, in_play: bool = False) -> None:
        """In play, sending hands the keyboard back to the board."""

        def submit() -> None:
            if self._editor.text.strip():
                self._send(self._editor.text)
            self._editor.set("")
            if in_play:
                ui.set_focus(None)

        hint = tr("Press T to chat") if in_play and ui.focus != KEY else tr("Say something")
        field(ui, box, tr("Chat"), self._editor, submit=submit, placeholder=hint, key=KEY)


def _draw_line(ui: Ui, row: Box, line: Line, words: str, pitch: float) -> None:
    mark = row.cut_left(_INDENT).cut_top(pitch).moved(-2, 0)
    if line.colour is not None:
        badge(ui, mark, line.colour, 14)
    elif line.speaker is not None:
        icon(ui, mark, "eye", size=14)
    paragraph(ui, row, words, size=_SIZE, colour=None if line.speaker else ui.theme.muted)
