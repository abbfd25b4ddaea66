"""Erasing a person.

`begin` takes their keys and marks them. From then on any node carries the work on, in small
steps that may be repeated, until the mark goes with their last trace.
"""

import asyncio
import json
import logging
import zlib
from typing import Any

from pydantic_core import to_json

from gridparty.errors import GridpartyError, Refusal
from gridparty.match import events
from gridparty.match.erasure import erase
from gridparty.match.state import STATE
from gridparty.protocol import Close
from gridparty.protocol.people import ERASED_NAME
from gridparty_server.rooms.registry import Rooms
from gridparty_server.rooms.room import Room
from gridparty_server.stores.base import Store, Transaction

log = logging.getLogger(__name__)

BATCH = 100
LOOK_EVERY_S = 0.05
BETWEEN_ROOMS_S = 0.01
FOREVER_S = 10.0**10

_NOBODY = {"person": "", "player_id": None}
"""The keys under which events and replays have an id, and what each is without one."""

# Whoever else would miss a round: not a ghost, a server's bot, or someone erased before.
_OTHERS = """
SELECT 1 FROM results WHERE replay = $1 AND ghost = 0
AND (person <> $2 OR (person IS NULL AND name <> $3 AND body NOT LIKE '%"level"%'))
"""


async def begin(store: Store, person: str) -> None:
    async with store.transaction() as db:
        await db.run("UPDATE people SET erased = 1, name = $2 WHERE id = $1", person, ERASED_NAME)
        for table in ("keys", "link_codes", "careers"):
            await db.run(f"DELETE FROM {table} WHERE person = $1", person)


async def unfinished(store: Store) -> list[str]:
    return [person for (person,) in await store.read("SELECT id FROM people WHERE erased = 1")]


async def ends_within(store: Store, person: str, seconds: float) -> bool:
    """Another process may be the one that ends it, so this can only look again and again."""
    for _ in range(round(seconds / LOOK_EVERY_S)):
        if person not in await unfinished(store):
            return True
        await asyncio.sleep(LOOK_EVERY_S)
    return False


async def carry_on(store: Store, rooms: Rooms, person: str) -> bool:
    """Returns whether it is done. A room's commit, or another node's room, may be waited for."""
    # Rooms come first: a round that ends in one adds to all the rest.
    holding = False
    for code in await store.rooms_holding(f'"{person}"'.encode()):
        saved = await store.peek(code)
        if saved is not None and await asyncio.to_thread(_knows, saved, person):
            holding = True
            await _from_room(store, rooms, code, person)
        await asyncio.sleep(BETWEEN_ROOMS_S)
    theirs = f"SELECT replay FROM results WHERE person = $1 LIMIT {BATCH}"
    while found := await store.read(theirs, person):
        for (replay,) in found:
            await _from_round(store, replay, person)
    await _from_rivalries(store, person)
    if holding:
        return False
    async with store.transaction() as db:
        for table in ("bests", "attempts"):
            await db.run(f"DELETE FROM {table} WHERE person = $1", person)
        await db.run("DELETE FROM people WHERE id = $1", person)
    await store.purge()
    return True


def send_away(room: Room, people: set[str], code: Close) -> None:
    for member in [m for m in room.roster.members.values() if m.person in people]:
        room.expel(member, code)


def _knows(saved: tuple[bytes, list[bytes]], person: str) -> bool:
    """Whether a stored room has the person. Anyone can type their id as a name or a seed."""
    checkpoint, journal = saved
    marks = [f'"{key}":"{person}"'.encode() for key in _NOBODY]
    if any(mark in event for event in journal for mark in marks):
        return True
    try:
        state = STATE.validate_json(checkpoint)
    except (ValueError, LookupError, TypeError, GridpartyError):
        return True
    before = STATE.dump_json(state)
    erase(state, person)
    return STATE.dump_json(state) != before


async def _from_room(store: Store, rooms: Rooms, code: str, person: str) -> None:
    try:
        room = await rooms.find(code)
    except Refusal as refusal:
        if refusal.code != "broken_room":
            return
        log.warning("Room %s cannot be loaded to erase someone from it, so it is closed", code)
        await store.close_room(code)
        room = None
    if room is None:  # It is closed, and only waits to be deleted.
        await store.sweep(FOREVER_S, FOREVER_S)
    if isinstance(room, Room):
        try:
            send_away(room, {person}, Close.LEFT)
            room.record(events.Erased(room.now(), person))
            room.checkpoint()
        finally:
            room.release()


async def _from_round(store: Store, replay: str, person: str) -> None:
    """A round that nobody else played in goes whole. In others only the name and the id do."""
    heads = await store.read("SELECT head FROM rounds WHERE replay = $1", replay)
    changes = [(head, await asyncio.to_thread(_clean_head, head, person)) for (head,) in heads]
    async with store.transaction() as db:
        if not await db.run(_OTHERS, replay, person, ERASED_NAME):
            for table in ("results", "played", "untallied", "records", "runs", "rounds"):
                await db.run(f"DELETE FROM {table} WHERE replay = $1", replay)
            return
        swap = "UPDATE rounds SET head = $3 WHERE replay = $1 AND head = $2 RETURNING 1"
        for old, new in changes:
            if not await db.run(swap, replay, old, new):
                return  # Another erasure changed it meanwhile. The caller comes back to it.
        await _from_records(db, replay, person)
        forget = "UPDATE results SET person = NULL, name = $3 WHERE replay = $1 AND person = $2"
        await db.run(forget, replay, person, ERASED_NAME)


async def _from_records(db: Transaction, replay: str, person: str) -> None:
    """Their own go. A team's stay, for the others."""
    await db.run("DELETE FROM records WHERE replay = $1 AND holder = $2", replay, person)
    of_round = "SELECT id, holder, body FROM records WHERE replay = $1"
    for record, holder, body in await db.run(of_round, replay):
        if person in holder:
            shown = json.loads(body)
            for at, each in enumerate(shown["player_ids"]):
                if each == person:
                    shown["names"][at], shown["player_ids"][at] = ERASED_NAME, None
            change = "UPDATE records SET holder = $2, body = $3 WHERE id = $1"
            await db.run(change, record, holder.replace(person, record), to_json(shown).decode())


async def _from_rivalries(store: Store, person: str) -> None:
    some = f"SELECT person, rival FROM rivalries WHERE person = $1 LIMIT {BATCH}"
    while pairs := [tuple(pair) for pair in await store.read(some, person)]:
        async with store.transaction() as db:
            delete = "DELETE FROM rivalries WHERE person = $1 AND rival = $2"
            await db.run_many(delete, [*pairs, *(pair[::-1] for pair in pairs)])


def _clean_head(head: bytes, person: str) -> bytes:
    """Wherever a replay has a name, it has that person's id beside it."""

    def clean(entry: dict[str, Any]) -> dict[str, Any]:
        for key, nobody in _NOBODY.items():
            if entry.get(key) == person:
                entry |= {key: nobody, "name": ERASED_NAME}
        return entry

    return zlib.compress(to_json(json.loads(zlib.decompress(head), object_hook=clean)), 1)
