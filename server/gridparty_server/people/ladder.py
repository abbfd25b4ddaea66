"""Each game's ladder: everyone who has played a rated round, by rating."""

from gridparty.protocol.people import Ladder, Rung
from gridparty_server.people.keys import SHOWN
from gridparty_server.stores.base import Store

PAGE = 50

_RATED = f"careers WHERE game = $1 AND rated > 0 AND {SHOWN}"
_PAGE = f"""
SELECT person, name, rating, rated FROM (
    SELECT person, rating, rated FROM {_RATED} ORDER BY rating DESC, person LIMIT $3 OFFSET $2
) AS page JOIN people ON id = person ORDER BY rating DESC, person
"""
_OWN = f"""
SELECT (SELECT name FROM people WHERE id = person), rating, rated FROM {_RATED} AND person = $2
"""


async def place(store: Store, game: str, rating: int) -> int:
    """Equals share a place."""
    [(above,)] = await store.read(f"SELECT count(*) FROM {_RATED} AND rating > $2", game, rating)
    return int(above) + 1


async def page(store: Store, game: str, player: str | None = None, offset: int = 0) -> Ladder:
    [(total,)] = await store.read(f"SELECT count(*) FROM {_RATED}", game)
    rungs: list[Rung] = []
    for person, name, rating, rounds in await store.read(_PAGE, game, offset, PAGE):
        if not rungs:
            at = await place(store, game, rating)
        elif rating < rungs[-1].rating:
            at = offset + len(rungs) + 1
        rungs.append(Rung(player_id=person, name=name, place=at, rating=rating, rounds=rounds))
    own = None
    for name, rating, rounds in await store.read(_OWN, game, player):
        at = await place(store, game, rating)
        own = Rung(player_id=player or "", name=name, place=at, rating=rating, rounds=rounds)
    more = offset + PAGE if offset + PAGE < total else None
    return Ladder(game=game, total=total, rows=rungs, own=own, next_offset=more)
