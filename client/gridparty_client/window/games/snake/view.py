"""Snake in the window."""

from collections.abc import Sequence

import pygame

from gridparty.games.base import BoardView, Direction, Json
from gridparty.games.snake.settings import START_LENGTH
from gridparty.protocol.messages import Diff, Error, Standing
from gridparty_client.profile.i18n import N_, tr
from gridparty_client.window.games.base import Key, Number, Role, Stat, Toggle, View, ViewContext
from gridparty_client.window.games.snake import emblems, miniature
from gridparty_client.window.games.snake.picture import SnakePicture
from gridparty_client.window.graphics.theme import Theme

_STEERING: dict[int, Direction] = {
    pygame.KSCAN_UP: "up",
    pygame.KSCAN_W: "up",
    pygame.KSCAN_LEFT: "left",
    pygame.KSCAN_A: "left",
    pygame.KSCAN_DOWN: "down",
    pygame.KSCAN_S: "down",
    pygame.KSCAN_RIGHT: "right",
    pygame.KSCAN_D: "right",
}
_SETTLE_MS = 600
"""How long after a tick is due the picture may still be moving."""


class SnakeView(View):
    tagline = N_("Eat, grow, and touch nothing")
    how_to_play = (
        N_(
            "Steer to the food. Each one makes your snake longer and a little faster. "
            "A wall or any snake's body costs a life."
        ),
        N_("Two quick turns are both remembered, so you can make a tight U-turn."),
        N_(
            "In co-op you share a board and your lengths add up; yours is the snake with the "
            "outline. In a race everyone gets the same food, and the first to the target wins."
        ),
    )
    keys = (
        Key(N_("Arrows, WASD"), N_("Steer")),
        Key(N_("Click"), N_("Pause, when alone"), alone=True),
        Key(N_("Esc while paused"), N_("Restart, when alone"), alone=True),
    )
    form = (
        Number("width", N_("Width"), 5, 64),
        Number("height", N_("Height"), 5, 64),
        Number("tick_ms", N_("Step (ms)"), 20, 2000, 10),
        Number("lives", N_("Lives"), 1, 99),
        Number("target", N_("Target length"), START_LENGTH + 1, 4096, none=N_("Full board")),
        Toggle("speed_up", N_("Speed up")),
        Toggle("wrap", N_("No walls")),
        Toggle("step_on_key", N_("Keys step at once")),
        Toggle("reverse_kills", N_("Reversing kills")),
    )
    score_label = N_("Length")
    share_label = N_("Eaten")
    solo_pause = N_("P or a click goes on. Esc restarts.")

    def __init__(self, context: ViewContext, board: BoardView, number: int, role: Role) -> None:
        super().__init__(context, board, number, role)
        seat = context.seat if role == "play" else None
        self._picture = SnakePicture(context, board, seat)
        self._changed_ms = context.now_ms

    @classmethod
    def draw_emblem(cls, surface: pygame.Surface, rect: pygame.Rect, theme: Theme) -> None:
        emblems.emblem(surface, rect, theme)

    @classmethod
    def describe(cls, settings: Json) -> str:
        parts = [f"{settings.get('width', 15)}×{settings.get('height', 15)}"]
        if settings.get("step_on_key"):
            parts.append(tr("keys step"))
        if settings.get("wrap"):
            parts.append(tr("no walls"))
        if target := settings.get("target"):
            parts.append(tr("to {n}", n=target))
        return " · ".join(parts)

    @classmethod
    def progress(cls, status: Json, settings: Json) -> float | None:
        if not (target := settings["target"]):
            return None
        return min(1.0, max(0.0, float(status["score"] - START_LENGTH) / (target - START_LENGTH)))

    @classmethod
    def figures(cls, standing: Standing) -> Sequence[Stat]:
        labels = {"longest": tr("Longest"), "steps": tr("Steps")}
        figures = standing.figures
        return [Stat(label, str(figures[key])) for key, label in labels.items() if key in figures]

    def on_snapshot(self, board: BoardView) -> None:
        super().on_snapshot(board)
        self._picture.observe(board)
        self._changed_ms = self.context.now_ms

    def on_diff(self, diff: Diff) -> None:
        if self.role != "miniature" and self._picture.observe(self.board):
            self.sound("crash")
        self._changed_ms = self.context.now_ms

    def on_answer(self, n: int, error: Error | None) -> None:
        self._picture.animator.answered(n, refused=error is not None)

    def on_phase(self) -> None:
        self._picture.animator.run()
        self._changed_ms = self.context.now_ms

    def handle(self, event: pygame.Event) -> bool:
        if not self.can_act:
            return False
        if event.type == pygame.KEYDOWN and event.scancode in _STEERING:
            self._picture.animator.press(_STEERING[event.scancode])
            return True
        if self.context.solo and _is_click(event):
            self.context.pause(True)
            return True
        return False

    def handle_paused(self, event: pygame.Event) -> bool:
        if not self.context.solo or self.role != "play":
            return False
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.context.restart()
            return True
        if _is_click(event):
            self.context.pause(False)
            return True
        return False

    def place(self, area: pygame.Rect) -> None:
        super().place(area)
        self._picture.ground.place(
            area, 1 if self.role == "miniature" else self.context.theme.px(6)
        )

    @property
    def board_rect(self) -> pygame.Rect:
        return self._picture.ground.rect

    @property
    def animating(self) -> bool:
        if self.role == "miniature":
            return False
        return bool(
            self.context.now_ms - self._changed_ms < self.board.status["tick_ms"] + _SETTLE_MS
        )

    def draw(self, surface: pygame.Surface) -> None:
        if self.role == "miniature":
            ground, snakes = self._picture.ground, self.board.status["snakes"]
            skins = [self._picture.skin(snake["seat"]) for snake in snakes]
            miniature.draw(ground.draw(surface), self.board, skins, ground.classic)
            return
        eaters = self._picture.draw(surface)
        if eaters and (self.role != "play" or self.context.seat in eaters):
            self.sound("eat")

    def draw_paused(self, surface: pygame.Surface, rect: pygame.Rect) -> None:
        snake = self._own or self.board.status["snakes"][0]
        skin = self._picture.skin(snake["seat"])._replace(halo=False)
        emblems.asleep(surface, rect, skin, self.context.theme)

    def stats(self) -> Sequence[Stat]:
        status, settings, own = self.board.status, self.context.settings, self._own
        score = str(status["score"]) + (f"/{settings['target']}" if settings["target"] else "")
        if len(status["snakes"]) == 1:
            stats = [Stat(tr("Length"), score)]
        else:
            stats = [Stat(tr("Length"), str(own["length"]))] if own else []
            stats.append(Stat(tr("Team"), score))
        stats.append(Stat(tr("Speed"), tr("{n}/s", n=f"{1000 / status['tick_ms']:.1f}")))
        if own and settings["lives"] > 1:
            stats.append(Stat(tr("Lives"), str(own["lives"]), alert=own["lives"] <= 1))
        if self.context.solo and self.context.best_score:
            stats.append(Stat(tr("Best"), str(max(self.context.best_score, status["score"]))))
        return stats[:4]

    def caption(self) -> str:
        own = self._own
        if self.role != "play" or own is None or self.board.over:
            return ""
        if not own["lives"]:
            return tr("You have no lives left. Your team plays on.")
        if not own["alive"]:
            return tr("Your snake is coming back…")
        return "" if own["n"] else tr("Steer with the arrows or WASD.")

    @property
    def _own(self) -> Json | None:
        """The snake that the status bar is about: this player's, or the only one."""
        snakes: list[Json] = self.board.status["snakes"]
        own = (snake for snake in snakes if snake["seat"] == self.context.seat or len(snakes) == 1)
        return next(own, None)


def _is_click(event: pygame.Event) -> bool:
    return event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
