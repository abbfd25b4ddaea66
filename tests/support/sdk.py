"""Waiting on an SDK `Client` and on a window's `BackgroundClient`."""

import asyncio
import socket
import threading
import time

from gridparty_client.connection.background import BackgroundClient

PATIENCE_S = 60
CORNER = {"layout": ["*....*", "......", "......", "..**..", "*....*"], "countdown": 0}
"""A Minesweeper board that starts covered, for tests that only need cells to flag."""


def mark(cell, mark="flag"):
    return {"kind": "mark", "x": cell % 6, "y": cell // 6, "mark": mark}


async def until(client, condition):
    """Read messages until `condition()` holds, and return them."""
    heard = []
    async with asyncio.timeout(PATIENCE_S):
        while not condition():
            heard.append(await anext(client))
    return heard


async def hear(client, wanted):
    """Read messages up to the first for which `wanted` is true, and return them all."""
    heard = []
    async with asyncio.timeout(PATIENCE_S):
        while not (heard and wanted(heard[-1])):
            heard.append(await anext(client))
    return heard


async def begin(client):
    client.start()
    await hear(client, lambda message: getattr(message, "phase", "") == "playing")


def unused_port():
    """A socket that holds a loopback port and refuses connections to it. Close it."""
    holder = socket.socket()
    holder.bind(("127.0.0.1", 0))
    return holder


class Window:
    """A `BackgroundClient`, polled as a window would: only when it wakes us."""

    def __init__(self):
        self._woken = threading.Event()
        self.link = BackgroundClient(self._woken.set)
        self.events = []

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE_S
        while True:
            self._woken.clear()
            self.events += self.link.poll()
            if value := condition():
                return value
            assert self._woken.wait(deadline - time.monotonic()), (
                self.link.error,
                self.events[-3:],
            )

    def settled(self):
        """Wait for a way in to succeed or fail, and return the state."""
        self.until(lambda: self.link.state != "connecting")
        return self.link.state

    def playing(self):
        return self.until(lambda: self.link.state == "connected" and self.link.replica.board)

    def value_of(self, job):
        self.until(lambda: not job.waiting)
        assert job.error is None, job.error
        return job.value
