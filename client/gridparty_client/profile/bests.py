"""The key under which a personal best is kept: what rounds must share to be compared."""

import json
from contextlib import suppress

from gridparty.errors import GridpartyError
from gridparty.games import GAMES
from gridparty.games.base import Settings
from gridparty.games.describe import comparable
from gridparty.games.info import Variant
from gridparty_client.profile.preferences import Preferences


def best_key(game: str, variant: Variant, players: int, settings: Settings) -> str:
    """`players` is how many share the board, and `settings` are settled."""
    alike = comparable(GAMES[game], settings, variant)
    key = {"game": game, "variant": variant, "players": players, "comparable": alike}
    return json.dumps(key, sort_keys=True)


def carry_over(preferences: Preferences) -> None:
    """Give each best of 0.1.0, whose key was a list with all the settings, its key of today.

    The old entries stay, for a 0.1.0 that shares the file. Where two become one, the better wins.
    """
    for old, best in list(preferences.bests.items()):
        if old.startswith("["):
            with suppress(ValueError, KeyError, TypeError, GridpartyError):
                game, variant, players, time_limit, own = json.loads(old)
                settings = GAMES[game].settings_type(**own, time_limit=time_limit)
                key = best_key(game, variant, players, settings)
                preferences.record_best(key, best.value, best.lower_is_better)
