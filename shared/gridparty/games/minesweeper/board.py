"""The rules of play on one board."""

import base64
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

from pydantic import PlainSerializer, PlainValidator

from gridparty.errors import Refusal
from gridparty.games.base import Board, Change, Json, Move
from gridparty.games.minesweeper import tiles
from gridparty.games.minesweeper.actions import Chord, Mark, Reveal
from gridparty.games.minesweeper.cells import EXPLODED, MARKS
from gridparty.games.minesweeper.grid import neighbours
from gridparty.games.minesweeper.tiles import CONTENT, COVER, COVERS, FLAGGED, MINED, OPEN

FLAG_GUARD_MS = 500
"""How long teammates cannot take a new flag away: their click was meant to place it too."""
RACE_PENALTY_MS = 10_000

Tiles = Annotated[
    bytearray,
    PlainValidator(lambda text: bytearray(base64.b64decode(text))),
    PlainSerializer(lambda data: base64.b64encode(data).decode(), return_type=str),
]


class Puzzle(NamedTuple):
    """What a player could see, for a hint."""

    width: int
    height: int
    mines: int
    cells: bytes
    fatal: int | None = None
    """The mine that lost the board. `cells` is then the board just before that move."""
    safe_start: bool = False
    """Whether the next reveal is a classic board's first."""


@dataclass(slots=True)
class Effort:
    """What one player has done. `clicks` counts the moves that changed something."""

    opened: int = 0
    clicks: int = 0
    hits: int = 0


