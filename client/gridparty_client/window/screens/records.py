"""The records screen: a server's, or those of the games played on this computer."""

from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from gridparty.games import GAMES
from gridparty.games.base import Json
from gridparty.protocol.pages import Record, RecordTable
from gridparty_client.connection.jobs import Source, Tables
from gridparty_client.profile.i18n import tr
from gridparty_client.sdk.address import parse_server
from gridparty_client.window.games import VIEWS
from gridparty_client.window.games.base import Choice, Toggle
from gridparty_client.window.screens.base import Scene
from gridparty_client.window.screens.dialogs import Answer, Prompt, Question
from gridparty_client.window.screens.replay import ReplayScene, clock
from gridparty_client.window.widgets import (
    Box,
    Editor,
    Ui,
    button,
    hotspot,
    icon,
    label,
    panel,
    paragraph,
    scroll,
    segments,
)

if TYPE_CHECKING:
    from gridparty_client.window.app import App

MAX_SHOWN = 100
"""Kinds of round, and records in each."""


@dataclass(slots=True)
class Category:
    """One kind of round, and its records from every source, best first."""

    table: RecordTable
    records: list[tuple[Source, Record]] = field(default_factory=list)

    def merit(self, entry: tuple[Source, Record]) -> tuple[int, int]:
        record = entry[1]
        return (0 if self.table.by == "time" else -record.score), record.time_ms


def categories(tables: Tables) -> list[Category]:
    """The most played first. Games that this version cannot show are left out."""
    found: dict[str, Category] = {}
    for source, table in tables:
        if table.game in VIEWS:
            kind = repr((table.game, table.mode, table.players, sorted(table.settings.items())))
            category = found.setdefault(kind, Category(table))
            category.records += ((source, record) for record in table.records)
    for category in found.values():
        category.records.sort(key=category.merit)
    return sorted(found.values(), key=lambda each: (each.table.players, -len(each.records)))


