"""A program written against gridparty 0.1.0. It runs on that version and on today's alike."""

import asyncio
import json
import sys
from importlib.util import find_spec

from gridparty import Refusal
from gridparty.replay import read_replay, verify_replay
from gridparty_client import Client, fetch_leaderboard, fetch_replay, fetch_rooms

SETTINGS = {
    "minesweeper": {"width": 6, "height": 5, "mines": 1, "no_guess": False},
    "snake": {"step_on_key": True, "wrap": True},
    "2048": {},
}


def move(game, number):
    if game == "minesweeper":
        return {"kind": "reveal", "x": number % 6, "y": number // 6 % 5}
    way = ["down", "right", "up", "left"][number % 4]
    return {"kind": "turn" if game == "snake" else "slide", "dir": way}


async def until(client, condition):
    while not condition():
        await anext(aiter(client))


async def play(client, moves):
    await until(client, lambda: client.replica.room.phase in ("playing", "finished"))
    for number in range(moves):
        if client.replica.room.phase == "playing":
            client.act(move(client.replica.room.game, number))
            await until(client, lambda: not client.unanswered)


async def whole_round(client, moves=30):
    client.start()
    await play(client, moves)
    client.finish()
    await until(client, lambda: client.replica.result)
    return client.replica.result.replay


async def verified(address, replay):
    file = await fetch_replay(address, replay)
    verify_replay(read_replay(file))
    return file.decode()


async def lists(address):
    return {
        "rooms": sorted(room.code for room in await fetch_rooms(address)),
        "tables": [
            table.model_dump(
                include={"game": ..., "settings": ..., "records": {"__all__": {"id", "names"}}}
            )
            for table in await fetch_leaderboard(address)
        ],
    }


async def evening(address):
    """In each game: a round alone, then a room that is left in the middle of a seeded race."""
    replays, rooms = {}, []
    for game, settings in SETTINGS.items():
        chosen = {"countdown": 0} | settings
        async with Client.create(address, name="红", game=game, settings=chosen) as client:
            replay = await whole_round(client)
            replays[replay] = await verified(address, replay)
            await client.leave()
        chosen |= {
            "minesweeper": {"mines": 12},
            "snake": {"step_on_key": False, "tick_ms": 1000},
        }.get(game, {})
        made = Client.create(address, name="red", game=game, mode="race", settings=chosen, seed="1")
        async with made as host, Client.join(host.address, name="blue") as guest:
            host.start()
            await play(host, 1)
            await until(guest, lambda guest=guest: guest.replica.board)
            board = host.replica.board
            code = str(host.address)[-5:]
            rooms.append({"game": game, "code": code, "token": host.token, "cells": board.cells})
    return {"replays": replays, "playing": rooms, **await lists(address)}


async def visit(*addresses):
    """Join each room, and say how that went."""
    outcomes = []
    for address in addresses:
        try:
            async with Client.join(address, name="old") as client:
                await play(client, 1)
                client.chat("I have moved")
                await until(client, lambda client=client: client.replica.result)
                outcomes.append(sorted(line.name for line in client.replica.result.standings))
        except Refusal as refusal:
            outcomes.append(refusal.code)
    return {"outcomes": outcomes, **await lists(addresses[0].rpartition("/rooms")[0])}


async def main(part, *words):
    async with asyncio.timeout(120):
        said = await {"evening": evening, "visit": visit}[part](*words)
    print(json.dumps(said | {"released": find_spec("gridparty.modes") is None}))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
