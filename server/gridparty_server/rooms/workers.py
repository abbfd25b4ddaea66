"""The processes that do all slow work, shared fairly among addresses.

Nobody knows a job's size beforehand, so each starts as a small one. One that runs long is large.
Large jobs may use a spare worker, but give it up, to start again later, when a small one waits.
"""

import asyncio
import logging
import pickle
from collections import Counter
from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import Any, TypeVar

from gridparty.errors import Refusal
from gridparty_server.ops import limits
from gridparty_server.rooms import worker_process
from gridparty_server.rooms.worker import Job, Worker

log = logging.getLogger(__name__)

T = TypeVar("T")

LARGE_AFTER_S = 0.2


class Workers:
    def __init__(self, size: int, max_queued: int) -> None:
        self._size = size
        self._max_queued = max_queued
        self._asked: Counter[limits.Account] = Counter()
        self._queue: list[Job] = []
        self._workers: dict[Worker, asyncio.Task[None]] = {}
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

    async def run_for(
        self,
        asker_gone: asyncio.Future[None],
        account: limits.Account,
        function: Callable[..., T],
        *args: Any,
    ) -> T:
        """As `run`, but the job stops, with `ConnectionError`, if its asker goes first."""
        working = asyncio.create_task(self.run(account, function, *args))
        try:
            either: list[asyncio.Future[Any]] = [working, asker_gone]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if not working.done():
                raise ConnectionError
            return working.result()
        finally:
            working.cancel()

    async def think(self, account: limits.Account, function: Callable[..., T], *args: Any) -> T:
        """As `run`, for a bot. The limit on bots stands in for those on jobs."""
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.append(job := Job(account, pickle.dumps((function, args)), outcome))
        self._dispatch()
        try:
            return await outcome
        finally:
            if job in self._queue:
                self._queue.remove(job)
            for worker in self._workers:
                if worker.job is job:
                    worker.stop_job()

    async def warm_up(self, count: int | None = None) -> None:
        """Start the processes, or `count` of them: a snake cannot wait that long for its bot."""
        while len(self._workers) < min(count or self._size, self._size):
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
        if (waiting := self._next_job()) and all(worker.ready for worker in self._workers):
            if len(self._workers) < self._size:
                self._hire()
            elif self._workers and len(self._large()) == len(self._workers):
                max(self._workers, key=partial(self._greed, waiting)).stop_job()

    def _next_job(self) -> Job | None:
        """That of the address which has waited longest, and of its jobs a small one."""
        spare = len(self._large()) < self._size - 1
        allowed = (job for job in self._queue if spare or not job.large)
        return min(allowed, key=lambda job: (job.account.last_job_at, job.large), default=None)

    def _large(self) -> list[Worker]:
        return [worker for worker in self._workers if worker.job and worker.job.large]

    def _greed(self, waiting: Job, worker: Worker) -> tuple[bool, bool, float, float]:
        """Who yields: the asker itself, or else whoever has most time in unfinished jobs.

        Of that address's jobs, the newest does.
        """
        assert worker.job
        account, now = worker.job.account, perf_counter()
        running = [w for w in self._workers if w.job and w.job.account is account]
        spent_s = sum(job.spent_s for job in self._queue if job.account is account)
        spent_s += sum(now - w.began for w in running)
        return worker.stopping, account is waiting.account, spent_s, worker.began

    def _hire(self) -> None:
        worker = Worker()
        self._workers[worker] = asyncio.create_task(self._start(worker))

    async def _start(self, worker: Worker) -> None:
        try:
            await worker.start()
            worker.ready = True
        except (EOFError, OSError):
            self._bury(worker)
            for job in self._queue[:1]:
                self._queue.remove(job)
                self._retry(job)
        self._dispatch()

    async def _see_to(self, worker: Worker, running: asyncio.Future[tuple[Any, Any]]) -> None:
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

    def _grow(self, job: Job) -> None:
        job.large = True
        self._dispatch()

    def _settle(self, job: Job, value: Any, error: BaseException | None) -> None:
        if job.outcome.done():
            return
        if isinstance(error, worker_process.Stopped):
            self._queue.append(job)
        elif error:
            job.outcome.set_exception(error)
        else:
            job.outcome.set_result(value)

    def _bury(self, worker: Worker) -> None:
        log.error("Worker process %s has died. Another takes its place.", worker.process.pid)
        del self._workers[worker]
        worker.close()

    def _retry(self, job: Job) -> None:
        """A job gets one more worker after its first has died: it may have been the cause."""
        if job.crashed:
            failure = Refusal("server_full", "A worker process failed. The server's log has more.")
            return self._settle(job, None, failure)
        job.crashed = True
        return self._settle(job, None, worker_process.Stopped())
