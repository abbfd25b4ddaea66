"""A round's boards on screen: one large, and the rest as miniatures, with the ranking.

This knows nothing of connections, so a replay can use it too:

    boards = Boards(VIEWS[game].load(), stage)
    boards.show(number, board)      # for each snapshot
    boards.on_diff(diff)            # for each diff, once it is applied
    boards.draw(ui, box)            # on each frame, and again soon while `boards.animating`
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import pygame

from gridparty.games.base import BoardView
from gridparty.protocol.messages import Diff, Standing
from gridparty_client.profile.i18n import language, tr
from gridparty_client.window.games.base import Role, View, ViewContext
from gridparty_client.window.graphics import paint, text
from gridparty_client.window.graphics.theme import Colour
from gridparty_client.window.widgets import Box, Control, Ui, badge, button, label

FRESH_PER_FRAME = 2
"""Miniatures drawn anew in one frame. In a larger race they take turns."""


@dataclass(slots=True)
class _Card:
    """A miniature's last picture."""

    image: pygame.Surface
    look: object
    """What its view was placed for."""
    caption: object = None
    drawn_ms: float = -math.inf
    stale: bool = True


class Boards:
    def __init__(self, view_type: type[View], context: ViewContext, own: int | None = None) -> None:
        self.view_type, self.context, self.own = view_type, context, own
        self.boards: dict[int, BoardView] = {}
        self.views: dict[int, View] = {}
        """Of the boards whose cells may be seen."""
        self.featured = 0 if context.mode == "coop" else own
        """The number of the large board, if there is one."""
        self.standings: Sequence[Standing] = ()
        """The result, once there is one. It replaces the running ranking."""
        self.winners: list[int] = []
        """Those who have won their board, as they came in."""
        self._cards: dict[int, _Card] = {}
        self._plan: object = None
        self._rects: dict[int, pygame.Rect] = {}
        self._placed: tuple[object, ...] = ()

    @property
    def main(self) -> View | None:
        return None if self.featured is None else self.views.get(self.featured)

    @property
    def others(self) -> list[int]:
        return sorted(number for number in self.boards if number != self.featured)

    @property
    def animating(self) -> bool:
        waiting = any(card.stale for card in self._cards.values())
        return waiting or any(view.animating for view in self.views.values())

    def show(self, number: int, board: BoardView) -> None:
        """Take a board, new or replaced."""
        self.boards[number] = board
        if board.cells and number in self.views:
            self.views[number].on_snapshot(board)
        else:
            self._make_view(number)
        self._note_change(number)

    def on_diff(self, diff: Diff) -> None:
        if view := self.views.get(diff.board):
            view.on_diff(diff)
            self._note_change(diff.board)

    def feature(self, number: int | None) -> None:
        """Make another racer's board the large one, or none."""
        before, self.featured = self.featured, number
        for changed in self.boards.keys() & {before, number}:
            self._make_view(changed)

    def _make_view(self, number: int) -> None:
        self.views.pop(number, None)
        self._cards.pop(number, None)
        role: Role = "play" if number == self.own else "watch"
        if self.boards[number].cells:
            role = role if number == self.featured else "miniature"
            self.views[number] = self.view_type(self.context, self.boards[number], number, role)

    def _note_change(self, number: int) -> None:
        if card := self._cards.get(number):
            card.stale = True
        if (self.boards[number].status.get("outcome") == "won") != (number in self.winners):
            (self.winners.remove if number in self.winners else self.winners.append)(number)

    def ranks(self) -> dict[int, int]:
        """Each racer's place: winners as they came in, then the others by score."""
        final = {standing.seat: standing.rank for standing in self.standings}
        merits = {
            number: (0, self.winners.index(number))
            if number in self.winners
            else (1, -board.status.get("score", 0))
            for number, board in self.boards.items()
        }
        order = sorted(merits.values())
        return {n: final.get(n, order.index(merit) + 1) for n, merit in merits.items()}

    def name_of(self, number: int) -> str:
        gone = (standing.name for standing in self.standings if standing.seat == number)
        return self.context.name_of(number) or next(gone, tr("(left)"))

    def draw(self, ui: Ui, box: Box) -> None:
        """Everything, in one box."""
        box = box.inset()
        if self.others:
            self.draw_gallery(ui, box.cut_right(box.width * 0.4, 12) if self.main else box)
        self.draw_main(ui, box)

    def draw_main(self, ui: Ui, box: Box) -> None:
        if (view := self.main) is None:
            return
        if self.context.mode == "race" and view.role != "play":
            box = box.inset()
            title = box.cut_top(28, 4)
            if self.own is None and self.others:
                everyone = partial(self.feature, None)
                button(ui, title.cut_right(120, 8), tr("Side by side"), everyone, size=14)
            title = title.centred(min(220, title.width), 24)
            badge(ui, title.cut_left(24, 6), self.context.colour_of(view.number), 20)
            label(ui, title, self.name_of(view.number), bold=True, elastic=True)
        area, chosen = ui.pixels(box), self.context.preferences
        placed = (view, area, ui.theme, chosen.skin, chosen.question_marks, language())
        if placed != self._placed:
            self._placed = placed
            view.place(area.copy())
        ui.surface.set_clip(area)
        view.draw(ui.surface)
        ui.surface.set_clip(None)

    def draw_gallery(self, ui: Ui, box: Box, *, intact: bool = False) -> None:
        """The other boards, each in a place of its own, so that the eye can come back to it.

        `intact` says that the last frame's are still on the surface.
        """
        numbers = [number for number in self.others if number in self.views]
        if not numbers:
            return
        ranks = self.ranks()
        own = self.boards.get(self.own) if self.own is not None else None
        choosable = own is None or own.over or self.context.phase == "finished"
        sample = self.boards[numbers[0]]
        plan = (ui.pixels(box), numbers, ui.theme)
        if plan != self._plan:
            cells = map(ui.pixels, _pack(box, len(numbers), sample.width / sample.height))
            self._plan, self._rects = plan, dict(zip(numbers, cells, strict=False))
        rects = self._rects
        for number, rect in rects.items():
            self._prepare(ui, number, rect.size, ranks[number])
        waiting = [number for number in numbers if self._cards[number].stale]
        waiting.sort(key=lambda number: self._cards[number].drawn_ms)
        for turn, number in enumerate(waiting):
            if turn < FRESH_PER_FRAME or self._cards[number].drawn_ms == -math.inf:
                self._paint(ui, number, ranks[number])
                ui.surface.blit(self._cards[number].image, rects[number])
        for number, rect in rects.items():
            if not intact:
                ui.surface.blit(self._cards[number].image, rect)
            if choosable:
                control = Control("button", f"board:{number}", self.name_of(number), rect)
                ui.add(control).activate = partial(self.feature, number)

    def _prepare(self, ui: Ui, number: int, size: tuple[int, int], rank: int) -> None:
        view, card = self.views[number], self._cards.get(number)
        look = (size, ui.theme, self.context.preferences.skin)
        caption = (rank, self.name_of(number), self.context.colour_of(number))
        if card is None or card.look != look:
            card = self._cards[number] = _Card(pygame.Surface(size), look)
            head, edge = _head_height(ui, size), ui.theme.px(3)
            view.place(pygame.Rect(edge, head, size[0] - 2 * edge, size[1] - head - edge))
        card.stale = card.stale or card.caption != caption or view.animating
        card.caption = caption

    def _paint(self, ui: Ui, number: int, rank: int) -> None:
        card, view, theme, px = self._cards[number], self.views[number], ui.theme, ui.theme.px
        image, status = card.image, self.boards[number].status
        image.fill(theme.background)
        paint.box(image, image.get_rect(), theme.panel, px(8))
        head = _head_height(ui, image.size)
        size, middle = round(head * 0.62), head // 2
        place = text.draw(
            image, str(rank), size, self.tone(ui, number, rank), bold=True, midleft=(px(4), middle)
        )
        mark = paint.badge(self.context.colour_of(number), size)
        left = image.blit(mark, mark.get_rect(midleft=(place.right + px(3), middle))).right + px(3)
        right = image.width - px(4)
        if image.width > px(130):
            score = str(status.get("score", 0))
            right = text.draw(image, score, size, theme.muted, midright=(right, middle)).left - px(
                4
            )
        text.draw(
            image, self.name_of(number), size, theme.text, room=right - left, midleft=(left, middle)
        )
        image.set_clip(view.area)
        card.stale, card.drawn_ms = view.animating, self.context.now_ms
        view.draw(image)
        image.set_clip(None)
        if status.get("outcome") != "playing":
            edge = theme.green if status.get("outcome") == "won" else theme.red
            paint.box(image, image.get_rect(), edge, px(8), px(2))

    def tone(self, ui: Ui, number: int, rank: int) -> Colour:
        lost = self.boards[number].status.get("outcome") == "lost"
        return ui.theme.accent if rank == 1 else ui.theme.muted if lost else ui.theme.text


def _head_height(ui: Ui, size: tuple[int, int]) -> int:
    return max(ui.theme.px(18), min(ui.theme.px(28), size[1] // 8))


def _pack(box: Box, count: int, aspect: float) -> list[Box]:
    """The grid that gives `count` boards, each under a caption, the most room."""
    gap, head = 6, 22

    def board_width(columns: int) -> float:
        rows = math.ceil(count / columns)
        return min(
            (box.width + gap) / columns - gap, ((box.height + gap) / rows - gap - head) * aspect
        )

    columns = max(range(1, count + 1), key=board_width)
    rows, width = math.ceil(count / columns), board_width(columns)
    height = rows * (width / aspect + head + gap) - gap
    return box.centred(columns * (width * 1.25 + gap) - gap, height).grid(columns, rows, gap)
