"""From what is stored of a room to its match."""

import asyncio
import logging
from time import perf_counter

from gridparty.errors import Refusal
from gridparty.match import describe
from gridparty.match.events import EVENT
from gridparty.match.match import Match
from gridparty.match.state import STATE

log = logging.getLogger(__name__)

TURN_S = 0.002
"""Loading a room gives the others a turn this often."""


def broken_room() -> Refusal:
    return Refusal(
        "broken_room",
        "This room cannot be loaded. It is still stored, and the server's log says what is wrong.",
    )


async def restore(code: str, checkpoint: bytes, events: list[bytes]) -> Match:
    """A stored room's match, or a `broken_room` refusal."""
    try:
        pause_at = perf_counter() + TURN_S
        match = Match(STATE.validate_json(checkpoint))
        for event in events:
            if perf_counter() > pause_at:
                await asyncio.sleep(0)
                pause_at = perf_counter() + TURN_S
            match.apply(EVENT.validate_json(event))
        match.due()
        describe.room(match.state)
    except Exception as error:
        log.error("Room %s cannot be loaded, and stays in the store: %.500r", code, error)
        raise broken_room() from None
    return match
