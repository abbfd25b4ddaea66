"""Ready-made lists of rounds."""

from gridparty.games import GAMES
from gridparty.games.base import Json
from gridparty.games.describe import describe
from gridparty.modes import MODES
from gridparty.modes.race import Race
from gridparty.modes.versus import Versus
from gridparty.phrases import N_
from gridparty.protocol.messages import CupRound

PARTY_SIZE = 4
"""The lists take the presets that are proposed to this many players."""
TIME_LIMIT = 240
"""Seconds, so that no round keeps a cup waiting."""


def proposed(game: str, mode: str, players: int = PARTY_SIZE) -> Json:
    """The settings that a client would propose, with a time limit."""
    info, variant = describe(GAMES[game]), MODES[mode].variant
    preset = info.proposal(variant, players)
    settings = info.defaults.get(variant, {}) | (preset.settings if preset else {})
    return {"time_limit": TIME_LIMIT} | settings


def ready_made() -> dict[str, list[CupRound]]:
    """By name. The party's has each game's race, and then each game's versus round."""

    def rounds(*pairs: tuple[str, str]) -> list[CupRound]:
        return [CupRound(game=g, mode=m, settings=proposed(g, m)) for g, m in pairs]

    modes = (Race.name, Versus.name)
    party = rounds(*((game, mode) for mode in modes for game in GAMES))
    return {N_("Party cup"): party} | {
        game.info.title: rounds(*((name, mode) for mode in modes * 2))
        for name, game in GAMES.items()
    }