class RecordsScene(Scene):
    """`address` is a server's, or None for this computer's records. The player can change it."""

    def __init__(self, app: "App", address: str | None = None) -> None:
        super().__init__(app)
        self.game: str = next(iter(VIEWS))
        self.mode: str = "coop"
        self.chosen = 0
        self._load(address)

    def _load(self, address: str | None) -> None:
        self.address = address
        self.categories: list[Category] | None = None
        self.job = self.app.link.fetch_records(address)

    def update(self) -> None:
        if self.categories is None and not self.job.waiting:
            self.categories, self.chosen = categories(self.job.value or []), 0
            if self.categories and not self._shown():
                self.game, self.mode = self.categories[0].table.game, self.categories[0].table.mode
            self.app.redraw()

    def close(self) -> None:
        self.job.cancel()

    def _shown(self) -> list[Category]:
        return [
            each
            for each in self.categories or ()
            if (each.table.game, each.table.mode) == (self.game, self.mode)
        ][:MAX_SHOWN]

    def _choose(self, name: str, value: object) -> None:
        self.chosen = 0
        setattr(self, name, value)

    def _ask_source(self) -> None:
        recent = self.app.preferences.recent_servers[:4]
        answers = [
            Answer(tr("This computer"), partial(self._load, None)),
            *(Answer(address, partial(self._load, address)) for address in recent),
            Answer(tr("Another server…"), self._ask_address),
        ]
        self.app.push(Question(self.app, tr("Whose records?"), "", answers))

    def _ask_address(self) -> None:
        def accept(typed: str) -> None:
            parse_server(typed)
            self._load(typed.strip())

        sentence = tr("The server's address, such as 192.168.1.20:8642.")
        self.app.push(Prompt(self.app, tr("Whose records?"), sentence, Editor(), accept))

    def _watch(self, source: Source, record: Record) -> None:
        self.app.push(ReplayScene(self.app, self.app.link.fetch_replay(record.replay, source)))

    def draw(self, ui: Ui) -> None:
        header, body = self.page(ui, tr("Records"))
        whose = self.address or tr("This computer")
        source = header.cut_right(250)
        button(ui, source, whose, self._ask_source, icon="wifi", elastic=True, key="source")
        filters = body.cut_top(40, 12)
        modes: list[tuple[str, str]] = [("coop", tr("Solo and co-op")), ("race", tr("Race"))]
        choose = partial(self._choose, "mode")
        segments(ui, filters.cut_right(280, 12), modes, self.mode, choose, key="mode")
        games = [(name, tr(entry.title)) for name, entry in VIEWS.items()]
        segments(ui, filters, games, self.game, partial(self._choose, "game"), key="game")
        shown = self._shown()
        if not shown:
            panel(ui, body)
            middle = body.centred(520, 190)
            icon(ui, middle.cut_top(56, 14), "trophy", size=52)
            paragraph(ui, middle, self._why_empty(), size=16, align="center")
            return
        self._draw_categories(ui, body.cut_left(280, 12), shown)
        self._draw_records(ui, body, shown[self.chosen])

    def _why_empty(self) -> str:
        if self.categories is None:
            return tr("Fetching the records…")
        if error := self.job.error:
            return tr(error.template, **error.values)
        return tr(
            "No records here yet. A round counts when it has no bot, hint, pause, typed seed "
            "or board file."
        )

    def _draw_categories(self, ui: Ui, box: Box, shown: list[Category]) -> None:
        panel(ui, box)
        with scroll(ui, box.inset(12, 10), f"kinds:{self.game}:{self.mode}") as rows:
            for place, category in enumerate(shown):
                table, chosen = category.table, place == self.chosen
                title = _title(table)
                face = hotspot(
                    ui,
                    rows.cut_top(52, 4),
                    title,
                    partial(self._choose, "chosen", place),
                    flat=True,
                    selected=chosen,
                    colour=ui.theme.raised if chosen else None,
                    key=f"kind:{place}",
                ).inset(10, 5)
                colour = ui.theme.accent if chosen else None
                label(ui, face.cut_top(23), title, bold=True, colour=colour, elastic=True)
                about = " · ".join([_players(table.players), *_variations(table)])
                label(ui, face, about, size=13, colour=ui.theme.muted, elastic=True)

    def _draw_records(self, ui: Ui, box: Box, category: Category) -> None:
        panel(ui, box)
        box, theme, table = box.inset(12, 10), ui.theme, category.table
        about = " · ".join([_title(table), _players(table.players), *_variations(table)])
        heading = box.inset(10, 2)
        paragraph(ui, heading, about[:300], size=13, colour=theme.muted, gap=8)
        box.cut_top(heading.y - box.y)
        with scroll(ui, box, f"records:{self.game}:{self.mode}:{self.chosen}") as rows:
            for place, (source, record) in enumerate(category.records[:MAX_SHOWN], 1):
                names = ", ".join(record.names)
                watch = partial(self._watch, source, record)
                row = hotspot(
                    ui, rows.cut_top(38, 2), names, watch, flat=True, key=f"record:{place}"
                ).inset(10, 0)
                colour = theme.accent if place == 1 else None
                figure = clock(record.time_ms, 2) if table.by == "time" else str(record.score)
                cell = partial(label, ui, elastic=True)
                cell(row.cut_left(30, 2), str(place), bold=True, colour=colour or theme.muted)
                icon(ui, row.cut_right(18, 10), "play", size=16)
                cell(row.cut_right(84, 10), record.date, size=13, colour=theme.muted, align="right")
                cell(row.cut_right(80, 8), figure, bold=True, colour=colour, align="right")
                cell(row, names)


def _players(count: int) -> str:
    return tr("Solo") if count == 1 else tr("{n} players", n=count)


def _settings(table: RecordTable) -> tuple[Json, Json]:
    """The table's settings with nothing missing, and what they would be if nobody chose any."""
    game = GAMES[table.game]
    usual = game.settle(game.settings_type(), table.mode, table.players).model_dump()
    known = {key: value for key, value in table.settings.items() if key in usual}
    try:
        return game.settings_type.model_validate(usual | known).model_dump(), usual
    except ValueError:
        return usual, usual


def _title(table: RecordTable) -> str:
    return VIEWS[table.game].load().describe(_settings(table)[0])


def _variations(table: RecordTable) -> list[str]:
    """The unusual settings that the title does not show: they tell twin tables apart."""
    view, (settings, usual) = VIEWS[table.game].load(), _settings(table)
    usual |= view.defaults(table.mode)
    words = []
    for item in view.form:
        value = settings[item.key]
        hidden = view.describe(settings | {item.key: usual[item.key]}) == view.describe(settings)
        if value == usual[item.key] or not hidden:
            continue
        if isinstance(item, Toggle):
            shown = tr("on") if value else tr("off")
        elif isinstance(item, Choice):
            shown = tr(dict(item.options).get(value, "")) or str(value)
        else:
            shown = tr(item.none) if value is None and item.none else str(value)
        words.append(f"{tr(item.label)}: {shown}")
    if limit := settings["time_limit"]:
        words.append(tr("{n} s limit", n=f"{limit:g}"))
    return words
