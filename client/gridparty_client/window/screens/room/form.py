"""The lobby's right half: game, mode, presets and settings. All see it; the host changes it."""

from functools import partial
from typing import TYPE_CHECKING

from gridparty.errors import Refusal
from gridparty.games import GAMES
from gridparty.games.base import Preset
from gridparty.protocol import MAX_SEED
from gridparty_client.profile.i18n import N_, tr
from gridparty_client.window.games import VIEWS
from gridparty_client.window.games.base import Choice, Field, Number, Toggle, View
from gridparty_client.window.graphics.theme import DARK, ink_on, mix
from gridparty_client.window.screens.room.choices import proposal
from gridparty_client.window.screens.wording import MODES
from gridparty_client.window.widgets import (
    Box,
    Editor,
    Ui,
    button,
    chooser,
    field,
    heading,
    hotspot,
    icon,
    label,
    number,
    outline,
    scroll,
    segments,
    toggle,
)

if TYPE_CHECKING:
    from gridparty_client.window.screens.room.scene import VisitScene

_EVERY_ROUND: tuple[Field, ...] = (
    Number("countdown", N_("Countdown (s)"), 0, 30),
    Number("time_limit", N_("Time limit (s)"), 30, 86_400, 30, none=N_("None")),
)
_RACES: tuple[Field, ...] = (
    Number("rounds", N_("Best of"), 1, 99, 2),
    Number("grace", N_("Time after a win (s)"), 0, 86_400, 10, none=N_("Auto")),
    Choice(
        "show_boards",
        N_("Boards shown to"),
        [("none", N_("Nobody")), ("spectators", N_("Spectators")), ("all", N_("Everyone"))],
    ),
)
_PITCHES = {"coop": N_("One board for the whole team"), "race": N_("The same board each: be first")}
_ROW = 32


def name_setting(refusal: Refusal, view_type: type[View]) -> Refusal:
    """The server knows a setting by its key, and the player by its label in the form."""
    for setting in (*view_type.form, *_EVERY_ROUND, *_RACES):
        if refusal.values.get("field") == setting.key:
            values = refusal.values | {"field": tr(setting.label)}
            return Refusal("bad_settings", refusal.template, **values)
    return refusal


class Form:
    def __init__(self, visit: "VisitScene") -> None:
        self.visit = visit
        self._seed = Editor(limit=MAX_SEED)

    @property
    def _open(self) -> bool:
        return self.visit.is_host and not self.visit.room.in_series

    def draw(self, ui: Ui, box: Box) -> None:
        room, choices = self.visit.room, self.visit.choices
        games = [(name, tr(entry.title)) for name, entry in VIEWS.items()]
        row = box.cut_top(40, 8)
        segments(ui, row, games, room.game, choices.switch_game, enabled=self._open, key="game")
        modes: list[tuple[str, str]] = [("coop", tr(MODES["coop"])), ("race", tr(MODES["race"]))]
        row = box.cut_top(36, 10)
        switch = row.cut_left(170, 12)
        segments(ui, switch, modes, room.mode, choices.switch_mode, enabled=self._open, key="mode")
        label(ui, row, tr(_PITCHES[room.mode]), size=14, colour=ui.theme.muted)
        with scroll(ui, box, f"form:{room.game}") as page:
            self._proposal(ui, page)
            self._presets(ui, page)
            heading(ui, page.cut_top(26, 2), tr("Custom settings"))
            fields = [*self.visit.view_type.form, *_EVERY_ROUND]
            for setting in [*fields, *(_RACES if room.mode == "race" else ())]:
                if not isinstance(setting, Choice) or room.mode in setting.modes:
                    self._setting(ui, page.cut_top(_ROW, 5), setting)
            self._seed_field(ui, page.cut_top(_ROW, 2))

    def _proposal(self, ui: Ui, page: Box) -> None:
        preset, room = proposal(self.visit.room), self.visit.room
        if preset is None or not self._open or preset is self.visit.choices.preset():
            return
        words = tr("For {n} players, try {preset}", n=len(room.players), preset=tr(preset.name))
        pick = partial(self.visit.choices.pick, preset)
        button(ui, page.cut_top(32, 8), words, pick, icon="hint", size=14, key="proposal")

    def _presets(self, ui: Ui, page: Box) -> None:
        presets, current = GAMES[self.visit.room.game].presets, self.visit.choices.preset()
        colours = self.visit.view_type.preset_colours
        for first in range(0, len(presets), 3):
            cells = page.cut_top(50, 6).columns(3, 6)
            for place, (preset, cell) in enumerate(
                zip(presets[first:], cells, strict=False), first
            ):
                colour = colours[place] if place < len(colours) else None
                self._preset(ui, cell, preset, colour, preset is current)

    def _preset(self, ui: Ui, box: Box, preset: Preset, colour: str | None, current: bool) -> None:
        theme, name = ui.theme, tr(preset.name)
        fill = getattr(DARK, colour) if colour else theme.raised
        pick = partial(self.visit.choices.pick, preset)
        face = hotspot(ui, box, name, pick, colour=fill, enabled=self._open, selected=current)
        ink = ink_on(fill) if self._open or current else theme.text
        title, details = face.inset(5, 4).rows(2)
        if current:
            outline(ui, box, theme.text, radius=9, width=2.5)
            icon(ui, title.inset().cut_left(16), "check", ink, 13)
        label(ui, title.inset(12, 0), name, size=14, colour=ink, bold=True, align="center")
        words = self.visit.view_type.describe(preset.settings)
        label(ui, details, words, size=12, colour=mix(ink, fill, 0.2), align="center", elastic=True)

    def _setting(self, ui: Ui, row: Box, setting: Field) -> None:
        name, value = tr(setting.label), self.visit.room.settings.get(setting.key)
        change = partial(self.visit.choices.change, setting.key)
        if isinstance(setting, Toggle):
            toggle(ui, row, name, bool(value), change, enabled=self._open)
            return
        if isinstance(setting, Choice):
            options = [
                (option, tr(words))
                for option, words in setting.options
                if option == value or self.visit.choices.allows(setting.key, option)
            ]
            box = row.cut_right(row.width * 0.58 if len(options) <= 3 else 170, 8)
            chooser(ui, box, options, value, change, enabled=self._open, key=setting.key)
        else:
            number(
                ui,
                row.cut_right(170, 8),
                name,
                None if value is None else round(value),
                change,
                low=setting.low,
                high=setting.high,
                step=setting.step,
                none=setting.none and tr(setting.none),
                enabled=self._open,
            )
        label(ui, row, name)

    def _seed_field(self, ui: Ui, row: Box) -> None:
        seed, name = self.visit.room.next_seed or "", tr("Seed")
        if ui.focus != name:
            self._seed.set(seed)

        def commit() -> None:
            if self._seed.text != seed:
                self.visit.link.configure(seed=self._seed.text)

        box = row.cut_right(row.width * 0.58, 8)
        field(ui, box, name, self._seed, blur=commit, placeholder=tr("Random"), enabled=self._open)
        label(ui, row, name)
