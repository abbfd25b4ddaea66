"""Snake: eat, grow, and touch nothing."""

from collections.abc import Mapping, Sequence

from gridparty.errors import Refusal
from gridparty.games.base import BoardView, Game, Json, Plan, Situation, Variant
from gridparty.games.info import GameInfo
from gridparty.games.snake import bot
from gridparty.games.snake.actions import Turn
from gridparty.games.snake.arena import Arena
from gridparty.games.snake.board import SnakeBoard
from gridparty.games.snake.bodies import follow_bodies
from gridparty.games.snake.placing import capacity
from gridparty.games.snake.settings import PRESETS, START_LENGTH, SnakeSettings


class Snake(Game[SnakeSettings]):
    name = "snake"
    settings_type = SnakeSettings
    board_types = {"snake": SnakeBoard}  # noqa: RUF012
    first_settings = frozenset(
        {
            "width",
            "height",
            "tick_ms",
            "speed_up",
            "step_on_key",
            "reverse_kills",
            "wrap",
            "lives",
            "target",
        }
    )
    first_figures = frozenset({"longest", "steps"})
    info = GameInfo(name=name, title="Snake", tagline="")
    actions = (Turn,)
    presets = PRESETS
    realtime = True

    def settle(self, chosen: SnakeSettings, variant: Variant, players: int) -> SnakeSettings:
        return chosen.settled(variant, players)

    def admit(self, settings: SnakeSettings, variant: Variant, players: int) -> None:
        if variant == "race":
            return
        most = capacity(Arena(settings.width, settings.height, settings.wrap))
        if players > most:
            raise Refusal(
                "bad_settings",
                "A {width}x{height} board has room for {n} snakes. Choose a larger one.",
                width=settings.width,
                height=settings.height,
                n=most,
            )
        if settings.target is not None and settings.target <= START_LENGTH * players:
            raise Refusal(
                "bad_settings",
                "The snakes start with a length of {n} between them. Choose a higher target.",
                n=START_LENGTH * players,
            )

    def board(
        self, settings: SnakeSettings, variant: Variant, seed: str, deal: Json, seats: Sequence[int]
    ) -> SnakeBoard:
        return SnakeBoard.new(settings, seed, seats)

    def follow(self, view: BoardView, seat: int | None, cells: Mapping[int, int]) -> None:
        view.status["bodies"] = follow_bodies(view)

    def think(self, situation: Situation) -> Plan:
        return bot.think(situation)
