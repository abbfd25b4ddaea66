"""Where the viewer's round comes from: a file that it plays itself, or a server's pages."""

import asyncio
import contextlib
import multiprocessing
import signal
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from gridparty.errors import GridpartyError
from gridparty.protocol.replays import ReplayHead, ReplayPage, Review, ReviewStep
from gridparty.replay import Playback, Replay, read_replay, verify_replay
from gridparty.review import steps
from gridparty.review.pages import PagedPlayback, head_of
from gridparty_client.connection.jobs import explained
from gridparty_client.sdk.http import fetch_page
from gridparty_client.videos import read_replay_file


class RemoteReplay(NamedTuple):
    """A round whose file cannot be had yet: one's own daily run, which `key` opens."""

    server: str
    id: str
    key: str | None


class Opening:
    """Reads a round behind the window. `wake` is called whenever a field has changed."""

    def __init__(self, source: Path | bytes | RemoteReplay, wake: Callable[[], None]) -> None:
        self.opened: tuple[ReplayHead, Playback | PagedPlayback] | None = None
        self.file = b""
        self.verified = False
        self.error: GridpartyError | None = None
        """Why it did not open, or why, having opened, it does not hold."""
        self._source, self._wake = source, wake
        threading.Thread(target=self._open, name="replay", daemon=True).start()

    def _open(self) -> None:
        source = self._source
        try:
            if isinstance(source, RemoteReplay):
                self.opened = asyncio.run(_fetch(source))
            else:
                self.file = read_replay_file(source) if isinstance(source, Path) else source
                replay = read_replay(self.file)
                self.opened = head_of(replay, most=len(replay.standings) + 1), Playback(replay)
                self._wake()
                verify_replay(replay)
                self.verified = True
        except Exception as error:
            self.error = explained(error)
        self._wake()

    def review(self, board: int) -> "Reviewing":
        source = self._source
        if isinstance(source, RemoteReplay):
            return Reviewing(board, _ask_server(source, board), self._wake)
        return Reviewing(board, _ask_worker(self.file, board), self._wake)


class Reviewing:
    """A review in the making. `progress` goes from 0 to 1."""

    def __init__(self, board: int, news: Iterator[ReviewStep], wake: Callable[[], None]) -> None:
        self.board = board
        self.progress = 0.0
        self.review: Review | None = None
        self.error: GridpartyError | None = None
        self.cancelled = False
        threading.Thread(target=self._follow, args=(news, wake), name="review", daemon=True).start()

    def _follow(self, news: Iterator[ReviewStep], wake: Callable[[], None]) -> None:
        try:
            for done, step in enumerate(news, 1):
                if self.cancelled:
                    return
                self.progress, self.review = min(1, done / step.runs), step.review
                wake()
        except Exception as error:
            self.error = explained(error)
            wake()


async def _fetch(remote: RemoteReplay) -> tuple[ReplayHead, PagedPlayback]:
    server, path, key = remote.server, f"/replays/{remote.id}", remote.key
    head = await fetch_page(server, f"{path}/head", ReplayHead, key=key)
    pages = [
        await fetch_page(server, f"{path}/pages/{number}", ReplayPage, key=key)
        for number in range(len(head.pages))
    ]
    return head, PagedPlayback(head, pages)


def _ask_server(remote: RemoteReplay, board: int) -> Iterator[ReviewStep]:
    for run in range(steps.MAX_MOVES):
        path = f"/replays/{remote.id}/review?board={board}&run={run}"
        yield (step := asyncio.run(fetch_page(remote.server, path, ReviewStep, key=remote.key)))
        if step.review:
            return


def _ask_worker(file: bytes, board: int) -> Iterator[ReviewStep]:
    """A thread would make every frame wait for the search, so this takes a process."""
    context = multiprocessing.get_context("spawn")
    near, far = context.Pipe(duplex=False)
    worker = context.Process(target=_work, args=(file, board, far), daemon=True)
    worker.start()
    far.close()
    try:
        while isinstance(news := near.recv(), ReviewStep):
            yield news
        if news:
            raise news
    finally:
        near.close()
        worker.join()


def _work(file: bytes, board: int, pipe: Any) -> None:
    """It ends with None or an error, or as soon as nobody listens."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with contextlib.suppress(OSError):
        try:
            for step in _review(read_replay(file), board):
                pipe.send(step)
            pipe.send(None)
        except GridpartyError as error:
            pipe.send(error)


def _review(replay: Replay, board: int) -> Iterator[ReviewStep]:
    playback, plan, found = Playback(replay), steps.plan(replay, board), []
    for run in plan.runs:
        found.append(steps.examine(playback, plan, run))
        yield ReviewStep(runs=len(plan.runs))
    yield ReviewStep(runs=len(plan.runs), review=steps.conclude(plan, found))
