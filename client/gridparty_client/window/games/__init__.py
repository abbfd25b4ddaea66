"""The registry of views. It names them without importing them, so that the menu opens at once."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from gridparty_client.profile.i18n import N_

if TYPE_CHECKING:
    from gridparty_client.window.games.base import View


@dataclass(frozen=True, slots=True)
class Entry:
    title: str
    path: str

    def load(self) -> "type[View]":
        view: type[View] = resolve_name(f"{__name__}.{self.path}")
        return view


VIEWS: dict[str, Entry] = {
    "minesweeper": Entry(N_("Minesweeper"), "minesweeper:MinesweeperView"),
    "snake": Entry(N_("Snake"), "snake:SnakeView"),
    "2048": Entry(N_("2048"), "twenty48:Twenty48View"),
}
