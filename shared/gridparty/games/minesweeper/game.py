"""Minesweeper's definition."""

from collections.abc import Mapping, Sequence

from gridparty.games.base import Advice, BoardView, Game, Json, Plan, Situation, Variant
from gridparty.games.info import GameInfo
from gridparty.games.minesweeper import bot, hints, tiles
from gridparty.games.minesweeper.actions import Chord, Mark, Reveal
from gridparty.games.minesweeper.board import RACE_PENALTY_MS, MinesweeperBoard, Puzzle
from gridparty.games.minesweeper.cells import EXPLODED, FLAG
from gridparty.games.minesweeper.deal import deal, read_deal
from gridparty.games.minesweeper.layout import to_mines
from gridparty.games.minesweeper.settings import PRESETS, MinesweeperSettings, settle


class Minesweeper(Game[MinesweeperSettings]):
    name = "minesweeper"
    settings_type = MinesweeperSettings
    board_types = {"minesweeper": MinesweeperBoard}  # noqa: RUF012
    first_settings = frozenset({"width", "height", "mines", "no_guess", "lives", "layout"})
    first_figures = frozenset({"bbbv", "bbbv_per_s", "efficiency", "flags", "hits"})
    info = GameInfo(name=name, title="Minesweeper", tagline="")
    actions = (Chord, Mark, Reveal)
    presets = PRESETS
    record_by = "time"

    def settle(
        self, chosen: MinesweeperSettings, variant: Variant, players: int
    ) -> MinesweeperSettings:
        return settle(chosen, variant, players)

    def ranked(self, settings: MinesweeperSettings, variant: Variant) -> bool:
        return settings.show_boards == "none"

    def slow_deal(self, settings: MinesweeperSettings) -> bool:
        return settings.layout is None and (settings.no_guess or settings.size > 500)

    def deal(self, settings: MinesweeperSettings, variant: Variant, seed: str) -> Json:
        if settings.layout is not None:
            return {}
        return deal(settings, variant, seed).model_dump(exclude_defaults=True)

    def board(
        self,
        settings: MinesweeperSettings,
        variant: Variant,
        seed: str,
        deal: Json,
        seats: Sequence[int],
    ) -> MinesweeperBoard:
        dealt = read_deal(deal, settings)
        board = MinesweeperBoard(
            width=settings.width,
            height=settings.height,
            tiles=tiles.lay(to_mines(dealt.layout), settings.width),
            mines=settings.mines,
            lives=settings.lives or 1,
            hit_penalty_ms=RACE_PENALTY_MS if variant == "race" else 0,
            spares=dealt.spares,
            started=variant == "race" or dealt.start is not None,
        )
        if dealt.start is not None:
            board.score = board.given = len(tiles.uncover(board.tiles, board.width, dealt.start))
        return board

    def follow(self, view: BoardView, seat: int | None, cells: Mapping[int, int]) -> None:
        owners = view.status.setdefault("owners", {})
        for cell, value in cells.items():
            if value in (FLAG, EXPLODED):
                owners[str(cell)] = seat
            elif owners:
                owners.pop(str(cell), None)

    def hint(self, puzzle: Puzzle) -> Advice:
        return hints.hint(puzzle)

    def think(self, situation: Situation) -> Plan:
        return bot.think(situation)
