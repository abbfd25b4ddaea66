"""Any node is a way in."""

import asyncio
from collections import Counter

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from tests.cluster.nodes import acquainted, holders
from tests.support.servers import get, running_server
from tests.support.wire import Wire


@pytest.fixture
async def nodes(dsn):
    async with running_server(store=dsn) as red, running_server(store=dsn) as blue:
        await acquainted(dsn)
        yield red, blue


class unredirected(connect):
    def process_redirect(self, error):
        return error


async def test_a_room_is_reached_and_read_through_any_node(nodes):
    owner, other = nodes
    host = await Wire.create(owner.url, width=6, height=5, mines=1, no_guess=False)
    assert host.heard[0]["nodes"] == [other.url]
    with pytest.raises(InvalidStatus) as answer:
        await unredirected(f"{other.url}/rooms/{host.code.lower()}", proxy=None)
    assert answer.value.response.status_code == 307
    assert answer.value.response.headers["Location"] == f"{owner.url}/rooms/{host.code}"

    guest = await Wire.join(other.url, host.code)
    await host.start(guest)
    for cell in range(30):
        if host.room.phase == "playing":
            await host.act({"kind": "reveal", "x": cell % 6, "y": cell // 6})
    replay = (await guest.result()).replay
    for path in ("/rooms", "/leaderboard", f"/replays/{replay}"):
        status, page = await get(other, path)
        assert (status, page) == (200, (await get(owner, path))[1])
        assert (host.code if path == "/rooms" else replay) in str(page)

    stranger = await Wire.open(other.url, "/rooms/AAAAA")
    assert await stranger.refusal("join", protocol=1, name="guest") == "no_room"
    await other.services.store.close_room(host.code)
    assert await guest.closed() == 4003


async def test_rooms_made_at_once_through_one_node_spread(nodes, dsn):
    hosts = await asyncio.gather(*(Wire.create(nodes[0].url) for _ in range(20)))
    spread = Counter((await holders(dsn)).values())
    assert spread.total() == len(hosts)
    assert min(spread[node.url] for node in nodes) >= 8
