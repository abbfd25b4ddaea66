"""The one pool of processes that does all slow work, so that the event loop never does."""

import asyncio
import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, ParamSpec, TypeVar

from gridparty.errors import Refusal
from gridparty.games import GAMES

P = ParamSpec("P")
T = TypeVar("T")


def _become_worker(lifeline: Any) -> None:
    """Yield the processor to the server, and never outlive it, however it ends."""

    def watch() -> None:
        with contextlib.suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)


def _count_games() -> int:
    """A job that makes a worker import the engine."""
    return len(GAMES)


class Workers:
    def __init__(self, size: int, max_queued: int) -> None:
        self._size = size
        self._max_queued = max_queued
        self._queued = 0
        self._lanes = asyncio.Semaphore(size - 1)
        self._context = multiprocessing.get_context("spawn")
        self._far_end, self._lifeline = self._context.Pipe(duplex=False)
        self._pool: ProcessPoolExecutor | None = None

    async def quick(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a job of a few milliseconds: a bot's thought."""
        pool = self._pool = self._pool or ProcessPoolExecutor(
            self._size, self._context, _become_worker, (self._far_end,)
        )
        try:
            return await asyncio.wrap_future(pool.submit(job, *args, **kwargs))
        except BrokenExecutor:
            if self._pool is pool:
                self._pool = None
            raise Refusal("server_full", "The server is busy. Try again in a moment.") from None

    async def warm_up(self) -> None:
        """Start the processes. That takes longer than a snake can wait for its bot."""
        await asyncio.gather(*(self.quick(_count_games) for _ in range(self._size)))

    async def slow(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a job that may take seconds. These always leave one worker for the quick ones."""
        if self._queued >= self._max_queued:
            raise Refusal("server_full", "The server is busy. Try again in a moment.")
        self._queued += 1
        try:
            async with self._lanes:
                return await self.quick(job, *args, **kwargs)
        finally:
            self._queued -= 1

    def close(self) -> None:
        self._lifeline.close()
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        self._far_end.close()
