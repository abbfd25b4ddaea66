"""The replay file. Files of every released version must go on opening."""

import hashlib
from collections.abc import Iterable
from typing import Any, Final, Literal

from pydantic import BaseModel
from pydantic_core import to_json

from gridparty.games import GAMES
from gridparty.games.base import Game, Json
from gridparty.match.options import Options
from gridparty.match.round import Round
from gridparty.match.setup import Setup, Step
from gridparty.match.standings import Entrant
from gridparty.match.state import CurrentRound
from gridparty.protocol import legacy
from gridparty.protocol.messages import Standing
from gridparty.seeds import seed_hash

FORMAT: Final = "gridparty-replay"
VERSION = 2
"""A round that version 1 can hold is still written as that, so that gridparty 0.1.0 opens it."""


class Replay(BaseModel):
    """A finished round: `Round.deal(setup)`, then `events` in order, give `standings`."""

    format: Literal["gridparty-replay"]
    version: int
    id: str
    setup: Setup
    players: list[Entrant]
    ranked: bool
    standings: list[Standing]
    seed_hash: str
    boards_hash: str
    events: list[Step]


def boards_hash(played: Round) -> str:
    """A digest of the final boards, which shows a changed move that leaves the standings alone."""
    cells = [slot.cells() for _, slot in sorted(played.tables.items())]
    return hashlib.sha256(to_json(cells)).hexdigest()


def replay_of(play: CurrentRound) -> Replay:
    """A finished round's replay, but for its events."""
    played = play.round
    return Replay(
        format=FORMAT,
        version=1 if _fits_version_1(played) else VERSION,
        id=play.replay,
        setup=played.setup,
        players=list(play.entrants.values()),
        ranked=play.ranked,
        standings=play.standings,
        seed_hash=seed_hash(played.setup.seed),
        boards_hash=boards_hash(played),
        events=[],
    )


def _fits_version_1(played: Round) -> bool:
    setup, game = played.setup, played.game
    if setup.handicaps or setup.ghosts or played.retired or played.unranked:
        return False
    first = Options(setup.game, setup.mode, legacy.first_settings(game, setup.settings))
    return legacy.fits(game, setup.mode, played.settings, max(setup.seats) + 1) and (
        setup.rules == 1 and first.settle(len(setup.seats)) == played.settings
    )


def write_head(replay: Replay) -> bytes:
    """All of a replay but its events."""
    head: Json = replay.model_dump(mode="json", exclude={"events"})
    if replay.version == 1:
        _set_aside(head, GAMES[replay.setup.game])
    return to_json(head)


def _set_aside(head: Json, game: Game[Any]) -> None:
    """Move what 0.1.0 would refuse to keys that it ignores. `put_back` undoes this."""
    setup = head["setup"]
    first = legacy.first_settings(game, setup["settings"])
    setup["later_settings"] = {k: v for k, v in setup["settings"].items() if k not in first}
    setup["settings"] = first
    for line in head["standings"]:
        figures = line["figures"]
        line["later_figures"] = {
            k: figures.pop(k) for k in sorted(figures.keys() - game.first_figures)
        }


def put_back(head: Json) -> None:
    """For a file that may hold anything."""
    for part, key in ((head["setup"], "settings"), *((s, "figures") for s in head["standings"])):
        later = part.pop(f"later_{key}", None) if isinstance(part, dict) else None
        if isinstance(later, dict) and isinstance(part.get(key), dict) and len(later) < 100:
            part[key] |= later


def write_events(steps: list[Step]) -> bytes:
    """A run of events. A server puts these away as a round goes on."""
    return to_json(steps)[1:-1]


def assemble(head: bytes, runs: Iterable[bytes]) -> bytes:
    """The whole file, joined without parsing its parts again."""
    return head[:-1] + b',"events":[' + b",".join(run for run in runs if run) + b"]}"
