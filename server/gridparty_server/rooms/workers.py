"""The processes that do all slow work, shared fairly among addresses.

Nobody knows a job's size beforehand, so each starts as a small one. One that runs long is large.
Large jobs may use a spare worker, but give it up, to start again later, when a small one waits.
"""

import asyncio
import contextlib
import logging
import multiprocessing
import pickle
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import count
from time import perf_counter
from typing import Any, TypeVar

from gridparty.errors import Refusal
from gridparty_server.ops import limits
from gridparty_server.rooms import worker_process

log = logging.getLogger(__name__)

T = TypeVar("T")

LARGE_AFTER_S = 0.2


@dataclass(eq=False)
class _Job:
    account: limits.Account
    pickled: bytes
    outcome: asyncio.Future[Any]
    large: bool = False
    spent_s: float = 0
    crashed: bool = False


class _Worker:
    """A process, and the thread that waits for it. Its methods without `async` never block."""

    def __init__(self) -> None:
        self.ready = self.stopping = False
        self.job: _Job | None = None
        self.began = 0.0
        context = multiprocessing.get_context("spawn")
        self._pipe, far_pipe = context.Pipe()
        far_orders, self._orders = context.Pipe(duplex=False)
        self._far_ends = far_pipe, far_orders
        self.process = context.Process(target=worker_process.main, args=self._far_ends, daemon=True)
        self._numbers = count(1)
        self._number = 0
        self._thread = ThreadPoolExecutor(1, "worker")

    def start(self) -> asyncio.Future[None]:
        def start() -> None:
            with self._far_ends[0], self._far_ends[1]:
                self.process.start()
            self._pipe.recv()

        return asyncio.wrap_future(self._thread.submit(start))

    def run(self, job: _Job) -> asyncio.Future[tuple[Any, BaseException | None]]:
        def exchange(number: int) -> Any:
            self._pipe.send((number, job.pickled))
            return self._pipe.recv()

        self.job, self.began, self.stopping = job, perf_counter(), False
        self._number = next(self._numbers)
        return asyncio.wrap_future(self._thread.submit(exchange, self._number))

    def stop_job(self) -> None:
        if not self.stopping:
            self.stopping = True
            with contextlib.suppress(OSError):
                self._orders.send(self._number)

    def close(self) -> None:
        def reap() -> None:
            self._pipe.close()
            if self.process.pid:
                self.process.join()

        self._orders.close()
        self._thread.submit(reap)
        self._thread.shutdown(wait=False)


class Workers:
    def __init__(self, size: int, max_queued: int) -> None:
        self._size = size
        self._max_queued = max_queued
        self._asked: Counter[limits.Account] = Counter()
        self._queue: list[_Job] = []
        self._workers: dict[_Worker, asyncio.Task[None]] = {}
        """Each with the task that starts it, or that awaits its latest job."""

    @property
    def asked(self) -> int:
        """How many jobs are being waited for, bots' aside."""
        return self._asked.total()

    @property
    def pids(self) -> list[int | None]:
        return [worker.process.pid for worker in self._workers if worker.ready]

    async def run(self, account: limits.Account, function: Callable[..., T], *args: Any) -> T:
        """Run a job that someone asked for. Cancelling this stops it."""
        if self._asked[account] >= self._max_queued or not account.bucket(limits.WORK).take(0):
            raise Refusal("server_full", "The server is busy. Try again in a moment.")
        self._asked[account] += 1
        try:
            return await self.think(account, function, *args)
        finally:
            self._asked -= Counter([account])

    async def think(self, account: limits.Account, function: Callable[..., T], *args: Any) -> T:
        """As `run`, for a bot. The limit on bots stands in for those on jobs."""
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.append(job := _Job(account, pickle.dumps((function, args)), outcome))
        self._dispatch()
        try:
            return await outcome
        finally:
            if job in self._queue:
                self._queue.remove(job)
            for worker in self._workers:
                if worker.job is job:
                    worker.stop_job()

    async def warm_up(self) -> None:
        """Start the processes. That takes longer than a snake can wait for its bot."""
        while len(self._workers) < self._size:
            self._hire()
        if starting := [task for worker, task in self._workers.items() if not worker.ready]:
            await asyncio.wait(starting)

    def close(self) -> None:
        self._size = 0
        for worker, task in self._workers.items():
            task.cancel()
            worker.close()
        self._workers.clear()

    def _dispatch(self) -> None:
        for worker in self._workers:
            if worker.ready and not worker.job and (job := self._next_job()):
                self._queue.remove(job)
                job.account.last_job_at = perf_counter()
                self._workers[worker] = asyncio.create_task(self._see_to(worker, worker.run(job)))
        if self._next_job() and all(worker.ready for worker in self._workers):
            if len(self._workers) < self._size:
                self._hire()
            elif self._workers and len(self._large()) == len(self._workers):
                max(self._workers, key=self._greed).stop_job()

    def _next_job(self) -> _Job | None:
        """Small before large, and then that of the address which has waited longest."""
        spare = len(self._large()) < self._size - 1
        allowed = (job for job in self._queue if spare or not job.large)
        return min(allowed, key=lambda job: (job.large, job.account.last_job_at), default=None)

    def _large(self) -> list[_Worker]:
        return [worker for worker in self._workers if worker.job and worker.job.large]

    def _greed(self, worker: _Worker) -> tuple[bool, float, float]:
        """Who yields: the address with most time in unfinished jobs, and of its jobs the newest."""
        assert worker.job
        account, now = worker.job.account, perf_counter()
        running = [w for w in self._workers if w.job and w.job.account is account]
        spent_s = sum(job.spent_s for job in self._queue if job.account is account)
        return worker.stopping, spent_s + sum(now - w.began for w in running), worker.began

    def _hire(self) -> None:
        worker = _Worker()
        self._workers[worker] = asyncio.create_task(self._start(worker))

    async def _start(self, worker: _Worker) -> None:
        try:
            await worker.start()
            worker.ready = True
        except (EOFError, OSError):
            self._bury(worker)
            for job in self._queue[:1]:
                self._queue.remove(job)
                self._retry(job)
        self._dispatch()

    async def _see_to(self, worker: _Worker, running: asyncio.Future[tuple[Any, Any]]) -> None:
        job = worker.job
        assert job
        growing = asyncio.get_running_loop().call_later(LARGE_AFTER_S, self._grow, job)
        try:
            value, error = await running
        except (EOFError, OSError):
            self._bury(worker)
            self._retry(job)
        else:
            self._settle(job, value, error)
        finally:
            growing.cancel()
        took_s, worker.job = perf_counter() - worker.began, None
        job.spent_s += took_s
        job.account.bucket(limits.WORK).charge(max(0, took_s - LARGE_AFTER_S))
        self._dispatch()

    def _grow(self, job: _Job) -> None:
        job.large = True
        self._dispatch()

    def _settle(self, job: _Job, value: Any, error: BaseException | None) -> None:
        if job.outcome.done():
            return
        if isinstance(error, worker_process.Stopped):
            self._queue.append(job)
        elif error:
            job.outcome.set_exception(error)
        else:
            job.outcome.set_result(value)

    def _bury(self, worker: _Worker) -> None:
        log.error("Worker process %s has died. Another takes its place.", worker.process.pid)
        del self._workers[worker]
        worker.close()

    def _retry(self, job: _Job) -> None:
        """A job gets one more worker after its first has died: it may have been the cause."""
        if job.crashed:
            failure = Refusal("server_full", "A worker process failed. The server's log has more.")
            return self._settle(job, None, failure)
        job.crashed = True
        return self._settle(job, None, worker_process.Stopped())
