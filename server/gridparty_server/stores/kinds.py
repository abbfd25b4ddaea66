"""Which rounds can be compared: the keys of tables of records and of personal bests."""

import hashlib
import json
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from gridparty.errors import Refusal
from gridparty.games import GAMES
from gridparty.games.base import Game, Settings
from gridparty.games.describe import comparable, describe
from gridparty.games.info import FormField, Occasion, Variant
from gridparty.modes import MODES
from gridparty.phrases import N_


def kind_of(game: Game[Any], settings: Settings, variant: Variant, *company: int | str) -> str:
    """`company` is whatever else the rounds must share, such as how many play."""
    parts = [game.name, game.rules, variant, company, comparable(game, settings, variant)]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


def table_kind(game: Game[Any], settings: Settings, mode: str, players: int) -> str:
    return kind_of(game, settings, MODES[mode].variant, mode, players)


def preset_of(game: Game[Any], settings: Settings, variant: Variant, players: int) -> str | None:
    """The name of the preset that gives such a round."""
    return _presets(game.name, variant, players).get(kind_of(game, settings, variant))


def variations(
    game: Game[Any], settings: Settings, variant: Variant, players: int
) -> list[tuple[str, str]]:
    """The unusual settings that make a difference, and that the summary does not show."""
    usual, found = _usual(game.name, variant, players), dict[str, tuple[str, str]]()
    key, summary = comparable(game, settings, variant), game.summary(settings, variant)
    for field in describe(game).form:
        if (value := getattr(settings, field.key)) != (plain := getattr(usual, field.key)):
            other = settings.model_copy(update={field.key: plain})
            if comparable(game, other, variant) != key and game.summary(other, variant) == summary:
                found.setdefault(field.key, (field.label, _shown(field, value)))
    return list(found.values())


def _shown(field: FormField, value: Any) -> str:
    if field.kind == "toggle":
        return N_("on") if value else N_("off")
    labels = {option.value: option.label for option in field.options}
    if value is None:
        return labels.get(None) or field.none or N_("off")
    return labels.get(value, f"{value:g}" if isinstance(value, float) else str(value))


@lru_cache(maxsize=512)
def _usual(name: str, variant: Variant, players: int) -> Settings:
    game = GAMES[name]
    occasion: Occasion = "alone" if (variant, players) == ("coop", 1) else variant
    chosen = game.settings_type.model_validate(describe(game).defaults.get(occasion, {}))
    settled: Settings = game.settle(chosen, variant, players)
    return settled


@lru_cache(maxsize=512)
def _presets(name: str, variant: Variant, players: int) -> dict[str, str]:
    """Each preset as the window and the page ask for it, and as a program does."""
    game, found = GAMES[name], dict[str, str]()
    occasions: list[Occasion] = [variant, "alone"] if players == 1 else [variant]
    info = describe(game)
    for preset in info.presets:
        for defaults in ({}, *(info.defaults.get(each, {}) for each in occasions)):
            try:
                chosen = game.settings_type.model_validate(defaults | preset.settings)
                settled = game.settle(chosen, variant, players)
            except (ValidationError, Refusal):
                continue
            found.setdefault(kind_of(game, settled, variant), preset.name)
    return found
