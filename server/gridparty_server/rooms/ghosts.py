"""A job for a worker: from replay files to a race against their runs."""

from gridparty.errors import BadFile, Refusal
from gridparty.match import challenge
from gridparty.match.options import Options
from gridparty.protocol.requests import MAX_GHOSTS
from gridparty.replay import read_replay


def options(files: list[tuple[bytes, int | None]]) -> Options:
    """Each file comes with the seat to race, or None for its best run."""
    if len(files) > MAX_GHOSTS:
        raise Refusal("bad_settings", "A race has at most {n} ghosts.", n=MAX_GHOSTS)
    try:
        replays = [(read_replay(file), seat) for file, seat in files]
    except BadFile as error:
        raise Refusal("bad_settings", error.template, **error.values) from None
    return challenge.ghosts(
        [challenge.Run(each.setup, each.standings, each.events, seat) for each, seat in replays]
    )
