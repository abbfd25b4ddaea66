"""A flag for each setting of each game, made from the games' own definitions."""

import argparse
from collections.abc import Iterable
from typing import Any, Literal, get_origin

from gridparty.games import GAMES
from gridparty.games.base import Json
from gridparty_client.commands.arguments import UsageError
from gridparty_client.profile.i18n import tr

_PREFIX = "setting."


def add_flags(parser: argparse.ArgumentParser) -> None:
    presets = "; ".join(
        f"{game.name}: {', '.join(preset.name.lower() for preset in game.presets)}"
        for game in GAMES.values()
    )
    group = parser.add_argument_group(tr("settings"))
    group.add_argument("--preset", metavar="NAME", help=presets)
    fields = {key: field for game in GAMES.values() for key, field in _fields(game.name).items()}
    for key, field in fields.items():
        common: dict[str, Any] = {"dest": _PREFIX + key, "default": argparse.SUPPRESS}
        games = ", ".join(name for name in GAMES if key in _fields(name))
        if field.annotation is bool:
            opposite = key.removeprefix("no_") if key.startswith("no_") else f"no_{key}"
            group.add_argument(_flag(key), action="store_true", help=games, **common)
            group.add_argument(_flag(opposite), action="store_false", **common)
        elif get_origin(field.annotation) is Literal:
            choices = field.annotation.__args__
            group.add_argument(_flag(key), type=str.lower, choices=choices, help=games, **common)
        else:
            group.add_argument(_flag(key), type=number, metavar="N", help=games, **common)


def chosen_settings(arguments: argparse.Namespace) -> Json:
    """The preset, and over it the flags."""
    flags = {
        name.removeprefix(_PREFIX): value
        for name, value in vars(arguments).items()
        if name.startswith(_PREFIX)
    }
    known = _fields(arguments.game)
    for key in flags.keys() - known.keys():
        raise UsageError(
            "{game} has no {flag}. Its settings are {flags}.",
            game=arguments.game,
            flag=_flag(key),
            flags=_flags(known),
        )
    return _preset(arguments.game, arguments.preset) | flags


def number(typed: str) -> float | None:
    """A whole number where it is one, since settings are typed strictly. "none" is no value."""
    if typed.strip().lower() in ("none", "null", "off"):
        return None
    value = float(typed)
    return int(value) if value.is_integer() else value


def _fields(game: str) -> dict[str, Any]:
    fields = GAMES[game].settings_type.model_fields
    return {key: field for key, field in fields.items() if key != "layout"}


def _flag(key: str) -> str:
    return "--" + key.replace("_", "-")


def _flags(keys: Iterable[str]) -> str:
    return ", ".join(map(_flag, keys))


def _preset(game: str, typed: str | None) -> Json:
    if typed is None:
        return {}
    presets = {preset.name.lower(): preset.settings for preset in GAMES[game].presets}
    if (name := typed.strip().lower()) not in presets:
        raise UsageError(
            "{game} has no preset “{preset}”. Choose from {presets}.",
            game=game,
            preset=typed,
            presets=", ".join(presets),
        )
    return dict(presets[name])
