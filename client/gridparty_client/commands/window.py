"""The commands that open the window. What can be refused without one is refused first."""

import os
from argparse import Namespace
from typing import Any

from gridparty_client.commands.arguments import UsageError
from gridparty_client.launch import Launch


def menu(arguments: Namespace) -> int:
    return _open(Launch(name=_name(arguments)))


def play(arguments: Namespace) -> int:
    return _open(Launch("play", **_round(arguments, "coop")))


def host(arguments: Namespace) -> int:
    from gridparty_client.sdk.address import parse_server

    if arguments.server is not None:
        parse_server(arguments.server)
    launch = Launch(
        "host",
        **_round(arguments, arguments.mode),
        password=arguments.password,
        unlisted=arguments.unlisted,
        address=arguments.server,
        server_password=arguments.server_password,
    )
    return _open(launch)


def join(arguments: Namespace) -> int:
    from gridparty_client.sdk.address import parse_address

    address = " ".join(arguments.address)
    parse_address(address)
    launch = Launch(
        "join",
        name=_name(arguments),
        address=address,
        password=arguments.password,
        spectate=arguments.spectate,
    )
    return _open(launch)


def replay(arguments: Namespace) -> int:
    from gridparty_client.commands.replays import load_replay

    load_replay(arguments.file)
    return _open(Launch("replay", file=arguments.file))


def _name(arguments: Namespace) -> str | None:
    from gridparty.protocol.text import clean_name

    return None if arguments.name is None else clean_name(arguments.name)


def _round(arguments: Namespace, mode: Any) -> dict[str, Any]:
    from gridparty.match.options import Options
    from gridparty.protocol.text import clean_seed
    from gridparty_client.commands.settings import chosen_settings

    settings = chosen_settings(arguments)
    if arguments.board:
        settings["layout"] = _layout(arguments)
    seed = clean_seed(arguments.seed or "")
    Options(arguments.game, mode, settings, seed).settle(players=1)
    return {
        "name": _name(arguments),
        "game": arguments.game,
        "mode": mode,
        "settings": settings,
        "seed": seed or None,
    }


def _layout(arguments: Namespace) -> list[str]:
    from gridparty.games import GAMES
    from gridparty_client.commands.boards import load_board

    layout = load_board(arguments.board)
    try:
        GAMES[arguments.game].settings_type.model_validate({"layout": layout})
    except ValueError:
        raise UsageError(
            "A board file holds mines, so it cannot be played as {game}.", game=arguments.game
        ) from None
    return layout


def _open(launch: Launch) -> int:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from gridparty_client.window.app import run

    return run(launch)
