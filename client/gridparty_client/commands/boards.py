"""`gridparty analyze` and `gridparty export`: Minesweeper's board files."""

import json
from argparse import Namespace
from pathlib import Path

from gridparty.errors import BadFile
from gridparty.games.minesweeper import files
from gridparty.replay import Playback
from gridparty_client.commands.arguments import UsageError
from gridparty_client.commands.replays import load_replay
from gridparty_client.commands.terminal import say, use_preferences
from gridparty_client.profile.folders import read_file
from gridparty_client.profile.i18n import tr

SUFFIXES = (*files.ARBITER_SUFFIXES, ".txt")


def load_board(path: Path) -> list[str]:
    """The layout in a board file, or that of the round in a replay."""
    if path.suffix.lower() != ".json":
        return files.read_board(read_file(path, files.MAX_FILE_BYTES), path.name)
    playback = Playback(load_replay(path))
    playback.seek(len(playback.replay.events))
    try:
        return files.layout_of(next(iter(playback.boards.values())))
    except BadFile:
        raise BadFile(
            "That is a replay of {game}, which has no board file.", game=playback.replay.setup.game
        ) from None


def analyze(arguments: Namespace) -> int:
    figures = files.analyze(load_board(arguments.file))
    if arguments.json:
        say(json.dumps(figures))
    else:
        use_preferences()
        say(tr("{width}x{height}, {mines} mines, 3BV {bbbv}", **figures))
    return 0


def export(arguments: Namespace) -> int:
    target: Path = arguments.target
    if target.suffix.lower() not in SUFFIXES:
        raise UsageError(
            "The new file's name must end in one of {suffixes}.", suffixes=", ".join(SUFFIXES)
        )
    data = files.write_board(load_board(arguments.file), target.suffix)
    try:
        with target.open("wb" if arguments.force else "xb") as file:
            file.write(data)
    except FileExistsError:
        raise BadFile("{path} exists. Add --force to replace it.", path=str(target)) from None
    except OSError as error:
        raise BadFile(
            "{path} cannot be written: {reason}.", path=str(target), reason=error.strerror or ""
        ) from None
    return 0
