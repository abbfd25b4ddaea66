"""What a host can choose."""

from typing import Literal

from pydantic import Field

from gridparty.errors import Refusal
from gridparty.games.base import Preset, Settings, Variant
from gridparty.games.minesweeper.layout import MAX_SIDE, MIN_SIDE, check_layout, count_mines

MAX_RACE_CELLS = 10_000
LIVES_WITH_COMPANY = 3


class MinesweeperSettings(Settings):
    show_boards: Literal["none", "spectators", "all"] = "none"
    width: int = Field(default=16, ge=MIN_SIDE, le=MAX_SIDE)
    height: int = Field(default=16, ge=MIN_SIDE, le=MAX_SIDE)
    mines: int = Field(default=40, ge=1, le=MAX_SIDE * MAX_SIDE)
    no_guess: bool = True
    lives: int | None = Field(default=None, ge=1, le=MAX_SIDE * MAX_SIDE)
    layout: list[str] | None = Field(default=None, max_length=MAX_SIDE)

    @property
    def size(self) -> int:
        return self.width * self.height


PRESETS = (
    Preset("Beginner", {"width": 9, "height": 9, "mines": 10}),
    Preset("Intermediate", {"width": 16, "height": 16, "mines": 40}, players=1),
    Preset("Expert", {"width": 30, "height": 16, "mines": 99}, players=3),
    Preset("Tiny", {"width": 6, "height": 5, "mines": 1}),
    Preset("Small", {"width": 6, "height": 5, "mines": 3}),
    Preset("Gentle", {"width": 10, "height": 10, "mines": 10}),
    Preset("Tricky", {"width": 10, "height": 10, "mines": 15}),
    Preset("Dense", {"width": 10, "height": 10, "mines": 20}),
    Preset("Wide", {"width": 20, "height": 16, "mines": 60}, players=2),
    Preset("Party", {"width": 50, "height": 30, "mines": 300}, players=5),
    Preset("Duel", {"width": 16, "height": 16, "mines": 40, "lives": 1}),
)


def settle(chosen: MinesweeperSettings, variant: Variant, players: int) -> MinesweeperSettings:
    """`chosen` with its lives, and the size of its layout, filled in."""
    filled = {"lives": chosen.lives or (LIVES_WITH_COMPANY if players > 1 else 1)}
    if (layout := chosen.layout) is not None:
        check_layout(layout)
        filled |= {
            "width": len(layout[0]),
            "height": len(layout),
            "mines": count_mines(layout),
            "no_guess": False,
        }
    settings = chosen.model_copy(update=filled)
    _check(settings, variant)
    return settings


def _check(settings: MinesweeperSettings, variant: Variant) -> None:
    if settings.show_boards == "all":
        raise Refusal(
            "bad_settings", "Minesweeper racers cannot see each other's boards: they are the same."
        )
    if variant == "race" and settings.size > MAX_RACE_CELLS:
        raise Refusal(
            "bad_settings",
            "A race board has at most {most} cells, and this one has {cells}.",
            most=MAX_RACE_CELLS,
            cells=settings.size,
        )
    # A race starts with one safe cell open, and needs another to race for.
    most = settings.size - (2 if variant == "race" and settings.layout is None else 1)
    if settings.mines > most:
        raise Refusal(
            "bad_settings",
            "A {width}x{height} board has room for at most {most} mines.",
            width=settings.width,
            height=settings.height,
            most=most,
        )
