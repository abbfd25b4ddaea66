"""Rooms under load, whose players check everything that they are shown."""

import asyncio
import contextlib
from time import monotonic

from gridparty.protocol.messages import Ack, Diff, Error, Snapshot
from gridparty.replay.reading import read_replay
from gridparty.replay.verify import verify_replay
from gridparty_client import Client, fetch_replay

PATIENCE_S = 40
WIDTH = 7
SETTINGS = {"layout": ["*" + "." * (WIDTH - 1)] * 5, "countdown": 0}
MARKS = {"flag": 10, "question": 11, "none": 9}


class Player:
    """Cycles the marks of its own row, one move at a time, so that each move is one version."""

    def __init__(self, client, history, pause_s):
        self.client = client
        self.moves = 0
        self.version = -1
        self.errors = []
        self.longest_wait_s = 0
        self.row = [MARKS["none"]] * WIDTH
        self._history = history
        self._pause_s = pause_s
        self._cells = None
        self.going = True

    async def play(self):
        while self._cells is None:
            self._see(await anext(self.client))
        while self.going:
            await self._move()
            await asyncio.sleep(self._pause_s)

    async def catch_up(self, version):
        while self.version < version:
            self._see(await anext(self.client))

    async def _move(self):
        seat, began = self.client.replica.seat, monotonic()
        x, mark = self.moves % WIDTH, list(MARKS)[self.moves // WIDTH % len(MARKS)]
        n = self.client.act({"kind": "mark", "x": x, "y": seat, "mark": mark})
        async for message in self.client:
            self._see(message)
            own = isinstance(message, Ack) or (isinstance(message, Diff) and message.seat == seat)
            if own and message.n == n:
                break
        else:
            raise AssertionError("the room was closed")
        self.row[x] = MARKS[mark]
        self.moves += 1
        self.longest_wait_s = max(self.longest_wait_s, monotonic() - began)

    def _see(self, message):
        if isinstance(message, Error):
            assert message.n is None, message
            self.errors.append(message.code)
        elif isinstance(message, Snapshot):
            assert message.version >= self.version, "a move that was shown has been lost"
            self._cells = bytearray(message.cells)
            self._agree(message.version)
        elif isinstance(message, Diff):
            assert message.version == self.version + 1
            for index, value in message.cells:
                self._cells[index] = value
            self._agree(message.version)

    def _agree(self, version):
        self.version, cells = version, bytes(self._cells)
        assert self._history.setdefault(version, cells) == cells, "one version, two boards"


class BoardSlot:
    """A co-op room of two."""

    def __init__(self, host, guest, pause_s):
        self.code = host.replica.code
        self.history = {}
        self.players = [Player(client, self.history, pause_s) for client in (host, guest)]

    async def check(self, url):
        """Once play has stopped: each move counted once, and the replay tells the same story."""
        moves = sum(player.moves for player in self.players)
        for player in self.players:
            await player.catch_up(moves)
        async with Client.join(f"{url}/rooms/{self.code}", name="late", spectate=True) as late:
            assert late.replica.boards[0].version == moves
            rows = [cell for player in self.players for cell in player.row]
            assert late.replica.boards[0].cells[: len(rows)] == rows
            self.players[late.replica.room.host].client.finish()
            while late.replica.result is None:
                await anext(late)
        replay = read_replay(await fetch_replay(url, late.replica.result.replay))
        verify_replay(replay)
        assert len(replay.events) >= moves


class Load:
    """`async with Load(urls, rooms)`: rooms are made through each address in turn, and played."""

    def __init__(self, urls, rooms, pause_s=0.02):
        self._urls = urls
        self._rooms = rooms
        self._pause_s = pause_s
        self.tables = []
        self.players = []
        self._tasks = []

    async def __aenter__(self):
        async with contextlib.AsyncExitStack() as stack:
            for number in range(self._rooms):
                url = self._urls[number % len(self._urls)]
                making = Client.create(url, name="host", game="minesweeper", settings=SETTINGS)
                host = await stack.enter_async_context(making)
                guest = await stack.enter_async_context(Client.join(host.address, name="guest"))
                host.start()
                self.tables.append(BoardSlot(host, guest, self._pause_s))
            self.players = [player for table in self.tables for player in table.players]
            self._tasks = [
                asyncio.create_task(self._play(player, number / len(self.players)))
                for number, player in enumerate(self.players)
            ]
            for task in self._tasks:
                stack.callback(task.cancel)
            await self.progress()
            self._stack = stack.pop_all()
        return self

    async def __aexit__(self, *_):
        await self._stack.aclose()

    @property
    def moves(self):
        return sum(player.moves for player in self.players)

    async def progress(self, moves=3):
        """Wait until every player has had this many more moves answered."""
        goals = {player: player.moves + moves for player in self.players}
        await self.until(lambda: all(player.moves >= goal for player, goal in goals.items()))

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE_S):
            while not condition():
                done, _ = await asyncio.wait(self._tasks, timeout=0.05)
                for task in done:
                    task.result()

    async def check(self, url):
        async with asyncio.timeout(PATIENCE_S):
            for player in self.players:
                player.going = False
            await asyncio.gather(*self._tasks)
            for table in self.tables:
                await table.check(url)

    async def _play(self, player, phase):
        await asyncio.sleep(phase * self._pause_s)  # Real players do not move in step.
        await player.play()
