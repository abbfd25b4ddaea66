"""Taking finished rounds into careers, ratings, bests, rivalries and the daily table.

A round's commit only inserts rows, so no two nodes' commits wait for each other. One of those
rows puts the round in `untallied`. The tally marks it there in the transaction that counts it, so
each round counts exactly once, whichever node does it and whenever one is killed.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from gridparty_server.people import ratings
from gridparty_server.people.days import ranked_by
from gridparty_server.people.ratings import Skill
from gridparty_server.stores.base import Store, Transaction
from gridparty_server.stores.rows import ResultRow

BATCH = 100


class Career(NamedTuple):
    rounds: int = 0
    decided: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    rated: int = 0
    mu: float = Skill().mu
    sigma: float = Skill().sigma
    rating: int = Skill().rating

    def after(self, won: int | None, skill: Skill | None) -> "Career":
        career = self._replace(rounds=self.rounds + 1)
        if won is not None:
            streak = self.streak + 1 if won else 0
            career = career._replace(
                decided=self.decided + 1,
                wins=self.wins + won,
                streak=streak,
                best_streak=max(streak, self.best_streak),
            )
        if skill:
            career = career._replace(rated=self.rated + 1, rating=skill.rating, **skill._asdict())
        return career


CAREER = ", ".join(Career._fields)

_BEGIN = "UPDATE untallied SET counted = 1 WHERE replay = $1 AND counted = 0 RETURNING 1"
_END = "DELETE FROM untallied WHERE replay = $1 RETURNING 1"

# Someone who took two seats counts once, by the better.
_COUNTED = """
SELECT * FROM results WHERE replay = $1 AND line IN (
    SELECT min(line) FROM results JOIN people ON id = person
    WHERE replay = $1 AND ghost = 0 AND erased = 0 GROUP BY person
)
"""
_LINES = f"SELECT {', '.join(ResultRow._fields)} FROM ({_COUNTED}) AS counted ORDER BY line"
_CAREERS = f"""
SELECT person, {CAREER} FROM careers
WHERE game = $2 AND person IN (SELECT person FROM results WHERE replay = $1)
"""
_SAVE_CAREER = f"""
INSERT INTO careers (person, game, {CAREER}) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)
ON CONFLICT (person, game) DO UPDATE
SET {", ".join(f"{column} = excluded.{column}" for column in Career._fields)}
"""
_COUNT_BEST = """
INSERT INTO bests VALUES ($1, $2, $3, $4, $5, $6, $7, 1)
ON CONFLICT (person, kind) DO UPDATE SET rounds = bests.rounds + 1
"""
_BEAT_BEST = """
UPDATE bests SET merit = $4, time_ms = $5, replay = $6, line = $7
WHERE person = $1 AND kind = $2 AND game = $3 AND (merit > $4 OR (merit = $4 AND time_ms > $5))
"""
_RIVALRIES = f"""
WITH counted AS ({_COUNTED})
INSERT INTO rivalries SELECT
    own.person,
    rival.person,
    CAST(own.rank < rival.rank AS integer),
    CAST(own.rank > rival.rank AS integer),
    CAST(own.rank = rival.rank AS integer)
FROM counted AS own, counted AS rival WHERE own.side <> rival.side AND own.won IS NOT NULL
ON CONFLICT (person, rival) DO UPDATE SET
    wins = rivalries.wins + excluded.wins,
    losses = rivalries.losses + excluded.losses,
    draws = rivalries.draws + excluded.draws
"""
_ATTEMPT = """
UPDATE attempts SET outcome = $5, score = $6, tier = $7, merit = $8, time_ms = $9
WHERE person = $1 AND game = $2 AND day = $3 AND replay = $4
"""


class Tally:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._turn = asyncio.Lock()

    async def catch_up(self) -> bool:
        """Count the rounds that are waiting, oldest first. Returns whether more may be left."""
        async with self._turn:
            oldest = f"SELECT replay FROM untallied ORDER BY finished LIMIT {BATCH}"
            waiting = await self._store.read(oldest)
            if waiting:
                await ratings.load()
            for (replay,) in waiting:
                await self._step(_BEGIN, _count, replay)
                await self._step(_END, _count_rivalries, replay)
        return len(waiting) == BATCH

    async def _step(
        self, claim: str, count: Callable[[Transaction, str], Awaitable[None]], replay: str
    ) -> None:
        async with self._store.transaction() as db:
            if await db.run(claim, replay):
                await count(db, replay)
        await asyncio.sleep(0)


async def _count_rivalries(db: Transaction, replay: str) -> None:
    """A step of its own, since 64 players make 4,032 of them."""
    await db.run(_RIVALRIES, replay)


async def _count(db: Transaction, replay: str) -> None:
    lines = [ResultRow._make(row) for row in await db.run(_LINES, replay)]
    if not lines:
        return
    [(day, rated)] = await db.run("SELECT day, rated FROM played WHERE replay = $1", replay)
    await _count_careers(db, lines, bool(rated))
    await db.run_many(
        "UPDATE people SET rounds = rounds + 1 WHERE id = $1", [(line.person,) for line in lines]
    )
    bests = [
        (line.person, line.kind, line.game, line.merit, line.time_ms, replay, line.line)
        for line in lines
        if line.merit is not None
    ]
    await db.run_many(_COUNT_BEST, bests)
    await db.run_many(_BEAT_BEST, bests)
    if day:
        await _count_attempt(db, lines[0], day)


async def _count_careers(db: Transaction, lines: list[ResultRow], rated: bool) -> None:
    game = lines[0].game
    careers = {line.person: Career() for line in lines}
    for person, *figures in await db.run(_CAREERS, lines[0].replay, game):
        careers[person] = Career(*figures)
    sides: dict[int, list[ResultRow]] = {}
    for line in lines:
        sides.setdefault(line.side, []).append(line)
    skills: dict[str | None, Skill] = {}
    if rated and len(sides) > 1:
        known = {person: Skill(career.mu, career.sigma) for person, career in careers.items()}
        after = ratings.rate(
            [[known[line.person] for line in side] for side in sides.values()],
            [side[0].rank for side in sides.values()],
        )
        for side, new in zip(sides.values(), after, strict=True):
            skills |= {line.person: skill for line, skill in zip(side, new, strict=True)}
    await db.run_many(
        _SAVE_CAREER,
        [
            (line.person, game, *careers[line.person].after(line.won, skills.get(line.person)))
            for line in lines
        ],
    )


async def _count_attempt(db: Transaction, line: ResultRow, day: str) -> None:
    """Only the round that was their first attempt matches it."""
    standing = json.loads(line.body)
    outcome, score = standing["outcome"], standing["score"]
    place = (
        (0, line.time_ms) if outcome == "won" and ranked_by(line.game) == "time" else (1, -score)
    )
    attempt = line.person, line.game, day, line.replay
    await db.run(_ATTEMPT, *attempt, outcome, score, *place, line.time_ms)
