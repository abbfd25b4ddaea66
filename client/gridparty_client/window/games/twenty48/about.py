"""What the menus, the help and the result say about 2048."""

import math
from collections.abc import Sequence

import pygame

from gridparty.games.base import Json
from gridparty.games.twenty48.settings import MAX_SIZE, MIN_SIZE
from gridparty.protocol.messages import Standing
from gridparty_client.profile.i18n import N_, tr
from gridparty_client.window.games.base import Choice, Key, Number, Stat, Toggle, View
from gridparty_client.window.games.twenty48 import art
from gridparty_client.window.graphics.theme import Theme


class About(View):
    """The half of the view that needs no board."""

    tagline = N_("Slide, merge and reach 2048")
    how_to_play = (
        N_(
            "Slide all the tiles one way. Two equal tiles that meet become one of twice the "
            "value, and a new tile appears. Make the target tile to win."
        ),
        N_(
            "A charge removes one tile. You start with one, and earn another for every 1,000 "
            "points. The game is over when nothing can slide and no charge is left."
        ),
        N_(
            "In co-op you share a board: take turns, move freely, or vote on each slide. "
            "In a race everyone gets the same new tiles, and the first to the target wins."
        ),
        N_("Tip: keep your biggest tile in a corner."),
    )
    keys = (
        Key(N_("Arrows, WASD, drag"), N_("Slide the tiles")),
        Key(N_("X"), N_("Choose a tile to remove, or cancel")),
        Key(N_("IJKL, Tab"), N_("Move the marker while choosing")),
        Key(N_("Enter, Space, click"), N_("Remove the marked tile")),
    )
    form = (
        Number("size", N_("Board size"), MIN_SIZE, MAX_SIZE),
        Choice(
            "target",
            N_("Target tile"),
            [*((2**rank, str(2**rank)) for rank in range(6, 18)), (None, N_("Endless"))],
        ),
        Toggle("skills", N_("Charges remove tiles")),
        Number("twos_per_four", N_("New 2s for each 4"), 0, 99),
        Choice(
            "control",
            N_("Who moves"),
            [("turns", N_("Take turns")), ("free", N_("Anyone")), ("vote", N_("Vote"))],
            modes=("coop",),
        ),
    )
    score_label = N_("Score")
    share_label = N_("Points")
    hints = True

    @classmethod
    def draw_emblem(cls, surface: pygame.Surface, rect: pygame.Rect, theme: Theme) -> None:
        grid = art.Grid.within(rect, 2)
        surface.blit(art.still([8, 32, 256, 2048], grid, theme), grid.frame)

    @classmethod
    def defaults(cls, mode: str) -> Json:
        return {"keep_playing": mode == "coop"}

    @classmethod
    def describe(cls, settings: Json) -> str:
        size, target = settings.get("size", 4), settings.get("target", 2048)
        if target is None:
            return tr("{size}×{size}, endless", size=size)
        if target == 2048 and not settings.get("skills", True):
            return tr("{size}×{size}, no charges", size=size)
        return tr("{size}×{size} to {target}", size=size, target=target)

    @classmethod
    def progress(cls, status: Json, settings: Json) -> float | None:
        """By score, since the top tile stands still for longer and longer."""
        if not (target := settings["target"]):
            return None
        if status["outcome"] == "won":
            return 1.0
        usual_score = target * (math.log2(target) - 1)
        return float(min(status["score"] / usual_score, 0.97))

    @classmethod
    def figures(cls, standing: Standing) -> Sequence[Stat]:
        labels = {"top_tile": tr("Top tile"), "moves": tr("Moves")}
        return [
            Stat(label, str(standing.figures[key]))
            for key, label in labels.items()
            if key in standing.figures
        ]
