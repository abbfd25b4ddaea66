"""A person's page, their download, and a round's result."""

import asyncio
import json
import time
from typing import Any

from pydantic_core import from_json, to_json

from gridparty.protocol.people import (
    Best,
    Career,
    PastRound,
    PlayerPage,
    Plot,
    PlotPoint,
    Rivalry,
    RoundResult,
)
from gridparty_server.people import daily, ladder, tally
from gridparty_server.stores.base import Store

PAGE = 20
MAX_BESTS = 50
PLOT_POINTS = 100
DOWNLOAD_PAGE = 100

_ROUND = """
played.body, results.body, name, results.person, results.replay, results.finished,
results.kind, won, (SELECT 1 FROM rounds WHERE rounds.replay = results.replay),
(SELECT ends FROM days WHERE days.day = played.day AND days.game = results.game)
"""
_OWN = "person = $1 AND ghost = 0 AND game = coalesce($2, game)"
_HISTORY = f"""
SELECT {_ROUND} FROM (
    SELECT * FROM results WHERE {_OWN} ORDER BY finished DESC LIMIT $3 OFFSET $4
) AS results JOIN played USING (replay) ORDER BY results.finished DESC
"""
_BESTS = f"""
SELECT best.rounds, {_ROUND} FROM (
    SELECT replay, line, rounds FROM bests WHERE person = $1 AND game = coalesce($2, game)
    ORDER BY rounds DESC, kind LIMIT {MAX_BESTS}
) AS best JOIN results USING (replay, line) JOIN played USING (replay)
ORDER BY best.rounds DESC, results.kind
"""
_PLOT = f"""
SELECT finished, merit, body FROM results
WHERE person = $1 AND ghost = 0 AND kind = $2 AND merit IS NOT NULL
ORDER BY finished DESC LIMIT {PLOT_POINTS}
"""
_RIVALS = """
SELECT rival, name, wins, losses, draws FROM (
    SELECT * FROM rivalries WHERE person = $1
    ORDER BY wins + losses + draws DESC, rival LIMIT $2 OFFSET $3
) AS met JOIN people ON id = rival ORDER BY wins + losses + draws DESC, rival
"""
_RESULT = f"SELECT {_ROUND} FROM results JOIN played USING (replay) WHERE replay = $1 ORDER BY line"


async def page(
    store: Store,
    person: str,
    today: str,
    *,
    game: str | None = None,
    kind: str | None = None,
    offset: int = 0,
    rivals_offset: int = 0,
) -> PlayerPage | None:
    found = await store.read(
        "SELECT name, created FROM people WHERE id = $1 AND erased = 0", person
    )
    if not found:
        return None
    [(name, created)] = found
    bests = [
        Best(rounds=rounds, round=_past_round(row))
        for rounds, *row in await store.read(_BESTS, person, game)
    ]
    plotted = next((best.round for best in bests if kind in (None, best.round.kind)), None)
    rounds = await store.read(_HISTORY, person, game, PAGE + 1, offset)
    rivals = await store.read(_RIVALS, person, PAGE + 1, rivals_offset)
    return PlayerPage(
        player_id=person,
        name=name,
        since=created,
        careers=await _careers(store, person, today),
        bests=bests,
        plot=await _plot(store, person, plotted) if plotted else None,
        rivals=[_rivalry(row) for row in rivals[:PAGE]],
        rounds=[_past_round(row) for row in rounds[:PAGE]],
        next_offset=offset + PAGE if len(rounds) > PAGE else None,
        next_rivals_offset=rivals_offset + PAGE if len(rivals) > PAGE else None,
    )


async def result(store: Store, replay: str) -> RoundResult | None:
    lines = [_past_round(row) for row in await store.read(_RESULT, replay)]
    if not lines:
        return None
    return RoundResult(**dict(lines[0]), standings=[line.standing for line in lines])


async def download(store: Store, person: str, today: str) -> bytes:
    """All that is kept of a person, but for replays, which are named, and their keys' hashes."""
    rounds: list[bytes] = []
    while rows := await store.read(_HISTORY, person, None, DOWNLOAD_PAGE, len(rounds)):
        rounds += [to_json(_past_round(row)) for row in rows]
        await asyncio.sleep(0)
    rivals: list[bytes] = []
    while rows := await store.read(_RIVALS, person, DOWNLOAD_PAGE, len(rivals)):
        rivals += [to_json(_rivalry(row)) for row in rows]

    async def named(columns: str, source: str) -> list[dict[str, Any]]:
        rows = await store.read(f"SELECT {columns} FROM {source}", person)
        return [dict(zip(columns.split(", "), row, strict=True)) for row in rows]

    people = await named("name, created, seen, banned", "people WHERE id = $1")
    head = {
        "format": "gridparty-person",
        "version": 1,
        "server_id": store.server_id,
        "player_id": person,
        **(people[0] if people else {}),
        "devices": len(await named("1", "keys WHERE person = $1")),
        "careers": await _careers(store, person, today),
        "bests": await named("game, kind, replay, rounds", "bests WHERE person = $1"),
        "records": await named("id, replay", "records WHERE holder LIKE '%' || $1 || '%'"),
        "daily": await named("day, game, outcome, score, time_ms", "attempts WHERE person = $1"),
    }
    lists = b',"rivals":[%b],"rounds":[%b]}' % (b",".join(rivals), b",".join(rounds))
    return to_json(head)[:-1] + lists


def _past_round(row: Any) -> PastRound:
    facts, body, name, person, replay, finished, kind, won, kept, ends = row
    secret = ends is not None and ends > time.time()
    standing = from_json(body) | {"name": name, "player_id": person}
    return PastRound(
        **from_json(facts),
        replay=replay,
        available=bool(kept) and not secret,
        finished=finished,
        secret=secret,
        kind=kind,
        won=won,
        # Figures such as 3BV tell of the board.
        standing=standing | {"figures": {}} if secret else standing,
    )


def _rivalry(row: Any) -> Rivalry:
    rival, name, wins, losses, draws = row
    return Rivalry(player_id=rival, name=name, wins=wins, losses=losses, draws=draws)


async def _plot(store: Store, person: str, best: PastRound) -> Plot:
    points = [
        PlotPoint(finished=finished, value=abs(merit), figures=json.loads(body).get("figures", {}))
        for finished, merit, body in await store.read(_PLOT, person, best.kind)
    ]
    return Plot(kind=best.kind, by=best.by, points=points[::-1])


async def _careers(store: Store, person: str, today: str) -> list[Career]:
    query = f"SELECT game, {tally.CAREER} FROM careers WHERE person = $1 ORDER BY rounds DESC, game"
    careers = []
    for game, *figures in await store.read(query, person):
        kept = tally.Career(*figures)
        streak, best_streak = await daily.streaks(store, person, game, today)
        careers.append(
            Career(
                game=game,
                rounds=kept.rounds,
                wins=kept.wins,
                win_rate=kept.wins / kept.decided if kept.decided else None,
                streak=kept.streak,
                best_streak=kept.best_streak,
                rating=kept.rating if kept.rated else None,
                rated_rounds=kept.rated,
                place=await ladder.place(store, game, kept.rating) if kept.rated else None,
                daily_streak=streak,
                best_daily_streak=best_streak,
            )
        )
    return careers
