"""A bystander's Snake and Minesweeper, while one address does its worst."""

import contextlib
import os
import subprocess
import sys
from itertools import pairwise
from time import perf_counter

import psutil

from benchmarks.server.attacks import ATTACKS
from benchmarks.server.crowd import Crowd
from benchmarks.server.load import percentile
from benchmarks.server.sides import Ours, family_cpu_s
from benchmarks.server.ticks import snake

SECONDS, TICK_MS = 7, 20
SIZES = ({"width": 9, "height": 9, "mines": 10}, {"width": 30, "height": 16, "mines": 99})
"""The second takes a worker."""
MEMORY_CAP = 2**30
"""For the server and each of its workers. One that passes it fails, and the benchmark with it."""


def _memory(server: psutil.Process) -> int:
    total = 0
    for process in (server, *server.children(recursive=True)):
        with contextlib.suppress(psutil.Error):
            total += process.memory_info().rss
    return total


def _start_s(side: Ours, crowd: Crowd, size: dict) -> float:
    """From dialling to a no-guess board."""
    done, began = [], perf_counter()
    line = side.dial()
    line.on_frame = lambda frame: done.append(frame) if b'"snapshot"' in frame[:20] else None
    settings = size | {"countdown": 0}
    line.say("create", protocol=2, name="x", game="minesweeper", mode="coop", settings=settings)
    line.say("start")
    crowd.add(line)
    while not done:
        assert perf_counter() < began + 30, "the bystander's round never started"
        crowd.listen(perf_counter() + 0.002)
    return perf_counter() - began


def _warm_up(side: Ours) -> None:
    """A bot is seated once the workers run, as a headless server's do from its start."""
    line, _ = side.create("2048", {})
    line.say("add_bot")
    line.wait(lambda frame: b'"bot":true' in frame)
    line.say("leave")


def _suffer(name: str, seconds: float) -> str:
    ticks: list[tuple[float, float]] = []
    with Ours() as side, Crowd() as crowd:
        side.process.rlimit(psutil.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
        _warm_up(side)
        snake(side, crowd, TICK_MS, ticks)
        command = [sys.executable, "-m", "benchmarks.server.attacks", str(side.port), name]
        with subprocess.Popen(command) as attacker:
            try:
                psutil.Process(attacker.pid).nice(10)  # It would have a machine of its own.
                crowd.listen(perf_counter() + 0.3)
                ticks.clear()
                starts, memory, until = [], 0, perf_counter() + seconds
                cpu_s = family_cpu_s(side.process)
                while perf_counter() < until:
                    crowd.listen(perf_counter() + 0.3)
                    starts.append([_start_s(side, crowd, size) for size in SIZES])
                    memory = max(memory, _memory(side.process))
                cores = (family_cpu_s(side.process) - cpu_s) / seconds
                assert attacker.poll() is None, "the attack failed"
            finally:
                attacker.kill()
        assert "Traceback" not in side.log(), side.log()[-3000:]
    # The schedule starts anew after a stall, so a tick is late by its gap from the one before.
    late = [max(0, (b - a) * 1000 - TICK_MS) for (a, _), (b, _) in pairwise(ticks)]
    small, expert = map(max, zip(*starts, strict=True))
    return (
        f"{cores:.0%} | {percentile(late, 99):.0f} ms | {max(late):.0f} ms | "
        f"{small:.2f} s, {expert:.2f} s | "
        f"{memory / 2**20:.0f} MiB"
    )


def abuse(runs: int) -> None:
    """One address does its worst, each way on a fresh server, and then all ways at random."""
    only = os.environ.get("ATTACKS", "").split()
    print("| attack | CPU | tick late, 99th percentile | latest | slowest starts | memory |")
    for name, (function, _) in ATTACKS.items():
        if name in only or not only:
            print(f"| {function.__doc__} | {_suffer(name, SECONDS)} |", flush=True)
    if "random" in only or not only:
        print(f"| All of these, at random, for 30 s | {_suffer('random', 30)} |")
