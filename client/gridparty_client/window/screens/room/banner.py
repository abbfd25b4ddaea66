"""The banner that says that the connection is in trouble."""

from gridparty_client.window.graphics.theme import ink_on
from gridparty_client.window.widgets import Ui, icon, label, panel


def draw_banner(ui: Ui, words: str | None) -> None:
    """Across the top, clear of the board and of the buttons in the corners."""
    if words:
        box, ink = ui.window.inset(112, 10).cut_top(48).centred(720, 48), ink_on(ui.theme.yellow)
        ui.spoil()
        panel(ui, box, ui.theme.yellow, radius=11)
        icon(ui, box.cut_left(48), "wifi", ink)
        label(ui, box.inset(6, 0).moved(-12, 0), words, colour=ink, bold=True, align="center")
