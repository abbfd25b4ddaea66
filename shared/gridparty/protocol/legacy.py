"""What a client of protocol 1 can read. It fails on a mode or a setting that it does not know."""

from typing import Any

from gridparty.errors import Refusal
from gridparty.games.base import Game, Json, Settings
from gridparty.modes import MODES

FIRST_SETTINGS = frozenset({"countdown", "rounds", "time_limit", "grace", "show_boards"})
"""Those that every game had."""


def first_settings(game: Game[Any], settings: Json) -> Json:
    known = FIRST_SETTINGS | game.first_settings
    return {key: value for key, value in settings.items() if key in known}


def fits(game: Game[Any], mode: str, settings: Settings, seats: int) -> bool:
    """Whether it can play in, or watch, such a round with that many seats."""
    return (
        bool(game.first_settings)
        and max(seats, 1) <= MODES[mode].first_max_players
        and not settings.teams
        and game.fits_protocol_1(settings)
    )


def too_old() -> Refusal:
    return Refusal(
        "protocol_version",
        "This room needs a newer gridparty. Update yours, or open the room's link in a browser.",
    )
