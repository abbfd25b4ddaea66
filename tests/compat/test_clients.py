"""0.1.0's client on today's server, and today's client on 0.1.0's."""

import asyncio

from gridparty.games import GAMES
from gridparty.games.describe import describe
from tests.support.club import Person, finish, score
from tests.support.servers import get, running_server


async def test_each_client_plays_on_the_others_server_and_gets_the_same_boards(released, today):
    with released.server() as old_server:
        async with running_server() as new_server:
            old, new = await asyncio.gather(
                released.script("evening", new_server.url), today.script("evening", old_server.url)
            )
    assert (old["released"], new["released"]) == (True, False)
    for seen in (old, new):
        assert len(seen["replays"]) == len(GAMES)
        assert {room["code"] for room in seen["playing"]} <= set(seen["rooms"])
    for game in ("minesweeper", "2048"):
        [ours], [theirs] = (
            [room["cells"] for room in seen["playing"] if room["game"] == game]
            for seen in (old, new)
        )
        assert ours == theirs
    [ours], [theirs] = (
        [table["settings"] for table in seen["tables"] if table["game"] == "2048"]
        for seen in (old, new)
    )
    assert ours == theirs


async def test_an_old_client_plays_with_todays_defaults_and_is_shown_only_what_it_reads(released):
    async with running_server(rate_limit=0) as server:
        red, hosts = Person(server, "red"), []
        for name, game in GAMES.items():
            for mode in ("coop", "race"):
                defaults = describe(game).defaults.get(mode, {})
                hosts.append(await red.create(name, mode, **defaults | {"countdown": 0}))
        newer = [await red.create(mode="versus"), await red.create(mode="race", teams=2, target=8)]
        await newer[1].start(await Person(server, "blue").join(newer[1].code))
        await score(newer[1], 200)
        await finish(newer[1])

        async def host(wire):
            await wire.until(lambda: len(wire.room.players) == 2)
            await wire.start()
            await wire.next("chat")
            await finish(wire)

        links = [f"{server.url}/rooms/{wire.code}" for wire in (*hosts, *newer)]
        hosting = [asyncio.create_task(host(wire)) for wire in hosts]
        seen = await released.script("visit", *links)
        await asyncio.gather(*hosting)
        assert seen["outcomes"] == [["old", "red"]] * len(hosts) + ["protocol_version"] * 2
        assert seen["rooms"] == sorted(wire.code for wire in hosts)
        _, all_rooms = await get(server, "/rooms?protocol=2")
        _, all_tables = await get(server, "/leaderboard?protocol=2")
        assert len(all_rooms["rooms"]) == len(links)
        assert len(all_tables["tables"]) == len(seen["tables"]) + 1
