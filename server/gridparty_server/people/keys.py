"""Who someone is: their keys, their name, their other devices, and whether they are banned."""

import secrets
import time
from dataclasses import dataclass, field

from gridparty.errors import Refusal
from gridparty.protocol import CODE_ALPHABET
from gridparty.protocol.people import LINK_CODE_LENGTH, LINK_CODE_LIFE_S, clean_link_code
from gridparty_server.rooms.credentials import hash_token, new_token
from gridparty_server.stores.base import Store

MAX_DEVICES = 20
UNUSED_KEY_LIFE_S = 30 * 86_400
"""A person who never finished a round is forgotten this long after they last came."""
EXPIRY_BATCH = 200
NAMES_AT_ONCE = 200

SHOWN = "person NOT IN (SELECT id FROM people WHERE banned = 1)"
"""Whether a row belongs in a public table."""

_OWNER = "(SELECT person FROM keys WHERE hash = $1)"
_UNUSED = f"""
SELECT id FROM people WHERE rounds = 0 AND seen < $1 AND banned = 0 AND erased = 0
AND NOT EXISTS (SELECT 1 FROM results WHERE person = people.id) LIMIT {EXPIRY_BATCH}
"""


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    key: str = field(repr=False)


def banned() -> Refusal:
    return Refusal("removed", "The operator has banned you from this server.")


async def owner(store: Store, key: str) -> str | None:
    for (person,) in await store.read(f"SELECT id FROM people WHERE id = {_OWNER}", _hash(key)):
        return str(person)
    return None


async def greet(store: Store, key: str, name: str) -> Person | None:
    """Note that a key's owner has come, under `name`. None for a key that is not known."""
    for person, is_banned in await store.write(
        "UPDATE people SET seen = $2, name = CASE renamed + banned WHEN 0 THEN $3 ELSE name END"
        f" WHERE id = {_OWNER} RETURNING id, banned",
        _hash(key),
        time.time(),
        name,
    ):
        if is_banned:
            raise banned()
        return Person(person, key)
    return None


async def enrol(store: Store, name: str) -> Person:
    """The key is stored last, so a failure leaves only a row that expires."""
    person = Person(secrets.token_hex(8), new_token())
    add = "INSERT INTO people (id, name, created, seen) VALUES ($1, $2, $3, $3)"
    await store.write(add, person.id, name, time.time())
    await store.write("INSERT INTO keys VALUES ($1, $2)", _hash(person.key), person.id)
    return person


async def rename(store: Store, person: str, name: str) -> None:
    change = "UPDATE people SET name = $2, renamed = 1 WHERE id = $1 AND banned = 0 RETURNING id"
    if not await store.write(change, person, name):
        raise banned()


async def new_link_code(store: Store, person: str) -> str:
    """A code that gives one more device a key. It replaces the person's last."""
    [(devices,)] = await store.read("SELECT count(*) FROM keys WHERE person = $1", person)
    if devices >= MAX_DEVICES:
        raise Refusal("bad_message", "A person can link at most {n} devices.", n=MAX_DEVICES)
    code = "".join(secrets.choice(CODE_ALPHABET) for _ in range(LINK_CODE_LENGTH))
    await store.write(
        "INSERT INTO link_codes VALUES ($1, $2, $3)"
        " ON CONFLICT (person) DO UPDATE SET hash = excluded.hash, expires = excluded.expires",
        person,
        _hash(code),
        time.time() + LINK_CODE_LIFE_S,
    )
    return code


async def redeem(store: Store, code: str) -> Person | None:
    """Spend a link code on a new key for its maker."""
    spend = "DELETE FROM link_codes WHERE hash = $1 AND expires > $2 RETURNING person"
    async with store.transaction() as db:
        for (owner_id,) in await db.run(spend, _hash(clean_link_code(code)), time.time()):
            person = Person(owner_id, new_token())
            await db.run("INSERT INTO keys VALUES ($1, $2)", _hash(person.key), person.id)
            return person
    return None


async def set_banned(store: Store, person: str, is_banned: bool) -> None:
    await store.write("UPDATE people SET banned = $2 WHERE id = $1", person, int(is_banned))


async def all_banned(store: Store) -> set[str]:
    return {person for (person,) in await store.read("SELECT id FROM people WHERE banned = 1")}


async def names_of(store: Store, people: set[str]) -> dict[str, str]:
    """What they are called today."""
    names, wanted = {}, sorted(people)
    for start in range(0, len(wanted), NAMES_AT_ONCE):
        some = wanted[start : start + NAMES_AT_ONCE]
        marks = ", ".join(f"${n + 1}" for n in range(len(some)))
        for person, name in await store.read(
            f"SELECT id, name FROM people WHERE id IN ({marks})", *some
        ):
            names[person] = name
    return names


async def expire(store: Store, now: float) -> bool:
    """Forget some who never finished a round, and old codes. Returns whether more may be left."""
    await store.write("DELETE FROM link_codes WHERE expires < $1", now)
    cutoff = now - UNUSED_KEY_LIFE_S
    unused = await store.read(_UNUSED, cutoff)
    if unused:
        async with store.transaction() as db:
            forget = "DELETE FROM people WHERE id = $1 AND seen < $2"
            await db.run_many(forget, [(person, cutoff) for (person,) in unused])
            for table in ("keys", "attempts"):
                await db.run_many(
                    f"DELETE FROM {table} WHERE person = $1"
                    " AND NOT EXISTS (SELECT 1 FROM people WHERE id = $1)",
                    unused,
                )
    return len(unused) == EXPIRY_BATCH


def _hash(secret: str) -> str:
    return hash_token(secret.strip())
