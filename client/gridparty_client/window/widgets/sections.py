"""Parts of the window that are left as they are while only a board moves.

Drawing the bars around a board costs more than drawing the board, and they seldom change.
"""

from collections.abc import Callable
from dataclasses import dataclass

from gridparty_client.window.graphics.theme import Colour
from gridparty_client.window.widgets.core import Control, Region, Ui
from gridparty_client.window.widgets.geometry import Box


@dataclass(slots=True)
class _Section:
    look: object
    controls: list[Control]
    regions: list[Region]
    texts: list[str]


def section(
    ui: Ui,
    box: Box,
    key: str,
    look: object,
    draw: Callable[[Box], object],
    ground: Colour | None = None,
) -> None:
    """Call `draw` on a cleared `box`, unless the last frame's pixels there are still right.

    They are if `ui.intact` holds, and `look`, which is all that `draw` depends on, is the same.
    """
    kept: _Section | None = ui.memory.get(f"section:{key}")
    if ui.intact and kept and kept.look == look:
        ui.controls += kept.controls
        ui.regions += kept.regions
        ui.texts += kept.texts
        return
    if ui.intact:
        ui.surface.fill(ground or ui.theme.background, ui.pixels(box))
    controls, regions, texts = len(ui.controls), len(ui.regions), len(ui.texts)
    draw(box.inset())
    ui.memory[f"section:{key}"] = _Section(
        look, ui.controls[controls:], ui.regions[regions:], ui.texts[texts:]
    )
