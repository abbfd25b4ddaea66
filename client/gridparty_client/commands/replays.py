"""`gridparty verify`."""

from argparse import Namespace
from pathlib import Path

from gridparty.replay.format import Replay
from gridparty.replay.reading import MAX_BYTES, read_replay
from gridparty.replay.verify import verify_replay
from gridparty_client.commands.terminal import say, use_preferences
from gridparty_client.profile.folders import read_file
from gridparty_client.profile.i18n import tr


def load_replay(path: Path) -> Replay:
    return read_replay(read_file(path, MAX_BYTES))


def verify(arguments: Namespace) -> int:
    replay = load_replay(arguments.file)
    verify_replay(replay)
    use_preferences()
    say(
        tr(
            "The result holds: {game}, {n} events, seed {seed}.",
            game=replay.setup.game,
            n=len(replay.events),
            seed=replay.setup.seed,
        )
    )
    for line in replay.standings:
        values = {"rank": line.rank, "name": line.name, "score": line.score}
        values["seconds"] = f"{line.time_ms / 1000:.3f}"
        if line.outcome == "won":
            say(tr("{rank}. {name} won with a score of {score} in {seconds} s", **values))
        else:
            say(tr("{rank}. {name} lost with a score of {score} after {seconds} s", **values))
    return 0
