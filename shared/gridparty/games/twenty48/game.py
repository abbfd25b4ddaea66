"""2048: slide the tiles, and merge equal ones until you make the target."""

from collections.abc import Sequence

from gridparty.games.base import Advice, Game, Json, Plan, Situation, Variant
from gridparty.games.info import GameInfo
from gridparty.games.twenty48 import bot
from gridparty.games.twenty48.actions import Remove, Slide
from gridparty.games.twenty48.board import Position, Twenty48Board
from gridparty.games.twenty48.settings import PRESETS, Twenty48Settings, settle
from gridparty.games.twenty48.team import Team


class Twenty48(Game[Twenty48Settings]):
    name = "2048"
    settings_type = Twenty48Settings
    board_types = {"2048": Twenty48Board}  # noqa: RUF012
    first_settings = frozenset(
        {"size", "layout", "twos_per_four", "skills", "target", "keep_playing", "control"}
    )
    first_figures = frozenset({"top_tile", "moves"})
    info = GameInfo(name=name, title="2048", tagline="")
    actions = (Remove, Slide)
    presets = PRESETS

    def settle(self, chosen: Twenty48Settings, variant: Variant, players: int) -> Twenty48Settings:
        return settle(chosen)

    def ranked(self, settings: Twenty48Settings, variant: Variant) -> bool:
        return settings.layout is None

    def board(
        self,
        settings: Twenty48Settings,
        variant: Variant,
        seed: str,
        deal: Json,
        seats: Sequence[int],
    ) -> Twenty48Board:
        team = Team(settings.control if variant == "coop" else "free")
        for seat in sorted(seats):
            team.arrive(seat, 0)
        board = Twenty48Board(
            width=settings.size,
            height=settings.size,
            seed=seed,
            tiles=[0] * settings.size**2,
            team=team,
            twos_per_four=settings.twos_per_four,
            skills=settings.skills,
            target=settings.target,
            keep_playing=settings.keep_playing,
        )
        if settings.layout:
            board.tiles = [value for row in settings.layout for value in row]
        else:
            board.spawn()
            board.spawn()
        return board

    def hint(self, puzzle: Position) -> Advice:
        return bot.hint(puzzle)

    def think(self, situation: Situation) -> Plan:
        return bot.think(situation)