@dataclass(slots=True, kw_only=True)
class MinesweeperBoard(Board):
    tiles: Tiles
    mines: int
    lives: int
    hit_penalty_ms: int = 0
    spares: list[int] = field(default_factory=list)
    """Where mines go to get out of the way of a classic board's first reveal."""
    given: int = 0
    """How many cells were open from the start."""
    flags: dict[int, tuple[int, int]] = field(default_factory=dict)
    """Who placed each flag, and when."""
    exploded: dict[int, int] = field(default_factory=dict)
    """Who hit each exploded mine."""
    efforts: dict[int, Effort] = field(default_factory=dict)
    fatal: list[int] = field(default_factory=list)
    """The cells that the losing move opened, a mine first."""
    bbbv: int | None = None
    """Set when the round ends, from which moment nothing is hidden."""

    def cells(self) -> list[int]:
        if self.bbbv is None:
            looks = tiles.IN_PLAY
        else:
            looks = tiles.AFTER_WIN if self.outcome == "won" else tiles.AFTER_LOSS
        return list(self.tiles.translate(looks))

    def status(self) -> Json:
        return {
            "outcome": self.outcome,
            "score": self.score,
            "mines_left": self.mines - len(self.flags) - len(self.exploded),
            "lives": self.lives,
            "safe": len(self.tiles) - self.mines,
        }

    def details(self) -> Json:
        owners = {str(cell): seat for cell, (seat, _) in self.flags.items()}
        return {"owners": owners | {str(cell): seat for cell, seat in self.exploded.items()}}

    def play(self, move: Move) -> Change | None:
        action = move.action
        if type(action) is Mark:
            change = self._mark(self._cell(action), action.mark, move)
        elif type(action) is Reveal:
            change = self._reveal(self._cell(action), move.seat)
        elif type(action) is Chord:
            change = self._chord(self._cell(action), move.seat)
        else:
            raise Refusal("bad_action", "That is not a Minesweeper move.")
        if change:
            self._effort(move.seat).clicks += 1
        return change

    def close(self) -> None:
        Board.close(self)
        self.bbbv = tiles.bbbv(tiles.mines_of(self.tiles), self.width)

    def share(self, seat: int) -> int:
        return self.efforts.get(seat, Effort()).opened

    def figures(self, seat: int, time_ms: int) -> dict[str, int | float]:
        effort = self.efforts.get(seat, Effort())
        figures: dict[str, int | float] = {"bbbv": self.bbbv or 0}
        if self.outcome == "won" and self.bbbv:
            if time_ms > 0:
                figures["bbbv_per_s"] = round(self.bbbv * 1000 / time_ms, 2)
            if self.efforts.keys() == {seat}:
                # 3BV counts the opening that was given, so that counts as a click too.
                figures["efficiency"] = round(self.bbbv / (effort.clicks + bool(self.given)), 2)
        flags = sum(owner == seat for owner, _ in self.flags.values())
        return figures | {"flags": flags, "hits": effort.hits}

    def puzzle(self) -> Puzzle | None:
        if not self.fatal and self.over:
            return None
        before = self.tiles.copy()
        for cell in self.fatal:
            before[cell] &= CONTENT
        seen = bytes(before.translate(tiles.IN_PLAY))
        fatal = self.fatal[0] if self.fatal else None
        return Puzzle(self.width, self.height, self.mines, seen, fatal, bool(self.spares))

    def _cell(self, action: Reveal | Chord | Mark) -> int:
        x, y = action.x, action.y
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise Refusal("bad_action", "That cell is off the board.")
        if self.outcome != "playing":
            raise Refusal("bad_action", "This board is finished.")
        return y * self.width + x

    def _effort(self, seat: int) -> Effort:
        return self.efforts.get(seat) or self.efforts.setdefault(seat, Effort())

    def _mark(self, cell: int, mark: str, move: Move) -> Change | None:
        tile, wanted = self.tiles[cell], COVERS[mark]
        cover = tile & COVER
        if cover in (wanted, OPEN):
            return None
        if cover == FLAGGED:
            owner, placed_ms = self.flags[cell]
            # Before the start the clock stands still, and the guard would never lift.
            if owner != move.seat and self.started and move.now_ms - placed_ms < FLAG_GUARD_MS:
                return None
            del self.flags[cell]
        elif wanted == FLAGGED:
            self.flags[cell] = (move.seat, move.now_ms)
        self.tiles[cell] = wanted | tile & CONTENT
        return Change(((cell, MARKS[mark]),))

    def _reveal(self, cell: int, seat: int) -> Change | None:
        if self.tiles[cell] >= FLAGGED:
            return None
        if self.spares:
            self._make_room(cell)
        self.started = True
        return self._open([cell], seat)

    def _chord(self, cell: int, seat: int) -> Change | None:
        if self.tiles[cell] & COVER != OPEN or cell in self.exploded:
            return None
        around = neighbours(cell, self.width, self.height)
        accounted = sum(near in self.flags or near in self.exploded for near in around)
        targets = [near for near in around if self.tiles[near] < FLAGGED]
        if accounted != self.tiles[cell] & CONTENT or not targets:
            return None
        return self._open(targets, seat)

    def _open(self, targets: list[int], seat: int) -> Change:
        opened: list[tuple[int, int]] = []
        hits = []
        for cell in targets:
            if self.tiles[cell] & CONTENT == MINED:
                self.tiles[cell] = OPEN | MINED
                self.exploded[cell] = seat
                hits.append((cell, EXPLODED))
            elif self.tiles[cell] < OPEN:
                opened += tiles.uncover(self.tiles, self.width, cell)
        effort = self._effort(seat)
        effort.opened += len(opened)
        self.score += len(opened)
        if hits:
            effort.hits += 1
            self.lives -= 1
            self.penalty_ms += self.hit_penalty_ms
            opened = hits + opened
        if not self.lives:
            self.outcome = "lost"
            self.fatal = [cell for cell, _ in opened]
        elif self.score + self.mines == len(self.tiles):
            self.outcome = "won"
        return Change(opened)

    def _make_room(self, first: int) -> None:
        """Move mines off the first reveal, and off as many of its neighbours as can be."""
        mines = tiles.mines_of(self.tiles)
        around = neighbours(first, self.width, self.height)
        homes = [spare for spare in self.spares if spare != first and spare not in around]
        if mines[first] and not homes:
            homes = self.spares[:1]
        in_the_way = [cell for cell in (first, *around) if mines[cell]]
        for cell, home in zip(in_the_way, homes, strict=False):
            mines[cell], mines[home] = 0, 1
        self.tiles = tiles.with_covers(tiles.lay(mines, self.width), self.tiles)
        self.spares = []
