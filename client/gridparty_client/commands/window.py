"""The commands that open the window. What can be refused without one is refused first.

The menu needs none of the engine, so each function imports what it uses.
"""

import os
from argparse import Namespace
from dataclasses import replace

from gridparty_client.launch import Launch


def menu(arguments: Namespace) -> int:
    return _open(Launch(name=_name(arguments)))


def play(arguments: Namespace) -> int:
    from gridparty_client.commands.rounds import with_round

    return _open(with_round(Launch("play", _name(arguments)), arguments))


def host(arguments: Namespace) -> int:
    from gridparty_client.commands.rounds import with_round

    launch = with_round(Launch("host", _name(arguments)), arguments)
    return _open(
        replace(
            launch,
            password=arguments.password,
            unlisted=arguments.unlisted,
            screen=arguments.screen,
        )
    )


def join(arguments: Namespace) -> int:
    from gridparty_client.sdk.address import parse_address

    address = " ".join(arguments.address)
    place = parse_address(address)
    screen = arguments.screen or place.screen
    launch = Launch(
        "join",
        name=_name(arguments),
        address=address,
        password=arguments.password,
        spectate=arguments.spectate or screen,
        screen=screen,
    )
    return _open(launch)


def replay(arguments: Namespace) -> int:
    from gridparty_client.commands.replays import link_in, load_replay

    if link := link_in(arguments.file):
        return _open(Launch("replay", address=str(link), review=arguments.review))
    load_replay(arguments.file)
    return _open(Launch("replay", file=arguments.file, review=arguments.review))


def _name(arguments: Namespace) -> str | None:
    from gridparty.protocol.text import clean_name

    return None if arguments.name is None else clean_name(arguments.name)


def _open(launch: Launch) -> int:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from gridparty_client.window.app import run

    return run(launch)
