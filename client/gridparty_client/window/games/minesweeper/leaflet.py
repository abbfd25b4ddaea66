"""What the scenes say of Minesweeper: its menu card, help, settings form and figures."""

from collections.abc import Sequence

from gridparty.games.base import Json
from gridparty.games.minesweeper.layout import MAX_SIDE, MIN_SIDE
from gridparty.protocol.messages import Standing
from gridparty_client.profile.i18n import N_, tr
from gridparty_client.window.games.base import Choice, Key, Number, Stat, View


class Leaflet(View):
    tagline = N_("Clear the field by logic alone")
    how_to_play = (
        N_(
            "Open every cell that hides no mine. A number counts the mines in the eight cells "
            "around it."
        ),
        N_(
            "Flag the mines that you are sure of. Once a number has all its flags, click it to "
            "open the rest of its neighbours."
        ),
        N_(
            "A mine costs a life, and 10 seconds in a race. No board needs a guess, unless you "
            "choose Classic."
        ),
    )
    keys = (
        Key(N_("Click, Space"), N_("Open a cell, or around a number")),
        Key(N_("Right click, Ctrl-click, F"), N_("Flag or unflag")),
        Key(N_("Middle or both buttons"), N_("Open around a number")),
        Key(N_("Arrows, WASD"), N_("Choose a cell (Shift: faster)")),
        Key(N_("Shift-click, L"), N_("Tell the team to look here")),
        Key(N_("Wheel, +, -, 0"), N_("Zoom; drag to pan")),
        Key(N_("G"), N_("Go to the last ping or hint")),
    )
    form = (
        Choice("no_guess", N_("Board"), ((True, N_("No guessing")), (False, N_("Classic")))),
        Number("width", N_("Width"), MIN_SIDE, MAX_SIDE),
        Number("height", N_("Height"), MIN_SIDE, MAX_SIDE),
        Number("mines", N_("Mines"), 1, MAX_SIDE * MAX_SIDE - 1),
        Number("lives", N_("Lives"), 1, 99, none=N_("Auto")),
    )
    preset_colours = ("green", "yellow", "red")
    score_label = N_("Cells")
    share_label = N_("Opened")
    hints = True
    verdict = True

    @classmethod
    def describe(cls, settings: Json) -> str:
        size = {key: settings.get(key, "?") for key in ("width", "height", "mines")}
        if size["mines"] == 1:
            return tr("{width}×{height}, 1 mine", **size)
        return tr("{width}×{height}, {mines} mines", **size)

    @classmethod
    def progress(cls, status: Json, settings: Json) -> float | None:
        return min(1.0, float(status.get("score", 0)) / max(1, int(status.get("safe", 1))))

    @classmethod
    def figures(cls, standing: Standing) -> Sequence[Stat]:
        shown = (
            ("bbbv", tr("3BV"), ".0f"),
            ("bbbv_per_s", tr("3BV/s"), ".2f"),
            ("efficiency", tr("Efficiency"), ".0%"),
            ("hits", tr("Mines hit"), ".0f"),
        )
        return [
            Stat(label, format(standing.figures[key], form))
            for key, label, form in shown
            if key in standing.figures
        ]
