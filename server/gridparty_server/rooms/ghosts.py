"""A job for a worker: from replay files to a race against their runs."""

from gridparty.errors import BadFile, Refusal
from gridparty.match import challenge
from gridparty.match.options import Options
from gridparty.match.state import STATE, State
from gridparty.protocol.requests import MAX_GHOSTS
from gridparty.replay import read_replay

MAX_BYTES = 512 * 1024
"""Of a race's runs together. Its room saves and loads them on the event loop."""


def options(files: list[tuple[bytes, int | None]]) -> Options:
    """Each file comes with the seat to race, or None for its best run."""
    if len(files) > MAX_GHOSTS:
        raise Refusal("bad_settings", "A race has at most {n} ghosts.", n=MAX_GHOSTS)
    try:
        replays = [(read_replay(file), seat) for file, seat in files]
    except BadFile as error:
        raise Refusal("bad_settings", error.template, **error.values) from None
    race = challenge.ghosts(
        [challenge.Run(each.setup, each.standings, each.events, seat) for each, seat in replays]
    )
    try:
        stored = STATE.dump_json(State(race))
        STATE.validate_json(stored)
    except ValueError:
        raise Refusal("bad_settings", "That run holds a value that cannot be stored.") from None
    if len(stored) > MAX_BYTES:
        raise Refusal("bad_settings", "Those runs are too long to race.")
    return race
